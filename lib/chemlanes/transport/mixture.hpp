#pragma once

#include "chemlanes/kinetics/thermo.hpp"
#include "chemlanes/transport/partner_sums.hpp"
#include "chemlanes/transport/tables.hpp"

// The mixture's viscosity and conductivity. docs/transport.md has the formulas. Each function ends in a
// barrier.
namespace chemlanes::detail::transport {

/// Every species has at least this mole fraction, so that a pure gas has something to diffuse into.
inline constexpr double trace = 1e-20;

/// What the mixing rules need of a cell, beside the workspace's fractions.
template <class Real>
struct Mixture {
  Real temperature, root_temperature;
  Real argument;  ///< The temperature as the fits take it.
  Real weight;    ///< The mean molecular weight.
};

/// Sets the workspace's fractions from the amounts, in kmol/kg, which have this total.
template <class Lanes, class Real>
CHEMLANES_PHASE Mixture<Real> load_mixture(const Lanes& lanes, const TransportTables& tables,
                                           typename Lanes::Vector amounts, const Real& total,
                                           const Real& temperature) {
  const int n = tables.species.size;
  const auto fractions = lanes[tables.fractions];
  const Real weight = 1.0 / total;
  lanes.for_each(n, [&](int k) CHEMLANES_BODY {
    const Real fraction = max(amounts[k] * weight, trace);
    fractions[k] = fraction;
    fractions[n + k] = fraction * tables.species[k].weight;
  });
  lanes.sync();
  return {temperature, sqrt(temperature), logarithm2(temperature) - fit_origin, weight};
}

/// Wilke's rule. With a = sqrt(mu / sqrt(W)), his Phi_kj is (a_j + a_k)^2 / sqrt(8 (W_j + W_k)), which is
/// symmetric, times sqrt(W_j) / a_j^2. So no pair needs a division or a root.
template <class Lanes, class Real>
CHEMLANES_PHASE Real viscosity(const Lanes& lanes, const TransportTables& tables, const Mixture<Real>& gas) {
  const int n = tables.species.size;
  const Table<PairFits> pairs = tables.pairs;
  const auto fractions = lanes[tables.fractions], roots = lanes[tables.roots];
  const auto weights = lanes[tables.weights], wilke = lanes[tables.wilke];
  lanes.for_each(n, [&](int k) CHEMLANES_BODY {
    const Real root = kinetics::polynomial<fit_terms>(tables.species[k].viscosity, gas.argument);
    roots[k] = root;
    weights[k] = fractions[k] * tables.species[k].root_weight / (root * root);
  });
  lanes.sync();
  sum_over_partners<1>(lanes, n, weights, wilke, [&](int k) CHEMLANES_BODY {
    return [&, own = roots[k]](int pair, int j) CHEMLANES_BODY {
      const Real both = own + roots[j];
      return pairs[pair].wilke * both * both;
    };
  });
  return gas.root_temperature * lanes.sum(n, [&](int k) CHEMLANES_BODY {
    return fractions[k] * tables.species[k].root_weight * roots[k] * roots[k] / (fractions[k] + wilke[k]);
  });
}

/// The mean of the species' conductivities in parallel and in series. It is NaN if the temperature is so far
/// from the fits that a species which counts has none.
template <class Lanes, class Real>
CHEMLANES_PHASE Real conductivity(const Lanes& lanes, const TransportTables& tables,
                                  const Mixture<Real>& gas) {
  const auto fractions = lanes[tables.fractions], resistances = lanes[tables.sums];
  const Real parallel = lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY {
    const Real own = kinetics::polynomial<fit_terms>(tables.species[k].conductivity, gas.argument);
    resistances[k] = select(own > 0.0 || fractions[k] < 1e-10, fractions[k] / own, not_a_number);
    return fractions[k] * own;
  });
  const Real series = lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY { return resistances[k]; });
  return 0.5 * gas.root_temperature * (parallel + 1.0 / series);
}

}  // namespace chemlanes::detail::transport
