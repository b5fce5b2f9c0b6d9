#pragma once

#include "chemlanes/lanes/math.hpp"
#include "chemlanes/lanes/workspace.hpp"

namespace chemlanes::detail::kinetics {

/// A temperature with the functions of it that the fits are made of.
template <class Number>
struct Temperature {
  Number value, inverse, log2;
};

template <class Real>
CHEMLANES_INLINE Temperature<Real> expand_temperature(const Real& value) {
  const Real positive = select(value > 0.0, value, not_a_number);
  return {positive, reciprocal(positive), logarithm2(positive)};
}

/// One range of a species' fit. Every model is a special case of NASA9, whose terms in 1/T^2 and 1/T of the
/// heat capacity, and what follows from them, stand apart.
struct alignas(16) ThermoRange {
  double top;                ///< The range holds up to and including this temperature.
  double offset;             ///< Added to the enthalpy, it removes the jumps between ranges.
  double enthalpy[6];        ///< The coefficients of 1, T, ..., T^5.
  double affinity[7];        ///< The coefficients of 1, T, ..., T^4, log2(T), 1/T.
  double capacity[5];        ///< The coefficients of 1, T, ..., T^4.
  double nasa9_capacity[2];  ///< The coefficients of 1/T^2, 1/T.
};

struct ThermoTables {
  Table<ThermoRange> ranges;
  int ranges_per_species = 1;
  bool has_nasa9_terms = false;
};

/// A caller takes what it needs of these, and the compiler drops the rest.
template <class Real>
struct SpeciesThermo {
  Real enthalpy;             ///< h / R by the published fits, in K.
  Real continuous_enthalpy;  ///< The same without the jumps between ranges.
  Real capacity;             ///< cp / R
  Real capacity_slope;       ///< d(cp / R) / dT
  /// log2 of the species' factor in an equilibrium constant, exp(-g / RT) p_ref / RT, less a potential for
  /// each of its atoms, which cancels in a reaction.
  Real affinity;
};

/// The slope of the affinity by temperature, in natural logarithms.
template <class Real>
CHEMLANES_INLINE Real affinity_slope(const SpeciesThermo<Real>& thermo, const Temperature<Real>& t) {
  return mul_add(thermo.enthalpy, t.inverse, -1.0) * t.inverse;
}

/// The potentials of a species' atoms, which its affinity lacks.
struct AtomPotential {
  double constant, by_inverse;  ///< The coefficients of 1 and 1/T.
};

/// A species' entropy over R, in a mixture that has this concentration of it. It is finite at zero too.
template <class Real>
CHEMLANES_INLINE Real partial_entropy(const SpeciesThermo<Real>& thermo, const AtomPotential& atoms,
                                      const Temperature<Real>& t, const Real& concentration) {
  const Real whole_affinity = thermo.affinity + mul_add(atoms.by_inverse, t.inverse, atoms.constant);
  return mul_add(thermo.enthalpy, t.inverse, ln_2 * (whole_affinity - logarithm2(concentration)));
}

template <int Terms, class Real>
CHEMLANES_INLINE Real polynomial(const double* coefficients, const Real& x) {
  Real value = coefficients[Terms - 1];
  CHEMLANES_UNROLL
  for (int i = 2; i <= Terms; ++i) value = mul_add(value, x, coefficients[Terms - i]);
  return value;
}

template <class Real>
CHEMLANES_INLINE SpeciesThermo<Real> evaluate_range(const ThermoRange& fit, bool nasa9,
                                                    const Temperature<Real>& t) {
  Real enthalpy = polynomial<6>(fit.enthalpy, t.value);
  Real capacity = polynomial<5>(fit.capacity, t.value);
  const double* c = fit.capacity;
  Real slope = mul_add(mul_add(mul_add(4 * c[4], t.value, 3 * c[3]), t.value, 2 * c[2]), t.value, c[1]);
  Real affinity = mul_add(fit.affinity[6], t.inverse,
                          mul_add(fit.affinity[5], t.log2, polynomial<5>(fit.affinity, t.value)));
  if (nasa9) {
    const double a0 = fit.nasa9_capacity[0], a1 = fit.nasa9_capacity[1];
    enthalpy = enthalpy + (a1 * ln_2) * t.log2 - a0 * t.inverse;
    capacity = capacity + (a0 * t.inverse + a1) * t.inverse;
    slope = slope - (2 * a0 * t.inverse + a1) * t.inverse * t.inverse;
    affinity = affinity + ((0.5 * a0 * log2_e) * t.inverse - a1 * (t.log2 + log2_e)) * t.inverse;
  }
  return {enthalpy, enthalpy + fit.offset, capacity, slope, affinity};
}

/// Returns use(the species' thermo). A pack has a copy of that code for the fits of most mechanisms, whose
/// values then stay in registers.
template <class Real, class Use>
CHEMLANES_INLINE auto with_species_thermo(const ThermoTables& tables, int species, const Temperature<Real>& t,
                                          const Use& use) {
  const ThermoRange* range = &tables.ranges[species * tables.ranges_per_species];
  if constexpr (slot_count<Real> == 1) {
    // Without a branch, a GPU thread has the loads of several species in flight.
    for (int i = 1; i < tables.ranges_per_species; ++i) range += all_of(t.value > range->top) ? 1 : 0;
    return use(evaluate_range(*in_table(range), tables.has_nasa9_terms, t));
  } else {
    const auto choose = [&](const double top, const SpeciesThermo<Real>& colder,
                            const SpeciesThermo<Real>& hotter) CHEMLANES_BODY {
      const auto above = t.value > top;
      return SpeciesThermo<Real>{select(above, hotter.enthalpy, colder.enthalpy),
                                 select(above, hotter.continuous_enthalpy, colder.continuous_enthalpy),
                                 select(above, hotter.capacity, colder.capacity),
                                 select(above, hotter.capacity_slope, colder.capacity_slope),
                                 select(above, hotter.affinity, colder.affinity)};
    };
    if (tables.ranges_per_species == 2 && !tables.has_nasa9_terms) {
      const auto above = t.value > range->top;
      const bool any_above = any_of(above);
      if (!any_above || all_of(above)) return use(evaluate_range(range[any_above ? 1 : 0], false, t));
      return use(choose(range->top, evaluate_range(range[0], false, t), evaluate_range(range[1], false, t)));
    }
    while (all_of(t.value > range->top)) ++range;
    SpeciesThermo<Real> result = evaluate_range(*range, tables.has_nasa9_terms, t);
    for (; any_of(t.value > range->top); ++range)
      result = choose(range->top, result, evaluate_range(range[1], tables.has_nasa9_terms, t));
    return use(result);
  }
}

template <class Real>
CHEMLANES_INLINE SpeciesThermo<Real> species_thermo(const ThermoTables& tables, int species,
                                                    const Temperature<Real>& t) {
  return with_species_thermo(tables, species, t,
                             [](const SpeciesThermo<Real>& thermo) CHEMLANES_BODY { return thermo; });
}

}  // namespace chemlanes::detail::kinetics
