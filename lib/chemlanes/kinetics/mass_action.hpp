#pragma once

#include "chemlanes/kinetics/channel.hpp"

namespace chemlanes::detail {

/// The rates of mass-action channels. They are sorted by shape, so a CPU predicts the branches here, and the
/// lanes of a warp agree on them.
template <class Lanes>
class MassActionRates {
 public:
  using Real = typename Lanes::Real;
  using Vector = typename Lanes::Vector;

  CHEMLANES_INLINE MassActionRates(const Lanes& lanes, const KineticsTables& tables, const Gas<Real>& gas)
      : lanes_(lanes),
        tables_(tables),
        gas_(gas),
        channels_(tables.mass_action),
        concentrations_(lanes[tables.concentrations]),
        constants_(lanes[tables.constants]),
        factors_(lanes[tables.equilibrium_factors]),
        inverse_factors_(lanes[tables.inverse_factors]),
        any_extreme_(any_of(is_extreme())),
        multiplied_(gas.multiplied) {}

  template <bool Derivatives>
  [[nodiscard]] CHEMLANES_INLINE Directions<Real> evaluate(int index) const {
    const MassAction& channel = channels_[index];
    const Real forward_constant = multiplied(index, channel.factor * constants_[channel.constant]);
    const Real reactants = product(concentrations_, channel.reactants, channel.reactant_count);
    const Real forward = forward_constant * reactants;
    if (channel.reverse == Reverse::none) {
      if constexpr (Derivatives) {
        store_partials(channel.first_partial, forward_constant, channel.reactants, channel.reactant_count);
        store_slopes(lanes_, tables_, gas_, {index, channel.constant, {forward, 0.0}, orders(channel), 0.0},
                     [&]() CHEMLANES_BODY { return multiplied(index, channel.factor * reactants); });
      }
      return {forward, 0.0};
    }
    const Real reverse_constant = reverse_constant_of(channel, index, forward_constant);
    const Real products = product(concentrations_, channel.products, channel.product_count);
    const Directions<Real> rates{forward, reverse_constant * products};
    if constexpr (Derivatives) {
      store_partials(channel.first_partial, forward_constant, channel.reactants, channel.reactant_count);
      store_partials(channel.first_partial + channel.reactant_count, reverse_constant, channel.products,
                     channel.product_count);
      store_slopes(
          lanes_, tables_, gas_, {index, channel.constant, rates, orders(channel), reverse_excess(channel)},
          [&]() CHEMLANES_BODY {
            return multiplied(index, channel.factor * mul_sub(ratio_for_form(channel), products, reactants));
          });
    }
    return rates;
  }

 private:
  [[nodiscard]] CHEMLANES_INLINE Real multiplied(int index, const Real& value) const {
    return __builtin_expect(multiplied_, 0) ? value * lanes_[tables_.multipliers][index] : value;
  }

  [[nodiscard]] CHEMLANES_INLINE MaskOf<Real> is_extreme() const {
    return gas_.temperature.value < tables_.coldest_product ||
           gas_.temperature.value > tables_.hottest_product;
  }

  static CHEMLANES_INLINE Directions<double> orders(const MassAction& channel) {
    return {static_cast<double>(channel.reactant_count), static_cast<double>(channel.product_count)};
  }

  static CHEMLANES_INLINE Real product(Vector values, const int* side, int count) {
    Real result = values[side[0]];
    if (count > 1) result = result * values[side[1]];
    if (count > 2) result = result * values[side[2]];
    return result;
  }

  static CHEMLANES_INLINE Real sum(Vector values, const int* side, int count) {
    Real result = values[side[0]];
    if (count > 1) result = result + values[side[1]];
    if (count > 2) result = result + values[side[2]];
    return result;
  }

  static CHEMLANES_INLINE Real loss(Vector values, const MassAction& channel) {
    return sum(values, channel.reactants, channel.reactant_count) -
           sum(values, channel.products, channel.product_count);
  }

  /// 1 / Kc, which needs no exponential of its own.
  [[nodiscard]] CHEMLANES_INLINE Real ratio(const MassAction& channel) const {
    return product(factors_, channel.reactants, channel.reactant_count) *
           product(inverse_factors_, channel.products, channel.product_count);
  }

  [[nodiscard]] CHEMLANES_INLINE Real ratio_for_form(const MassAction& channel) const {
    if (!any_extreme_) return ratio(channel);
    return select(is_extreme(), inverse_equilibrium(loss(lanes_[tables_.affinities], channel)),
                  ratio(channel));
  }

  [[nodiscard]] CHEMLANES_INLINE Real reverse_constant_of(const MassAction& channel, int index,
                                                          const Real& forward) const {
    if (channel.reverse == Reverse::by_constant) {
      const Real constant = channel.reverse_factor * constants_[channel.reverse_constant];
      return multiplied_ ? constant * lanes_[tables_.reverse_multipliers][index] : constant;
    }
    const Real usual = forward * ratio(channel);
    if (__builtin_expect(!any_extreme_, 1)) return usual;
    const Real log2_ratio = loss(lanes_[tables_.affinities], channel);
    const Real extreme =
        reverse_from_logarithms(lanes_, tables_, channel.constant, log2_ratio, gas_.temperature);
    return select(is_extreme(), multiplied(index, channel.factor * extreme), usual);
  }

  [[nodiscard]] CHEMLANES_INLINE Real reverse_excess(const MassAction& channel) const {
    if (channel.reverse == Reverse::by_equilibrium) return loss(lanes_[tables_.affinity_slopes], channel);
    const Vector slopes = lanes_[tables_.constant_slopes];
    return slopes[channel.reverse_constant] - slopes[channel.constant];
  }

  CHEMLANES_INLINE void store_partials(int first, const Real& constant, const int* side, int count) const {
    const Vector partials = lanes_[tables_.partials] + first;
    if (count == 1) {
      partials[0] = constant;
      return;
    }
    const Real a = concentrations_[side[0]], b = concentrations_[side[1]];
    const Real rest = count == 2 ? constant : constant * concentrations_[side[2]];
    partials[0] = rest * b;
    partials[1] = rest * a;
    if (count == 3) partials[2] = constant * a * b;
  }

  const Lanes& lanes_;
  const KineticsTables& tables_;
  const Gas<Real>& gas_;
  Table<MassAction> channels_;
  Vector concentrations_, constants_, factors_, inverse_factors_;
  bool any_extreme_, multiplied_;
};

}  // namespace chemlanes::detail
