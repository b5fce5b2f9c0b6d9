#pragma once

#include "chemlanes/integrator/error_estimate.hpp"

namespace chemlanes::detail::integrator {

/// After attempt_step(), the error that the step would have had as a last one, with no damping. A step that
/// continues needs it if the state at its own end is used.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real error_as_end(const Lanes& lanes, const StepLayout& layout,
                                                  const Tableau& method, Step<typename Lanes::Real> step) {
  step.continues = typename Lanes::Mask(false);
  const ErrorTerms<Lanes> terms{lanes, layout, method, step};
  return terms.scale.norm(lanes.sum(layout.amounts, [&](int i) CHEMLANES_BODY {
    return terms.squared(i, terms.load(i), lanes[layout.trial][i]);
  }));
}

}  // namespace chemlanes::detail::integrator
