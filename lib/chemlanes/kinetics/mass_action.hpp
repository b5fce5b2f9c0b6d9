#pragma once

#include <type_traits>

#include "chemlanes/kinetics/channel.hpp"
#include "chemlanes/kinetics/side_values.hpp"

namespace chemlanes::detail::kinetics {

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
    return evaluate<Derivatives>(index, lanes_);
  }

  /// The derivatives go to `arrays`: the lanes, or their FloatTwins.
  template <bool Derivatives, class Arrays>
  [[nodiscard]] CHEMLANES_INLINE Directions<Real> evaluate(int index, const Arrays& arrays) const {
    // A team copies the entry, which it then reads in a few wide loads.
    const std::conditional_t<Lanes::parallel, MassAction, const MassAction&> channel = channels_[index];
    return evaluate<Derivatives>(channel, index, arrays);
  }

  /// Calls visit(rates) with evaluate()'s result. Most channels are A + B <=> C + D, for which a CPU has a
  /// copy of the code without branches, whose values stay in registers.
  template <bool Derivatives, class Arrays, class Visit>
  CHEMLANES_INLINE void visit(int index, const Arrays& arrays, const Visit& visit) const {
    if constexpr (!Lanes::parallel) {
      const MassAction& channel = channels_[index];
      if (is_exchange(channel) && !any_extreme_ && !multiplied_) {
        MassAction exchange = channel;
        exchange.reverse = Reverse::by_equilibrium;
        exchange.reactant_count = exchange.product_count = 2;
        exchange.colliders = 0;
        return visit(evaluate<Derivatives>(exchange, index, arrays));
      }
    }
    visit(evaluate<Derivatives>(index, arrays));
  }

 private:
  template <bool Derivatives, class Arrays>
  [[nodiscard]] CHEMLANES_INLINE Directions<Real> evaluate(const MassAction& channel, int index,
                                                           const Arrays& arrays) const {
    const bool balances = channel.reverse == Reverse::by_equilibrium;
    const Loaded<Lanes> constant = constants_[channel.constant];
    const SideValues<Lanes> reactants(concentrations_, channel.reactants, channel.reactant_count);
    const SideValues<Lanes> products(concentrations_, channel.products, channel.product_count);
    const SideValues<Lanes> factors(factors_, channel.reactants,
                                    balances ? channel.reactant_count - channel.colliders : 0);
    const SideValues<Lanes> inverse_factors(inverse_factors_, channel.products,
                                            balances ? channel.product_count - channel.colliders : 0);
    issue_loads();
    // 1 / Kc needs no exponential of its own.
    const auto ratio = [&]() CHEMLANES_BODY { return factors.product() * inverse_factors.product(); };

    const Real forward_constant = multiplied(index, channel.factor * *constant);
    const Real of_reactants = reactants.product();
    const Real forward = forward_constant * of_reactants;
    if constexpr (Derivatives)
      store_partials(arrays[tables_.partials] + channel.first_partial, forward_constant, reactants);
    if (channel.reverse == Reverse::none) {
      if constexpr (Derivatives) {
        store_slopes(lanes_, arrays, tables_, gas_,
                     {index, channel.constant, {forward, 0.0}, orders(channel), 0.0},
                     [&]() CHEMLANES_BODY { return multiplied(index, channel.factor * of_reactants); });
      }
      return {forward, 0.0};
    }
    const Real reverse_constant = reverse_constant_of(channel, index, forward_constant, ratio);
    const Real of_products = products.product();
    const Directions<Real> rates{forward, reverse_constant * of_products};
    if constexpr (Derivatives) {
      store_partials(arrays[tables_.partials] + (channel.first_partial + channel.reactant_count),
                     reverse_constant, products);
      store_slopes(
          lanes_, arrays, tables_, gas_,
          {index, channel.constant, rates, orders(channel), reverse_excess(channel)}, [&]() CHEMLANES_BODY {
            return multiplied(
                index, channel.factor * mul_sub(ratio_for_form(channel, ratio()), of_products, of_reactants));
          });
    }
    return rates;
  }

  [[nodiscard]] CHEMLANES_INLINE Real multiplied(int index, const Real& value) const {
    return __builtin_expect(multiplied_, 0) ? value * lanes_[tables_.multipliers][index] : value;
  }

  [[nodiscard]] CHEMLANES_INLINE MaskOf<Real> is_extreme() const {
    return tables_.is_extreme(gas_.temperature.value);
  }

  static CHEMLANES_INLINE bool is_exchange(const MassAction& channel) {
    return channel.reverse == Reverse::by_equilibrium && channel.reactant_count == 2 &&
           channel.product_count == 2 && channel.colliders == 0;
  }

  static CHEMLANES_INLINE Directions<double> orders(const MassAction& channel) {
    return {static_cast<double>(channel.reactant_count), static_cast<double>(channel.product_count)};
  }

  static CHEMLANES_INLINE Real loss(Vector values, const MassAction& channel) {
    const SideValues<Lanes> reactants(values, channel.reactants, channel.reactant_count - channel.colliders);
    const SideValues<Lanes> products(values, channel.products, channel.product_count - channel.colliders);
    issue_loads();
    return reactants.sum() - products.sum();
  }

  [[nodiscard]] CHEMLANES_INLINE Real ratio_for_form(const MassAction& channel, const Real& ratio) const {
    if (!any_extreme_) return ratio;
    return select(is_extreme(), inverse_equilibrium(loss(lanes_[tables_.affinities], channel)), ratio);
  }

  template <class Ratio>
  [[nodiscard]] CHEMLANES_INLINE Real reverse_constant_of(const MassAction& channel, int index,
                                                          const Real& forward, const Ratio& ratio) const {
    if (channel.reverse == Reverse::by_constant) {
      const Real constant = channel.reverse_factor * constants_[channel.reverse_constant];
      return multiplied_ ? constant * lanes_[tables_.reverse_multipliers][index] : constant;
    }
    const Real usual = forward * ratio();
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

  template <class Partials>
  static CHEMLANES_INLINE void store_partials(Partials partials, const Real& constant,
                                              const SideValues<Lanes>& side) {
    const int count = side.count();
    if (count == 1) {
      round_into(partials[0], constant);
      return;
    }
    const Real &a = side[0], &b = side[1];
    const Real rest = count == 2 ? constant : constant * side[2];
    round_into(partials[0], rest * b);
    round_into(partials[1], rest * a);
    if (count == 3) round_into(partials[2], constant * a * b);
  }

  const Lanes& lanes_;
  const KineticsTables& tables_;
  const Gas<Real>& gas_;
  Table<MassAction> channels_;
  Vector concentrations_, constants_, factors_, inverse_factors_;
  bool any_extreme_, multiplied_;
};

}  // namespace chemlanes::detail::kinetics
