#pragma once

#include "chemlanes/constants.hpp"
#include "chemlanes/kinetics/tables.hpp"

// The equation of state, p = rho R T S, where the total S is the kmol in a kg.
namespace chemlanes::detail::reactor {

/// A cell's thermodynamic state, beside its amounts.
template <class Real>
struct GasState {
  Real temperature, total, pressure, density;
};

/// p / rho, which is also what a kg's internal energy lacks of its enthalpy.
template <class Real>
CHEMLANES_INLINE Real pressure_over_density(const Real& temperature, const Real& total) {
  return gas_constant * temperature * total;
}

/// Completes a state from `given`, which is the pressure or else the density.
template <class Real>
CHEMLANES_INLINE GasState<Real> gas_state(const Real& temperature, const Real& total, const Real& given,
                                          bool is_pressure) {
  const Real ratio = pressure_over_density(temperature, total);
  return {temperature, total, is_pressure ? given : given * ratio, is_pressure ? given / ratio : given};
}

template <class Real>
CHEMLANES_INLINE Real temperature_at(const Real& pressure, const Real& density, const Real& total) {
  return pressure / (gas_constant * density * total);
}

/// The speed of sound in a gas that does not react, whose cp / cv is `gamma`.
template <class Real>
CHEMLANES_INLINE Real frozen_sound_speed(const GasState<Real>& gas, const Real& gamma) {
  return sqrt(gamma * pressure_over_density(gas.temperature, gas.total));
}

/// The density at this pressure, without a division, for the integrator's inner loop.
template <class Real>
CHEMLANES_INLINE Real density_at(const Real& pressure, const kinetics::Temperature<Real>& temperature,
                                 const Real& inverse_total) {
  return pressure * (1 / gas_constant) * temperature.inverse * inverse_total;
}

}  // namespace chemlanes::detail::reactor
