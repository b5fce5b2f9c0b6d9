#pragma once

#include "chemlanes/integrator/rosenbrock.hpp"

namespace chemlanes::detail::integrator {

/// Each cell's way through its interval: it chooses the steps, and judges them.
template <class Real>
struct StepControl {
  using Mask = MaskOf<Real>;

  /// This is far below any chemical time, and ignores the interval, which may be a million ignitions long.
  static constexpr double smallest_step = 1e-40;

  Real time = 0.0, end = 1.0;
  Real proposal = 1.0;  ///< The next step, before it is cut to reach the end.
  Real attempts = 0.0, rejections = 0.0;
  Real last_step = 0.0, last_log_error = 0.0;  ///< The last accepted step, and log2 of its error.
  Real rejections_in_a_row = 0.0;
  Real pins = 0.0;  ///< 1 while the steps pin the absent amounts, or 0.

  CHEMLANES_INLINE void start(const Mask& starting, const Real& interval, const Real& first_step,
                              const Real& earlier_rejections) {
    time = select(starting, 0.0, time);
    end = select(starting, interval, end);
    proposal = select(starting, first_step, proposal);
    attempts = select(starting, earlier_rejections, attempts);
    rejections = select(starting, earlier_rejections, rejections);
    last_step = select(starting, 0.0, last_step);
    rejections_in_a_row = select(starting, 0.0, rejections_in_a_row);
    pins = select(starting, 0.0, pins);
  }

  /// Stretches a step a little to reach the end, and halves what is left rather than leave a sliver.
  [[nodiscard]] CHEMLANES_INLINE Step<Real> next_step() const {
    const Real left = end - time;
    const Mask continues = left > 1.05 * proposal;
    Step<Real> step{time, select(continues, min(proposal, 0.5 * left), left), continues, pins > 0.0};
    step.interval = end;
    return step;
  }

  /// Counts an attempt of the step h by the cells that are `active`, and returns which of them accept it.
  CHEMLANES_INLINE Mask judge(const Mask& active, const Attempt<Real>& attempt, const Real& h, int order) {
    const Mask sound = attempt.resolved && is_finite(attempt.error);
    const Mask accepted = active && sound && attempt.error <= 1.0;
    const Mask first = last_step == 0.0;
    const Real log_error = logarithm2(max(attempt.error, 1e-20));

    // In log2: the classical factor, with Gustafsson's prediction from the trend of the error constant. That
    // falls as a transient dies away, so a first step has the most favourable trend.
    constexpr double log_safety = -0.152, best_trend = 1.0 / 3;
    Real change = log_safety - log_error / order;
    const Real trend = logarithm2(h / last_step) + (last_log_error - log_error) / order;
    change = change + select(accepted, select(first, best_trend, min(trend, best_trend)), 0.0);
    // A first step is rejected for a transient that it does not resolve, and there the error falls slowly.
    const Mask in_transient = first && !accepted;
    change = select(in_transient, log_safety - 0.5 * log_error, change);
    const Real lowest = select(in_transient, 0.03, 0.2);
    // An error that does not fall with the step would be crept up on, so each further rejection cuts deeper.
    const Real highest = select(accepted, select(rejections_in_a_row > 0.0 && !first, 1.0, 10.0),
                                exponential2(-min(rejections_in_a_row, 5.0)));
    const Real factor = min(highest, select(sound, max(lowest, exponential2(change)), 0.1));

    const Mask arrives = accepted && h == end - time;
    // A step that was cut says nothing against the longer one.
    const Real kept = select(arrives && factor >= 1.0, proposal, 0.0);
    proposal = select(active, max(h * factor, kept), proposal);
    time = select(arrives, end, select(accepted, time + h, time));
    last_step = select(accepted, h, last_step);
    last_log_error = select(accepted, max(log_error, -6.6), last_log_error);
    rejections_in_a_row = select(accepted, 0.0, rejections_in_a_row + 1.0);
    attempts = attempts + 1.0;
    rejections = rejections + select(accepted, 0.0, 1.0);
    // A cell that its matrix keeps holding down tries with and without pins, and stays with what works.
    pins = select(attempt.resolved || rejections < 4.0, pins, 1.0 - pins);
    return accepted;
  }

  /// Notes that a step with no Jacobian has crossed the interval. An implicit one could go much further.
  CHEMLANES_INLINE void arrive_in_one_step() {
    time = end;
    proposal = 10.0 * end;
    attempts = 1.0;
  }

  /// The first step for the high-order method, after the low-order one has failed to cross the whole
  /// interval. At the same step its error is typically some tens of times smaller, and it manages 2.5 times
  /// the step that the other would need.
  [[nodiscard]] CHEMLANES_INLINE Real step_after_quick_try(const Attempt<Real>& attempt) const {
    const Real shorter = end * max(1e-3, 2.5 * exponential2(logarithm2(attempt.error) * (-1.0 / 3)));
    return select(attempt.resolved && is_finite(attempt.error), select(attempt.error < 32.0, end, shorter),
                  0.03 * end);
  }

  [[nodiscard]] CHEMLANES_INLINE Mask arrived() const { return time >= end; }
  [[nodiscard]] CHEMLANES_INLINE Mask underflowed() const {
    return rejections_in_a_row > 0.0 && proposal < smallest_step;
  }
};

}  // namespace chemlanes::detail::integrator
