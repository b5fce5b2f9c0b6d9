#pragma once

#include <type_traits>

#include "chemlanes/kinetics/forms/rate_forms.hpp"
#include "chemlanes/kinetics/tables.hpp"

// All that the rates of progress are products of. With Derivatives, each function also leaves its
// derivatives.
namespace chemlanes::detail::kinetics {

template <bool Derivatives, class Lanes>
CHEMLANES_PHASE void evaluate_species(const Lanes& lanes, const KineticsTables& tables,
                                      typename Lanes::Vector state, const Gas<typename Lanes::Real>& gas) {
  using Real = typename Lanes::Real;
  const auto concentrations = lanes[tables.concentrations], enthalpies = lanes[tables.enthalpies];
  const auto affinities = lanes[tables.affinities];
  const ThermoTables fits = tables.thermo;
  const Temperature<Real> t = gas.temperature;
  lanes.for_each(tables.species, [&](int k) CHEMLANES_BODY {
    concentrations[k] = gas.density * state[k];
    with_species_thermo(fits, k, t, [&](const SpeciesThermo<Real>& thermo) CHEMLANES_BODY {
      enthalpies[k] = thermo.continuous_enthalpy;
      if constexpr (Derivatives) lanes[tables.capacities][k] = thermo.capacity;
      affinities[k] = thermo.affinity;
      if constexpr (Derivatives) lanes[tables.affinity_slopes][k] = affinity_slope(thermo, t);
    });
  });
}

/// In a loop of their own, a CPU overlaps the long chains of operations of several species. The factors of a
/// cell at an extreme temperature may be anything.
template <class Lanes>
CHEMLANES_PHASE void evaluate_equilibrium_factors(const Lanes& lanes, const KineticsTables& tables,
                                                  Digits digits) {
  const auto factors = lanes[tables.equilibrium_factors], inverse_factors = lanes[tables.inverse_factors];
  const auto affinities = lanes[tables.affinities];
  const Table<int> species = tables.balanced_species;
  lanes.for_each(species.size, [&](int i) CHEMLANES_BODY {
    const int k = species[i];
    const auto factor = bounded_exponential2(affinities[k], digits);
    factors[k] = factor;
    inverse_factors[k] = 1.0 / factor;
  });
}

template <bool Derivatives, class Lanes>
CHEMLANES_PHASE void evaluate_exponentials(const Lanes& lanes, const KineticsTables& tables,
                                           const Gas<typename Lanes::Real>& gas) {
  const auto constants = lanes[tables.constants] + tables.forms.size;
  const auto slopes = lanes[tables.constant_slopes] + tables.forms.size;
  const Table<LogArrhenius> exponentials = tables.exponentials;
  const auto t = gas.temperature;
  const Digits digits = digits_for<Lanes>(gas);
  const bool may_overflow = any_of(tables.exponent_bound(t) > 1000.0 || t.value < 1.0);
  lanes.for_each(exponentials.size, [&](int i) CHEMLANES_BODY {
    const LogArrhenius& exponent = exponentials[i];
    constants[i] =
        may_overflow ? exponential2(exponent(t), digits) : bounded_exponential2(exponent(t), digits);
    if constexpr (Derivatives)
      slopes[i] = mul_add(-ln_2 * exponent.by_inverse, t.inverse, exponent.by_log2) * t.inverse;
  });
}

/// Ends in a barrier.
template <class Lanes>
CHEMLANES_PHASE void evaluate_colliders(const Lanes& lanes, const KineticsTables& tables,
                                        typename Lanes::Vector state, const typename Lanes::Real& density) {
  using Real = typename Lanes::Real;
  linear::multiply(lanes, tables.colliders, state, [&](int collider, const Real& amount) CHEMLANES_BODY {
    const Real concentration = density * amount;
    lanes[tables.concentrations][tables.species + collider] = concentration;
    if (collider < tables.form_colliders) {
      lanes[tables.log2_colliders][collider] =
          select(concentration > tiny, logarithm2(concentration), log2_of_zero);
    }
  });
}

/// What a form may ask of a cell. A Dual's variables are the temperature and the concentration `varied`.
template <class Lanes, bool Derivatives>
struct FormCell {
  using Real = typename Lanes::Real;
  using Number = std::conditional_t<Derivatives, Dual<Real>, Real>;

  const unsigned char* parameters;
  ThermoTables thermo;
  typename Lanes::Vector concentrations;
  int varied;
  Digits digits;

  CHEMLANES_INLINE FormCell(const Lanes& lanes, const KineticsTables& tables, int varied_concentration,
                            Digits wanted)
      : parameters(tables.form_parameters.data),
        thermo(tables.thermo),
        concentrations(lanes[tables.concentrations]),
        varied(varied_concentration),
        digits(wanted) {}

  template <class T>
  CHEMLANES_INLINE Table<T> operator[](Slice<T> slice) const {
    return {reinterpret_cast<const T*>(parameters + slice.offset), slice.size};
  }

  [[nodiscard]] CHEMLANES_INLINE Number concentration(int k) const {
    return number(concentrations[k], 0.0, k == varied ? 1.0 : 0.0);
  }

  [[nodiscard]] CHEMLANES_INLINE Number enthalpy(int k, const Temperature<Number>& t) const {
    if constexpr (Derivatives) {
      const auto fit =
          species_thermo(thermo, k, Temperature<Real>{t.value.value, t.inverse.value, t.log2.value});
      return t.value.chain(fit.enthalpy, fit.capacity);
    } else {
      return species_thermo(thermo, k, t).enthalpy;
    }
  }

  /// What a rate form reads, with concentration k as its collider.
  [[nodiscard]] CHEMLANES_INLINE Conditions<Number> conditions(const Temperature<Real>& t, int k,
                                                               const Real& log2_collider) const {
    const Real log2_slope = k == varied ? log2_e / max(concentrations[k], tiny) : Real(0.0);
    return {{number(t.value, 1.0, 0.0), number(t.inverse, -t.inverse * t.inverse, 0.0),
             number(t.log2, log2_e * t.inverse, 0.0)},
            concentration(k),
            number(log2_collider, 0.0, log2_slope)};
  }

 private:
  static CHEMLANES_INLINE Number number(const Real& value, [[maybe_unused]] const Real& by_temperature,
                                        [[maybe_unused]] const Real& by_concentration) {
    if constexpr (Derivatives) {
      return Number(value, by_temperature, by_concentration);
    } else {
      return value;
    }
  }
};

/// Ends in a barrier.
template <bool Derivatives, class Lanes>
CHEMLANES_PHASE void evaluate_forms(const Lanes& lanes, const KineticsTables& tables,
                                    const Gas<typename Lanes::Real>& gas) {
  const auto constants = lanes[tables.constants];
  lanes.for_each(tables.forms.size, [&](int i) CHEMLANES_BODY {
    const FormEntry entry = tables.forms[i];
    const auto rate_by = [&](int varied) CHEMLANES_BODY {
      const FormCell<Lanes, Derivatives> cell(lanes, tables, varied, digits_for<Lanes>(gas));
      const auto at = cell.conditions(gas.temperature, tables.species + entry.collider,
                                      lanes[tables.log2_colliders][entry.collider]);
      return RateForms::rate(entry.handle, at, cell);
    };
    if constexpr (Derivatives) {
      for (int input = entry.first_input; input < entry.last_input; ++input) {
        const auto rate = rate_by(tables.form_inputs[input]);
        constants[i] = rate.value;
        lanes[tables.constant_slopes][i] = rate.by_first;
        lanes[tables.input_slopes][input] = rate.by_second;
      }
    } else {
      constants[i] = rate_by(-1);
    }
  });
  lanes.sync();
}

/// Ends in a barrier.
template <bool Derivatives, class Lanes>
CHEMLANES_INLINE void evaluate_constants(const Lanes& lanes, const KineticsTables& tables,
                                         typename Lanes::Vector state, const Gas<typename Lanes::Real>& gas) {
  evaluate_species<Derivatives>(lanes, tables, state, gas);
  evaluate_exponentials<Derivatives>(lanes, tables, gas);
  evaluate_colliders(lanes, tables, state, gas.density);
  evaluate_equilibrium_factors(lanes, tables, digits_for<Lanes>(gas));
  evaluate_forms<Derivatives>(lanes, tables, gas);
}

}  // namespace chemlanes::detail::kinetics
