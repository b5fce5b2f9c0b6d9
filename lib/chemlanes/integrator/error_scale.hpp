#pragma once

#include "chemlanes/integrator/step_layout.hpp"
#include "chemlanes/lanes/batched_loops.hpp"
#include "chemlanes/lanes/math.hpp"

// What the error of a step may be, for every method. docs/method.md gives the rules together.
namespace chemlanes::detail::integrator {

template <class Real>
struct Step {
  Real time, size;
  MaskOf<Real> continues;     ///< Whether at least as long a time follows the step.
  MaskOf<Real> pins{false};   ///< It holds the absent amounts at zero; see is_absent().
  MaskOf<Real> wanted{true};  ///< False in a slot that has no cell.
  /// The step is a last one, and too cold and short for the traces to multiply much.
  MaskOf<Real> dormant{false};
  Real interval = 0.0;  ///< The whole time by which the cell is advanced.
};

template <class Real>
struct Attempt {
  Real error;  ///< The error in tolerances; NaN if the step went wrong.
  /// False if the step may have damped a growing mode, which its error estimate would not show.
  MaskOf<Real> resolved;
};

/// The sum of a step's changes in the amounts, each in units of its atol.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real step_motion(const Lanes& lanes, const StepLayout& layout) {
  const auto state = lanes[layout.state], trial = lanes[layout.trial];
  const auto load = [&](int i) CHEMLANES_BODY { return Loaded<Lanes>(state[i]); };
  return sum_loaded(lanes, layout.amounts, 1, load, [&](int i, const Loaded<Lanes>& start) CHEMLANES_BODY {
    return abs(trial[i] - *start) * layout.tolerances[i].inverse_atol;
  });
}

/// How much a dormant step takes from amounts that are dying away: the sum of each loss times the share that
/// is lost. It is zero in any other step.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real decay_of_traces(const Lanes& lanes, const StepLayout& layout,
                                                     const typename Lanes::Mask& dormant) {
  if (!Lanes::parallel && !any_of(dormant)) return 0.0;
  const auto state = lanes[layout.state], trial = lanes[layout.trial];
  const auto load = [&](int i) CHEMLANES_BODY { return Loaded<Lanes>(state[i]); };
  const auto decay =
      sum_loaded(lanes, layout.amounts, 1, load, [&](int i, const Loaded<Lanes>& start) CHEMLANES_BODY {
        const auto loss = min(max(*start - trial[i], 0.0), *start);
        return divide(loss * loss, *start + 1e-100);
      });
  return select(dormant, decay, 0.0);
}

/// An error and what it may be. Ratios are compared without dividing, which is slow.
template <class Real>
struct ErrorRatio {
  Real error, allowed;

  CHEMLANES_INLINE void keep_larger(const Real& other_error, const Real& other_allowed) {
    const auto larger = other_error * allowed > error * other_allowed;
    error = select(larger, other_error, error);
    allowed = select(larger, other_allowed, allowed);
  }
};

/// What one amount's error may be.
template <class Real>
struct Allowance {
  Real at_once;  ///< At the end of the step.
  Real lasting;  ///< After the fast modes have died away, if the step continues.
};

/// The scale of the errors in a step from the workspace's state to about its trial state. Every lane must
/// construct it, since that takes barriers.
template <class Lanes>
struct ErrorScale {
  using Real = typename Lanes::Real;

  const Lanes& lanes;
  const StepLayout& layout;
  typename Lanes::Mask continues, dormant;

  /// Dividing by all of a large mechanism's species would let the idle ones hide the active ones.
  double count = layout.amounts < 32 ? layout.amounts : 32;
  /// The steps of a loose tolerance are too long for their estimates to hold, so it is followed only halfway.
  double rtol = layout.rtol > 1e-3 ? sqrt(1e-3 * layout.rtol) : layout.rtol;
  /// A radical pool far below atol sets the time of an ignition all the same, so a step must also resolve its
  /// own motion, however small. In a last step that binds only the amounts that grow.
  Real motion = max(1e-8, step_motion(lanes, layout));
  Real atol_share_growing = min(1.0, select(continues, Real(3e-5), Real(1e-3)) * motion);
  Real atol_share_other = select(continues, atol_share_growing, 1.0);
  /// A flow leaves traces of radicals in cold gas, which turn into other traces at once. That is no growth,
  /// and to follow it closely would take ten steps or more.
  Real handed_on = 0.25 * decay_of_traces(lanes, layout, dormant);
  /// Damping is a linear argument, and misses a mode for which 2 W = 1. So it hides at most this many
  /// tolerances, a thousandth of an amount, and a small share of the motion.
  Real most_hidden = select(continues, max(1.0, min(50.0, 1e-3 / layout.rtol)), Real(1.0));
  Real atol_share_hidden = select(continues, 1.5e-4 * motion, 1.0);

  /// For amount i, which goes from `start` to `value` with this estimate of its error.
  [[nodiscard]] CHEMLANES_INLINE Allowance<Real> allowance(int i, const Real& start, const Real& value,
                                                           const Real& estimate) const {
    const AmountTolerance tolerance = layout.tolerances[i];
    const double atol = tolerance.atol;
    const Real end = abs(value);
    // A step that blows an amount up must not be judged by the amount that it made. A mere trace is exempt,
    // or under a tiny atol no step could make an amount from nothing.
    const Real capped_end = min(end, mul_add(10.0, start, 1e-12));
    const Real size = select(continues, max(start, capped_end), capped_end);
    const Real relative = rtol * size;
    // An amount that grows may come to matter, so it keeps its first digit however small it is. A step too
    // long for a growing mode takes it through zero, and then only the estimate shows the growth.
    const Real of_growth = min(atol * atol_share_growing, mul_add(0.05, size, tolerance.trace));
    const Real absolute =
        select(max(end, estimate) > start, max(of_growth, min(atol, handed_on)), atol * atol_share_other);

    Real at_once = mul_add(most_hidden, relative, min(most_hidden * absolute, atol * atol_share_hidden));
    // The slope of an order under 1 changes by powers of ten with its species. A stale slope pins the
    // species, and damps the estimate of every other.
    if (tolerance.has_low_order) at_once = min(at_once, mul_add(0.02, max(start, size), tolerance.trace));
    return {at_once, relative + absolute};
  }

  /// An amount that dies away within the step may overshoot zero. No damping takes that error back, since the
  /// amount is then set to zero, which makes molecules. An atom of hydrogen seeds a pool as a heavy radical
  /// does, so they are counted by number. Returns how many there are, and may be.
  [[nodiscard]] CHEMLANES_INLINE ErrorRatio<Real> overshoot(int i, const Real& start,
                                                            const Real& value) const {
    const AmountTolerance tolerance = layout.tolerances[i];
    const auto overshoots =
        continues && value < 0.0 && value > -0.2 * start && typename Lanes::Mask(!tolerance.has_low_order);
    return {select(overshoots, -sqrt(count) * value, 0.0),
            mul_add(3e-5 * layout.heaviest_atol, motion, mul_add(rtol, start, tolerance.trace))};
  }

  /// The part of amount i in the squared error of the step.
  [[nodiscard]] CHEMLANES_INLINE Real squared(int i, const Real& value, const ErrorRatio<Real>& ratio) const {
    const AmountTolerance tolerance = layout.tolerances[i];
    const Real error = divide(ratio.error, ratio.allowed);
    if (all_of(value >= -tolerance.atol)) return error * error;
    // An amount below -atol fails the step by itself. It is how a growing mode shows when the determinant
    // misses it.
    const Real deficit = value * tolerance.inverse_atol;
    return error * error + select(value >= -tolerance.atol, 0.0, count * deficit * deficit);
  }

  [[nodiscard]] CHEMLANES_INLINE Real norm(const Real& squares) const { return sqrt(squares / count); }
};

}  // namespace chemlanes::detail::integrator
