#pragma once

#include "chemlanes/kinetics/tables.hpp"
#include "chemlanes/lanes/floats.hpp"

// What mass-action and power-law channels have in common.
namespace chemlanes::detail::kinetics {

template <class Real>
struct Directions {
  Real forward, reverse;
};

/// 1 / Kc from its logarithm, with Cantera's cap.
template <class Real>
CHEMLANES_INLINE Real inverse_equilibrium(const Real& log2_value) {
  return exponential2(min(log2_value, 300 * log2_10));
}

/// k / Kc. In a very cold cell k underflows and 1 / Kc overflows, so an Arrhenius k joins it as a logarithm.
template <class Lanes>
CHEMLANES_INLINE typename Lanes::Real reverse_from_logarithms(
    const Lanes& lanes, const KineticsTables& tables, int constant, const typename Lanes::Real& log2_ratio,
    const Temperature<typename Lanes::Real>& temperature) {
  if (constant < tables.forms.size)
    return lanes[tables.constants][constant] * inverse_equilibrium(log2_ratio);
  return exponential2(tables.exponentials[constant - tables.forms.size](temperature) + log2_ratio);
}

template <class Real>
struct ChannelSlopes {
  int channel, constant;
  Directions<Real> rates;
  Directions<double> orders;
  Real reverse_excess;  ///< d log(k_reverse / k_forward) / dT
};

/// Leaves a channel's derivatives by its form's inputs, the temperature and the total, in `arrays`.
/// per_constant() is its rate of progress divided by its rate constant; it is called only for a form.
template <class Lanes, class Arrays, class PerConstant>
CHEMLANES_INLINE void store_slopes(const Lanes& lanes, const Arrays& arrays, const KineticsTables& tables,
                                   const Gas<typename Lanes::Real>& gas,
                                   const ChannelSlopes<typename Lanes::Real>& slopes,
                                   const PerConstant& per_constant) {
  using Real = typename Lanes::Real;
  const auto& [forward, reverse] = slopes.rates;
  // The density times d(rate / density) / d log(density).
  Real by_density = mul_sub(slopes.orders.reverse - 1, reverse, (slopes.orders.forward - 1) * forward);
  Real weight = forward - reverse;
  if (slopes.constant < tables.forms.size) {
    weight = per_constant();
    const FormEntry& entry = tables.forms[slopes.constant];
    for (int input = entry.first_input; input < entry.last_input; ++input) {
      const Real partial = weight * lanes[tables.input_slopes][input];
      round_into(arrays[tables.input_partials][input], partial);
      by_density = mul_add(partial, lanes[tables.concentrations][tables.form_inputs[input]], by_density);
    }
  }
  Real by_temperature =
      mul_sub(reverse, slopes.reverse_excess, weight * lanes[tables.constant_slopes][slopes.constant]);
  if (tables.constant_pressure) {  // The density then falls as the temperature or the total rises.
    by_temperature = mul_sub(by_density, gas.temperature.inverse, by_temperature);
    round_into(arrays[tables.by_total][slopes.channel],
               by_density * (-gas.inverse_total * gas.inverse_density));
  }
  round_into(arrays[tables.by_temperature][slopes.channel], by_temperature * gas.inverse_density);
}

}  // namespace chemlanes::detail::kinetics
