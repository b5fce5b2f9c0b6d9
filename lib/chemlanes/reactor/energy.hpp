#pragma once

#include "chemlanes/reactor/tables.hpp"

// Energies and heat capacities here are per kg and divided by R. "Energy" is the one that the reactor holds.
namespace chemlanes::detail::reactor {

/// What a kmol's energy lacks of its enthalpy, per kelvin. Functions take it as `work`.
CHEMLANES_INLINE double flow_work(const ReactorTables& tables) { return tables.holds_enthalpy ? 0 : 1; }

/// The factor of the energy's row in the matrix. With zero, that row keeps the temperature as it is.
template <class Real>
CHEMLANES_INLINE Real energy_row_scale(const ReactorTables& tables, const Real& capacity) {
  return tables.fixed_temperature ? Real(0.0) : 1.0 / capacity;
}

template <class Real>
struct Energy {
  Real value;   ///< The energy by the published fits.
  Real second;  ///< The heat capacity, or the energy without the fits' jumps.
};

enum class Also { capacity, continuous_energy };

/// The energy of these amounts. It overwrites `spare`.
template <Also Second, class Lanes>
CHEMLANES_PHASE Energy<typename Lanes::Real> energy_of(const Lanes& lanes, const ReactorTables& tables,
                                                       typename Lanes::Vector amounts, double work,
                                                       const typename Lanes::Real& temperature,
                                                       typename Lanes::Vector spare) {
  using Real = typename Lanes::Real;
  const kinetics::Temperature<Real> t = kinetics::expand_temperature(temperature);
  const Real energy = lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY {
    const auto term = [&](const kinetics::SpeciesThermo<Real>& thermo) CHEMLANES_BODY {
      spare[k] = amounts[k] * (Second == Also::capacity ? thermo.capacity - work
                                                        : mul_sub(work, t.value, thermo.continuous_enthalpy));
      return amounts[k] * mul_sub(work, t.value, thermo.enthalpy);
    };
    return kinetics::with_species_thermo(tables.kinetics.thermo, k, t, term);
  });
  return {energy, lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY { return spare[k]; })};
}

/// The energy of the workspace's amounts. It overwrites the trial state.
template <Also Second, class Lanes>
CHEMLANES_INLINE Energy<typename Lanes::Real> mixture_energy(const Lanes& lanes, const ReactorTables& tables,
                                                             double work,
                                                             const typename Lanes::Real& temperature) {
  return energy_of<Second>(lanes, tables, lanes[tables.step.state], work, temperature,
                           lanes[tables.step.trial]);
}

/// The share of itself to which a temperature is found from an energy.
inline constexpr double temperature_tolerance = 1e-12;

template <class Real>
struct EnergyTarget {
  Real value;
  double work;
};

/// The temperature at which the workspace's amounts have this energy, or NaN if the fits give none. An energy
/// inside a jump of the fits gives the break point. Newton's method, within a bracket.
template <class Lanes>
CHEMLANES_PHASE typename Lanes::Real temperature_from_energy(const Lanes& lanes, const ReactorTables& tables,
                                                             const EnergyTarget<typename Lanes::Real>& energy,
                                                             const typename Lanes::Real& guess,
                                                             const typename Lanes::Mask& wanted) {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  constexpr double tolerance = temperature_tolerance;
  Real temperature = guess, low = 0.0, high = infinity, result = not_a_number;
  Mask searching = wanted, high_is_sound(false);
  for (int iteration = 0; iteration < 200; ++iteration) {
    const Energy<Real> found = mixture_energy<Also::capacity>(lanes, tables, energy.work, temperature);
    const Real change = (energy.value - found.value) / found.second;
    // Extrapolated fits turn over at some high temperature, and the answer is not beyond that.
    const Mask sound = found.second > 0.0 && is_finite(change);
    const Mask too_cold = sound && change > 0.0;
    low = select(too_cold, temperature, low);
    high = select(too_cold, high, temperature);
    high_is_sound = (too_cold && high_is_sound) || (!too_cold && sound);

    const Mask closed = high - low <= tolerance * temperature;
    const Mask done = (sound && abs(change) <= tolerance * temperature) || (closed && high_is_sound);
    result = select(searching && done, temperature, result);
    searching = searching && !done && !closed;
    if (!lanes.any(searching)) break;

    const Real newton = min(temperature + change, 2.0 * temperature);
    // Across a jump Newton's method swings to and fro, so after a while every other step is a bisection.
    const Mask bisect = !(sound && newton > low && newton < high) ||
                        (Mask(iteration > 8 && iteration % 2 == 1) && high < infinity);
    temperature = select(bisect, 0.5 * (low + high), newton);
  }
  return result;
}

}  // namespace chemlanes::detail::reactor
