#pragma once

#include "chemlanes/integrator/error_scale.hpp"

namespace chemlanes::detail::integrator {

/// Only the state at the end of the interval is wanted, and an error in a fast mode dies away before then. So
/// a step that at least as long a time follows is judged by what is left of its error after another h. With
/// W = (1 - gamma h J)^-1, an implicit Euler step W spans gamma h, and a trapezoidal step 2 W - 1 twice that;
/// for Rodas5P, W (2 W - 1)^2 spans 1.06 h. An error in a growing mode counts for more.
inline constexpr int damping_rounds = 3;

/// Drafts the first stage as the right-hand side of one round, whose solve then overwrites it.
template <class Lanes>
CHEMLANES_PHASE void prepare_damping(const Lanes& lanes, const StepLayout& layout, const Tableau& method,
                                     int round, const typename Lanes::Real& shift) {
  using Real = typename Lanes::Real;
  const auto error = layout.stage(lanes, method.stages - 1), damped = lanes.draft(layout.stage(lanes, 0));
  // 4 W^3 - 4 W^2 + W, by Horner's rule.
  const double coefficient = round == 0 ? 4 : round == 1 ? -4 : 1;
  const auto load = [&](int i) CHEMLANES_BODY { return Loaded<Lanes>(error[i]); };
  for_each_loaded(lanes, layout.unknowns, 1, load, [&](int i, const Loaded<Lanes>& last) CHEMLANES_BODY {
    const Real sum = mul_add(coefficient, *last, round == 0 ? Real(0.0) : damped[i]);
    damped[i] = i < layout.amounts ? shift * sum : Real(0.0);
  });
  lanes.sync();
}

/// Each amount's part in the error of a Rosenbrock step, from its stages and, if the step continues, from the
/// damping. Every lane must construct it, since that takes barriers.
template <class Lanes>
struct ErrorTerms {
  using Real = typename Lanes::Real;

  const Lanes& lanes;
  const StepLayout& layout;
  const Tableau& method;
  const Step<Real>& step;

  ErrorScale<Lanes> scale{lanes, layout, step.continues, step.dormant};
  double stiff_ratio = method.stiff_ratio;
  bool distrusts_losses = method.distrusts_losses;
  typename Lanes::Vector state = lanes[layout.state], damped = lanes.draft(layout.stage(lanes, 0)),
                         last_stage = layout.stage(lanes, method.stages - 1),
                         stage_before = layout.stage(lanes, method.stages - 2);

  struct Operands {
    Loaded<Lanes> start, last_stage, stage_before;
  };

  [[nodiscard]] CHEMLANES_INLINE Operands load(int i) const {
    return {state[i], last_stage[i], stage_before[i]};
  }

  /// The squared error, in tolerances, of amount i, which the step takes to `value`.
  [[nodiscard]] CHEMLANES_INLINE Real squared(int i, const Operands& loaded, const Real& value) const {
    const Real start = *loaded.start, estimate = undamped_estimate(loaded, abs(value - start) > 0.1 * start);
    const Allowance<Real> allowed = scale.allowance(i, start, value, estimate);
    ErrorRatio<Real> ratio{estimate, allowed.at_once};
    if (any_of(scale.continues)) {
      ratio.keep_larger(select(scale.continues, abs(damped[i]), 0.0), allowed.lasting);
      if (any_of(value < 0.0)) {
        const ErrorRatio<Real> overshoot = scale.overshoot(i, start, value);
        ratio.keep_larger(overshoot.error, overshoot.allowed);
      }
    }
    if (distrusts_losses) {
      // Such a step's error may be the loss times the cube of the share that is lost.
      const Real loss = max(start - value, 0.0), loss_squared = loss * loss;
      ratio.keep_larger(loss_squared * loss_squared,
                        max(start * start * start, loss_squared * loss) *
                            mul_add(scale.rtol, abs(value), 5 * layout.tolerances[i].atol));
    }
    return scale.squared(i, value, ratio);
  }

  [[nodiscard]] CHEMLANES_INLINE Real undamped_estimate(const Operands& loaded,
                                                        const typename Lanes::Mask& moves_far) const {
    const Real last = abs(*loaded.last_stage), before = abs(*loaded.stage_before);
    // The faster a mode, the larger the stage before is beside the last. A quarter of it follows the error of
    // Rodas3 on the way to the stiff limit.
    const Real estimate = min(stiff_ratio * last, max(last, 0.25 * before));
    // Beyond the steps for which the method has its order, the last stage passes through zero, and the error
    // does not.
    return select(moves_far, max(0.05 * before, estimate), estimate);
  }
};

/// Completes the trial state, and gives the norm of its error estimate.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real finish_trial(const Lanes& lanes, const StepLayout& layout,
                                                  const Tableau& method,
                                                  const Step<typename Lanes::Real>& step) {
  using Real = typename Lanes::Real;
  const auto trial = lanes[layout.trial];
  const ErrorTerms<Lanes> terms{lanes, layout, method, step};
  const auto load = [&](int i) CHEMLANES_BODY { return terms.load(i); };
  const Real squares =
      sum_loaded(lanes, layout.unknowns, 5, load, [&](int i, const auto& loaded) CHEMLANES_BODY {
        const Real value = trial[i] + *loaded.last_stage;
        trial[i] = value;
        if (i >= layout.amounts) return 0.0 * value;
        return terms.squared(i, loaded, value);
      });
  return terms.scale.norm(squares);
}

}  // namespace chemlanes::detail::integrator
