#pragma once

#include "chemlanes/transport/mixture.hpp"

// Each species' diffusion into the rest of the mixture. docs/transport.md has the formulas. The results go to
// the workspace, and each function ends in a barrier.
namespace chemlanes::detail::transport {

/// Which coefficients are wanted beside `diffusion`, the one for a mass flux from a mole fraction's gradient.
struct DiffusionKinds {
  bool mole = false, mass = false;
};

/// The total of all species' fractions but one, without the cancellation of 1 - X in a nearly pure gas.
template <class Lanes>
class Others {
  using Real = typename Lanes::Real;

 public:
  CHEMLANES_INLINE Others(const Lanes& lanes, int n, typename Lanes::Vector fractions, const Real& total)
      : total_(total), limit_(0.75 * total), minor_(0.0) {
    minor_ =
        lanes.sum(n, [&](int k) CHEMLANES_BODY { return select(fractions[k] > limit_, 0.0, fractions[k]); });
  }

  [[nodiscard]] CHEMLANES_INLINE Real beside(const Real& own) const {
    return select(own > limit_, minor_, total_ - own);
  }

 private:
  Real total_, limit_, minor_;
};

/// Sets the sums over j != k of X_j / d_jk, and with a Count of 2 of X_j W_j / d_jk, where d = p D / T^1.5.
template <int Count, class Lanes, class Real>
CHEMLANES_PHASE void sum_resistances(const Lanes& lanes, const TransportTables& tables,
                                     const Mixture<Real>& gas) {
  const Table<PairFits> pairs = tables.pairs;
  const Real argument = gas.argument;
  const auto entry = [&](int pair, int /*j*/) CHEMLANES_BODY {
    return reciprocal(kinetics::polynomial<fit_terms>(pairs[pair].diffusivity, argument));
  };
  sum_over_partners<Count>(lanes, tables.species.size, lanes[tables.fractions], lanes[tables.sums],
                           [&](int /*k*/) CHEMLANES_BODY { return entry; });
}

/// Gives species k the same coefficient of each kind.
template <class Lanes, class Real>
CHEMLANES_INLINE void set_diffusion(const Lanes& lanes, const TransportTables& tables, int k,
                                    const Real& value) {
  lanes[tables.diffusion][k] = value;
  lanes[tables.diffusion_mole][k] = value;
  lanes[tables.diffusion_mass][k] = value;
}

/// The mixture-averaged coefficients of Hirschfelder and Curtiss. Returns whether they are all positive.
template <class Lanes, class Real>
CHEMLANES_PHASE typename Lanes::Mask average_diffusion(const Lanes& lanes, const TransportTables& tables,
                                                       const Mixture<Real>& gas, const Real& pressure,
                                                       DiffusionKinds kinds) {
  const int n = tables.species.size;
  const auto fractions = lanes[tables.fractions], sums = lanes[tables.sums];
  const Real unit = gas.temperature * gas.root_temperature / pressure;
  if (n == 1) {
    const Real self = unit * kinetics::polynomial<fit_terms>(tables.pairs[0].diffusivity, gas.argument);
    lanes.single([&]() CHEMLANES_BODY { set_diffusion(lanes, tables, 0, self); });
    lanes.sync();
    return is_positive(self);
  }
  if (kinds.mass) {
    sum_resistances<2>(lanes, tables, gas);
  } else {
    sum_resistances<1>(lanes, tables, gas);
  }
  const Others<Lanes> moles(lanes, kinds.mole ? n : 0, fractions, 1.0),
      mass(lanes, n, fractions + n, gas.weight);
  const Real unit_by_weight = unit / gas.weight;
  const Real faults = lanes.sum(n, [&](int k) CHEMLANES_BODY {
    const Real rest = mass.beside(fractions[n + k]), value = unit_by_weight * rest / sums[k];
    lanes[tables.diffusion][k] = value;
    if (kinds.mole) lanes[tables.diffusion_mole][k] = unit * moles.beside(fractions[k]) / sums[k];
    if (kinds.mass) lanes[tables.diffusion_mass][k] = unit / (sums[k] + fractions[k] * sums[n + k] / rest);
    return select(is_positive(value), 0.0, 1.0);
  });
  return faults == 0.0;
}

/// The coefficients that constant Lewis numbers give, with this thermal diffusivity.
template <class Lanes, class Real>
CHEMLANES_PHASE void lewis_diffusion(const Lanes& lanes, const TransportTables& tables,
                                     const Real& diffusivity) {
  lanes.for_each(tables.species.size, [&](int k) CHEMLANES_BODY {
    set_diffusion(lanes, tables, k, diffusivity * tables.species[k].inverse_lewis);
    lanes[tables.thermal_diffusion][k] = 0.0;
  });
  lanes.sync();
}

/// The Soret coefficients, in Chapman and Cowling's first approximation. viscosity() and average_diffusion()
/// must have run.
template <class Lanes, class Real>
CHEMLANES_PHASE void thermal_diffusion(const Lanes& lanes, const TransportTables& tables,
                                       const Mixture<Real>& gas, const Real& pressure,
                                       typename Lanes::Vector mass_fractions) {
  const int n = tables.species.size;
  const auto fractions = lanes[tables.fractions], roots = lanes[tables.roots], wilke = lanes[tables.wilke];
  const auto weights = lanes[tables.weights], sums = lanes[tables.sums],
             result = lanes[tables.thermal_diffusion];
  // The weights are each species' share of the translational conductivity, over R sqrt(T), and then Y.
  lanes.for_each(n, [&](int k) CHEMLANES_BODY {
    const Real alone = (3.75 / tables.species[k].root_weight) * roots[k] * roots[k];
    const Real share = alone * fractions[k] / mul_add(1.065, wilke[k], fractions[k]);
    weights[k] = select(mass_fractions[k] < trace, 0.0, share);
    weights[n + k] = mass_fractions[k];
  });
  lanes.sync();

  const Real log_temperature = ln_2 * (gas.argument + fit_origin);
  const auto entry = [&](int pair, int /*j*/) CHEMLANES_BODY {
    const ThermalPair& thermal = tables.thermal_pairs[pair];
    const Real strength = kinetics::polynomial<ThermalFit::terms>(
        tables.thermal_fits[thermal.fit].coefficients, log_temperature - thermal.log_well_depth);
    return divide(thermal.inverse_weights * strength,
                  kinetics::polynomial<fit_terms>(tables.pairs[pair].diffusivity, gas.argument));
  };
  sum_over_partners<2>(lanes, n, weights, sums, [&](int /*k*/) CHEMLANES_BODY { return entry; });

  const Real scale = gas.weight * pressure / gas.temperature;
  const Real net = lanes.sum(n, [&](int k) CHEMLANES_BODY {
    const Real ratio = mul_sub(weights[k], sums[n + k], weights[n + k] * sums[k]);
    result[k] = tables.species[k].weight * scale * lanes[tables.diffusion][k] * ratio;
    return result[k];
  });
  // The fluxes must not move the mixture as a whole.
  lanes.for_each(n, [&](int k) CHEMLANES_BODY { result[k] = mul_sub(mass_fractions[k], net, result[k]); });
  lanes.sync();
}

}  // namespace chemlanes::detail::transport
