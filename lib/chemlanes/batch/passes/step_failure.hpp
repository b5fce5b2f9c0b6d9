#pragma once

#include "chemlanes/batch/status.hpp"
#include "chemlanes/integrator/step_control.hpp"

namespace chemlanes::detail::batch {

/// What a pass knows of its slots once a step has been judged.
template <class Real>
struct JudgedStep {
  MaskOf<Real> busy, out_of_steps, underflowed;
  Real error;
  MaskOf<Real> usable;  ///< Whether the fits gave a temperature.
  Real capacity;        ///< The heat capacity per kmol, over R.
};

/// The status of each cell that cannot go on, or 0.
template <class Lanes, class Real = typename Lanes::Real>
CHEMLANES_INLINE Real failure_of(const Lanes& lanes, const integrator::StepLayout& layout,
                                 const JudgedStep<Real>& step) {
  Real failure = select(step.out_of_steps, status::too_many_steps, 0.0);
  failure = select(step.underflowed, status::step_underflow, failure);
  // The steps of a cell that burns past its fits' range shrink as the heat capacity nears zero; a gas has at
  // least 1.5.
  failure = select(!step.usable || (failure < 0.0 && step.capacity < 0.5), status::unusable_fits, failure);
  if (!lanes.any(step.busy && !is_finite(step.error))) return failure;
  // No shorter step helps if the rates were undefined where this one began.
  const auto slope = lanes[layout.slope];
  const Real rates = lanes.sum(layout.unknowns, [&](int i) CHEMLANES_BODY { return slope[i]; });
  return select(is_finite(step.error) || is_finite(rates), failure, status::unusable_fits);
}

}  // namespace chemlanes::detail::batch
