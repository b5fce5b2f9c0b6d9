#pragma once

#include "chemlanes/integrator/error_scale.hpp"

// ROS2 of Verwer et al., SIAM Journal on Scientific Computing 20 (1999) 1456, which is of second order with
// any matrix. With a diagonal w for (1 - gamma h J)^-1 it needs no Jacobian:
//   k1 = w f(y),   k2 = w (f(y + h k1) - 2 k1),   y + h k1 + h (k1 + k2) / 2,
// and the last term is the error estimate.
namespace chemlanes::detail::integrator {

/// The step cannot see a pool below the smallest that is followed. In 10 us, or in a dormant gas, none grows
/// from there to matter.
template <class Real>
CHEMLANES_INLINE MaskOf<Real> is_short_enough(const MaskOf<Real>& dormant, const Real& interval) {
  return dormant || interval <= 1e-5;
}

/// The w of an amount that loses so much in a step. Only what it loses beyond itself counts as J, so a slow
/// amount has w = 1, and its step is Heun's, which treats every mode on its own.
template <class Real>
CHEMLANES_INLINE Real diagonal_weight(const Real& amount, const Real& loss) {
  constexpr double gamma = 0.29289321881345248;  // 1 - 1 / sqrt(2)
  const auto stiff = loss > amount && amount > 0.0;
  if (!any_of(stiff)) return 1.0;
  return select(stiff, divide(amount, mul_add(gamma, loss - amount, amount)), 1.0);
}

/// Where the step keeps each amount's loss, then its w, and at last its part in the squared error.
template <class Lanes>
CHEMLANES_INLINE typename Lanes::Vector diagonal_of(const Lanes& lanes, const StepLayout& layout) {
  return layout.stage(lanes, 1);
}

/// Keeps the drafted f(y) as the slope, and takes the trial state to y + h k1.
template <class Lanes>
CHEMLANES_PHASE void first_diagonal_stage(const Lanes& lanes, const StepLayout& layout,
                                          const typename Lanes::Real& h) {
  using Real = typename Lanes::Real;
  const auto trial = lanes[layout.trial], slope = lanes[layout.slope];
  const auto draft = lanes.draft(layout.stage(lanes, 0)), diagonal = diagonal_of(lanes, layout);
  const auto load = [&](int i) CHEMLANES_BODY { return Loaded<Lanes>(diagonal[i]); };
  for_each_loaded(lanes, layout.amounts, 1, load, [&](int i, const Loaded<Lanes>& loss) CHEMLANES_BODY {
    const Real amount = trial[i], f = draft[i], w = diagonal_weight(amount, h * *loss);
    diagonal[i] = w;
    slope[i] = f;
    trial[i] = mul_add(h * w, f, amount);
  });
  lanes.sync();
}

/// Completes the trial state from the drafted f(y + h k1), and judges it.
///
/// Where w < 1, an amount changes by less than its slopes say, while its partners change by all of it. That
/// defect would freeze a pool of radicals that pass into each other faster than the step, and hide its growth
/// from the estimate. So it counts as an error, and must be a tiny share of all that changes.
template <class Lanes>
CHEMLANES_PHASE Attempt<typename Lanes::Real> finish_diagonal_step(const Lanes& lanes,
                                                                   const StepLayout& layout,
                                                                   const Step<typename Lanes::Real>& step) {
  using Real = typename Lanes::Real;
  constexpr double most_defect = 1e-5, rounding = 1e-12;
  const auto state = lanes[layout.state], trial = lanes[layout.trial], slope = lanes[layout.slope];
  const auto draft = lanes.draft(layout.stage(lanes, 0)), diagonal = diagonal_of(lanes, layout);
  const ErrorScale<Lanes> scale{lanes, layout, step.continues, step.dormant};
  const Real half_h = 0.5 * step.size;
  struct Operands {
    Loaded<Lanes> start, slope, w;
  };
  const auto load = [&](int i) CHEMLANES_BODY { return Operands{state[i], slope[i], diagonal[i]}; };
  const Real squares =
      sum_loaded(lanes, layout.amounts, 3, load, [&](int i, const Operands& loaded) CHEMLANES_BODY {
        const Real start = *loaded.start, f0 = *loaded.slope, f1 = draft[i], w = *loaded.w;
        const Real unweighted = half_h * mul_add(mul_add(-2.0, w, 1.0), f0, f1);
        const Real correction = w * unweighted, defect = abs(unweighted - correction);
        const Real value = trial[i] + correction, estimate = max(abs(correction), defect);
        const Real squared =
            scale.squared(i, value, {estimate, scale.allowance(i, start, value, estimate).at_once});
        trial[i] = value;
        diagonal[i] = squared;
        draft[i] = mul_sub(most_defect, abs(value - start), max(mul_sub(rounding, start, defect), 0.0));
        return squared;
      });
  // A constraint's row is NaN if the rates do not hold.
  const Real excess = lanes.sum(
      layout.unknowns, [&](int i) CHEMLANES_BODY { return i < layout.amounts ? draft[i] : 0.0 * draft[i]; });
  return {scale.norm(squares) + 0.0 * excess,
          excess <= select(step.dormant, scale.handed_on + smallest_pool, most_defect * smallest_pool)};
}

/// Tries a last step from the workspace's state, and leaves the result as its trial state. Beside
/// add_slope(), the System has:
///   add_slope_and_losses(y, sum, losses)  also writes the rate at which each amount is lost;
///   constrain(y, spare)                   sets the other unknowns from the amounts at the step's end.
template <class Lanes, class System>
CHEMLANES_INLINE Attempt<typename Lanes::Real> attempt_diagonal_step(const Lanes& lanes, System& system,
                                                                     const StepLayout& layout,
                                                                     const Step<typename Lanes::Real>& step) {
  const auto state = lanes[layout.state], trial = lanes[layout.trial];
  const auto draft = lanes.draft(layout.stage(lanes, 0));
  lanes.for_each(layout.unknowns, [&](int i) CHEMLANES_BODY {
    trial[i] = state[i];
    draft[i] = 0.0;
  });
  lanes.sync();
  system.add_slope_and_losses(trial, draft, diagonal_of(lanes, layout));
  first_diagonal_stage(lanes, layout, step.size);
  system.constrain(trial, draft);
  // A constraint's row stays, with any NaN that the first stage has left in it.
  lanes.for_each(layout.amounts, [&](int i) CHEMLANES_BODY { draft[i] = 0.0; });
  lanes.sync();
  system.add_slope(step.time + step.size, trial, draft);
  return finish_diagonal_step(lanes, layout, step);
}

}  // namespace chemlanes::detail::integrator
