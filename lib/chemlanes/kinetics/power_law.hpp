#pragma once

#include "chemlanes/kinetics/channel.hpp"

namespace chemlanes::detail::kinetics {

template <class Real>
struct PowerValue {
  Real value, slope;
};

/// C^order, which is 0 where C is. An order under 1 has an infinite slope there, or a jump, which no
/// integrator can cross. So with Gas::integrating, C^order ends in a straight line below one molecule in a
/// kg, and a stage's negative C gives a negative value, which pulls it back.
template <class Real>
CHEMLANES_INLINE PowerValue<Real> raise(const Real& concentration, double order, const Gas<Real>& gas) {
  if (order == 1) return {concentration, 1.0};
  const bool has_line = order < 1 && gas.integrating;
  const Real size = has_line ? abs(concentration) : concentration;
  const Real floor = has_line ? one_molecule * gas.density : Real(tiny);
  const auto curved = size > floor;
  const Real secant = exponential2((order - 1) * logarithm2(select(curved, size, floor)));
  const Real line = has_line ? secant : Real(0.0);
  return {select(curved, secant, line) * concentration, select(curved, order * secant, line)};
}

/// The product of one side's powers. With Derivatives, also leaves the partials of `constant` times that
/// product.
template <bool Derivatives, class Lanes>
CHEMLANES_INLINE typename Lanes::Real multiply_powers(const Lanes& lanes, const KineticsTables& tables,
                                                      const Gas<typename Lanes::Real>& gas,
                                                      const PowerLaw& channel, bool forward,
                                                      const typename Lanes::Real& constant) {
  using Real = typename Lanes::Real;
  const int first = forward ? channel.first_power : channel.first_reverse_power;
  const int last = forward ? channel.first_reverse_power : channel.last_power;
  const auto partials = lanes[tables.partials] + channel.first_partial;
  const auto values = partials + (channel.last_power - channel.first_power);
  Real product = 1.0;
  for (int i = first; i < last; ++i) {
    const Power& power = tables.powers[i];
    const PowerValue<Real> factor =
        raise(lanes[tables.concentrations][power.concentration], power.order, gas);
    if constexpr (Derivatives) {
      partials[i - channel.first_power] = product * factor.slope;
      values[i - channel.first_power] = factor.value;
    }
    product = product * factor.value;
  }
  if constexpr (Derivatives) {
    Real later = constant;
    for (int i = last - 1 - channel.first_power; i >= first - channel.first_power; --i) {
      partials[i] = partials[i] * later;
      later = later * values[i];
    }
  }
  return product;
}

template <bool Derivatives, class Lanes>
CHEMLANES_PHASE Directions<typename Lanes::Real> evaluate_power_law(const Lanes& lanes,
                                                                    const KineticsTables& tables,
                                                                    const Gas<typename Lanes::Real>& gas,
                                                                    int index) {
  using Real = typename Lanes::Real;
  const PowerLaw& channel = tables.power_laws[index];
  const int number = tables.mass_action.size + index;
  const Real factor =
      gas.multiplied ? channel.factor * lanes[tables.multipliers][number] : Real(channel.factor);
  const Real forward_constant = factor * lanes[tables.constants][channel.constant];
  const Real reactants = multiply_powers<Derivatives>(lanes, tables, gas, channel, true, forward_constant);
  Directions<Real> rates{forward_constant * reactants, 0.0};
  Real products = 0.0, log2_ratio = 0.0, reverse_excess = 0.0;
  if (channel.reversible) {
    for (int i = channel.first_change; i < channel.last_change; ++i) {
      const linear::MatrixEntry change = tables.changes[i];
      log2_ratio = mul_sub(change.weight, lanes[tables.affinities][change.index], log2_ratio);
      if constexpr (Derivatives) {
        reverse_excess = mul_sub(change.weight, lanes[tables.affinity_slopes][change.index], reverse_excess);
      }
    }
    const Real reverse_constant =
        factor * reverse_from_logarithms(lanes, tables, channel.constant, log2_ratio, gas.temperature);
    products = multiply_powers<Derivatives>(lanes, tables, gas, channel, false, reverse_constant);
    rates.reverse = reverse_constant * products;
  }
  if constexpr (Derivatives) {
    const ChannelSlopes<Real> slopes{
        number, channel.constant, rates, {channel.forward_order, channel.reverse_order}, reverse_excess};
    store_slopes(lanes, lanes, tables, gas, slopes, [&]() CHEMLANES_BODY {
      return factor * mul_sub(inverse_equilibrium(log2_ratio), products, reactants);
    });
  }
  return rates;
}

/// Rounds a power law's derivatives into their twins. Such channels are too rare to be compiled twice.
template <class Lanes>
CHEMLANES_APART void copy_derivatives(const Lanes lanes, Offset twins, const KineticsTables& tables,
                                      int index) {
  const auto copy = [&](Offset array, int first, int last) CHEMLANES_BODY {
    CHEMLANES_KEEP_LOOP
    for (int i = first; i < last; ++i) round_into(FloatTwins<Lanes>{lanes, twins}[array][i], lanes[array][i]);
  };
  const PowerLaw& channel = tables.power_laws[index];
  const int number = tables.mass_action.size + index;
  copy(tables.partials, channel.first_partial,
       channel.first_partial + channel.last_power - channel.first_power);
  copy(tables.by_temperature, number, number + 1);
  if (tables.constant_pressure) copy(tables.by_total, number, number + 1);
  if (channel.constant < tables.forms.size)
    copy(tables.input_partials, tables.forms[channel.constant].first_input,
         tables.forms[channel.constant].last_input);
}

}  // namespace chemlanes::detail::kinetics
