#pragma once

#include "chemlanes/kinetics/mass_action.hpp"
#include "chemlanes/kinetics/power_law.hpp"
#include "chemlanes/kinetics/rate_constants.hpp"

namespace chemlanes::detail::kinetics {

/// Calls visit(channel, rates) for each channel, after evaluate_constants(). The derivatives go
/// to `arrays`, which are the lanes or their FloatTwins. Ends in a barrier.
template <bool Derivatives, class Lanes, class Arrays, class Visit>
CHEMLANES_INLINE void visit_channels(const Lanes& lanes, const Arrays& arrays, const KineticsTables& tables,
                                     const Gas<typename Lanes::Real>& gas, const Visit& visit) {
  const MassActionRates<Lanes> mass_action(lanes, tables, gas);
  const int simple = tables.mass_action.size;
  lanes.for_each(simple, [&](int i) CHEMLANES_BODY {
    mass_action.template visit<Derivatives>(i, arrays,
                                            [&](const auto& rates) CHEMLANES_BODY { visit(i, rates); });
  });
  lanes.for_each(tables.power_laws.size, [&](int i) CHEMLANES_BODY {
    visit(simple + i, evaluate_power_law<Derivatives>(lanes, tables, gas, i));
    if constexpr (!std::is_same_v<Arrays, Lanes>) copy_derivatives(lanes, arrays.origin, tables, i);
  });
  lanes.sync();
}

/// Leaves the rates of progress in the workspace, after evaluate_constants(). Ends in a barrier.
template <bool Derivatives, class Lanes, class Arrays>
CHEMLANES_PHASE void evaluate_channels(const Lanes& lanes, const Arrays& arrays, const KineticsTables& tables,
                                       const Gas<typename Lanes::Real>& gas) {
  const auto progress = lanes[tables.progress];
  visit_channels<Derivatives>(lanes, arrays, tables, gas,
                              [&](int channel, const Directions<typename Lanes::Real>& rates)
                                  CHEMLANES_BODY { progress[channel] = rates.forward - rates.reverse; });
}

/// Leaves the rates of progress of a state in the workspace. Ends in a barrier.
template <bool Derivatives, class Lanes>
CHEMLANES_INLINE void evaluate_progress(const Lanes& lanes, const KineticsTables& tables,
                                        typename Lanes::Vector state, const Gas<typename Lanes::Real>& gas) {
  evaluate_constants<Derivatives>(lanes, tables, state, gas);
  evaluate_channels<Derivatives>(lanes, lanes, tables, gas);
}

/// Leaves the forward and the reverse rates in the workspace, after evaluate_constants(), and returns where.
/// The former take the place of the rates of progress. Ends in a barrier.
template <class Lanes>
CHEMLANES_PHASE Directions<typename Lanes::Vector> evaluate_directions(const Lanes& lanes,
                                                                       const KineticsTables& tables,
                                                                       const Gas<typename Lanes::Real>& gas) {
  const auto forward = lanes[tables.progress], reverse = lanes[tables.by_temperature];
  visit_channels<false>(lanes, lanes, tables, gas,
                        [&](int i, const Directions<typename Lanes::Real>& rates) CHEMLANES_BODY {
                          forward[i] = rates.forward;
                          reverse[i] = rates.reverse;
                        });
  return {forward, reverse};
}

/// As evaluate_progress(), and writes the rate at which the reactions take each species, over the density.
template <class Lanes>
CHEMLANES_PHASE void evaluate_losses(const Lanes& lanes, const KineticsTables& tables,
                                     typename Lanes::Vector state, const Gas<typename Lanes::Real>& gas,
                                     typename Lanes::Vector losses) {
  using Real = typename Lanes::Real;
  evaluate_constants<false>(lanes, tables, state, gas);
  const auto rates = evaluate_directions(lanes, tables, gas);
  const Real scale = gas.inverse_density;
  linear::multiply(lanes, tables.consumption, lanes[Offset()],
                   [losses, scale](int k, const Real& rate) CHEMLANES_BODY { losses[k] = scale * rate; });
  lanes.for_each(tables.yields.size,
                 [&](int i) CHEMLANES_BODY { rates.forward[i] = rates.forward[i] - rates.reverse[i]; });
  lanes.sync();
}

/// Calls store(species, kmol/m^3/s), after evaluate_progress(). Ends in a barrier.
template <class Lanes, class Store>
CHEMLANES_PHASE void sum_production(const Lanes& lanes, const KineticsTables& tables, const Store& store) {
  linear::multiply(lanes, tables.production, lanes[tables.progress], store);
}

/// The total concentration times sum(w) / sum(w^2), with w each direction's rate of making molecules; the
/// largest double if nothing reacts. It follows evaluate_progress(), and overwrites the rates of progress.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real chemical_time(const Lanes& lanes, const KineticsTables& tables,
                                                   const Gas<typename Lanes::Real>& gas) {
  using Real = typename Lanes::Real;
  const auto rates = evaluate_directions(lanes, tables, gas);
  const auto sum_of = [&](const auto& term) CHEMLANES_BODY {
    return lanes.sum(tables.yields.size, [&](int i) CHEMLANES_BODY {
      return term(tables.yields[i].forward * abs(rates.forward[i])) +
             term(tables.yields[i].reverse * abs(rates.reverse[i]));
    });
  };
  // Scaled by the total, the squares cannot underflow.
  const Real scale = 1.0 / sum_of([](const Real& w) CHEMLANES_BODY { return w; });
  const Real squares = sum_of([&](const Real& w) CHEMLANES_BODY { return (scale * w) * (scale * w); });
  const Real time = lanes[tables.concentrations][tables.species] * scale / squares;
  return select(is_finite(time), time, 1.7976931348623157e308);
}

}  // namespace chemlanes::detail::kinetics
