#pragma once

#include "chemlanes/integrator/step_layout.hpp"
#include "chemlanes/lanes/math.hpp"

namespace chemlanes::detail {

/// Only the state at the end of the interval is wanted, and an error in a fast mode dies away before then. So
/// a step that at least as long a time follows is judged by (1 - gamma h J)^-3 times its error: what three
/// implicit Euler steps, which together are shorter than h, leave of it. An error in a growing mode counts
/// for more.
template <class Lanes, class System>
CHEMLANES_INLINE void damp_error(const Lanes& lanes, const System& system, const StepLayout& layout,
                                 const typename Lanes::Real& shift, typename Lanes::Vector error,
                                 typename Lanes::Vector damped) {
  using Real = typename Lanes::Real;
  CHEMLANES_KEEP_LOOP
  for (int round = 0; round < 3; ++round) {
    const auto source = round == 0 ? error : damped;
    lanes.for_each(layout.unknowns, [&](int i) CHEMLANES_BODY {
      damped[i] = i < layout.amounts ? shift * source[i] : Real(0.0);
    });
    lanes.sync();
    system.solve(damped);
  }
}

/// The share of atol that applies to a step which continues. A radical pool far below atol sets the time of
/// an ignition all the same, so such a step must also resolve its own motion, however small.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real share_of_atol(const Lanes& lanes, const StepLayout& layout) {
  const auto state = lanes[layout.state], trial = lanes[layout.trial];
  const auto motion = lanes.sum(
      layout.amounts, [&](int i) CHEMLANES_BODY { return abs(trial[i] - state[i]) * (1 / layout.atol[i]); });
  return min(1.0, max(1e-12, 1e-4 * motion));
}

/// Each amount's part in the error of a step.
template <class Lanes>
struct ErrorTerms {
  using Real = typename Lanes::Real;

  const StepLayout& layout;
  typename Lanes::Vector state, last_stage, damped;
  typename Lanes::Mask continues;
  Real atol_share;
  /// Dividing by all of a large mechanism's species would let the idle ones hide the active ones.
  double count = layout.amounts < 32 ? layout.amounts : 32;
  /// Damping is a linear argument, which holds for no error above a hundredth.
  double least_share = min(1.0, 100 * layout.rtol);

  /// In tolerances, of amount i, which the step takes to `value`.
  [[nodiscard]] CHEMLANES_INLINE Real squared(int i, const Real& value) const {
    const double atol = layout.atol[i];
    const Real whole = abs(last_stage[i]);
    const Real weight = mul_add(layout.rtol, max(abs(state[i]), abs(value)), atol * atol_share);
    const Real error = select(continues, max(abs(damped[i]), least_share * whole), whole) / weight;
    if (all_of(value >= -atol)) return error * error;
    // An amount below -atol fails the step by itself. It is how a growing mode shows when the determinant
    // misses it.
    const Real deficit = value / atol;
    return error * error + select(value >= -atol, 0.0, count * deficit * deficit);
  }
};

/// Completes the trial state, and gives the norm of its error estimate.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real finish_trial(const Lanes& lanes, const StepLayout& layout,
                                                  typename Lanes::Vector last_stage,
                                                  typename Lanes::Vector damped,
                                                  const typename Lanes::Mask& continues) {
  using Real = typename Lanes::Real;
  const auto trial = lanes[layout.trial];
  const Real atol_share =
      lanes.any(continues) ? select(continues, share_of_atol(lanes, layout), 1.0) : Real(1.0);
  const ErrorTerms<Lanes> terms{layout, lanes[layout.state], last_stage, damped, continues, atol_share};
  const Real squares = lanes.sum(layout.unknowns, [&](int i) CHEMLANES_BODY {
    const Real value = trial[i] + last_stage[i];
    trial[i] = value;
    if (i >= layout.amounts) return 0.0 * value;
    return terms.squared(i, value);
  });
  return sqrt(squares / terms.count);
}

}  // namespace chemlanes::detail
