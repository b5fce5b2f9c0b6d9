#pragma once

#include "chemlanes/batch/jobs/cell_visit.hpp"

namespace chemlanes::detail::batch {

/// Solver::thermo().
struct ThermoJob {
  static constexpr const char* name = "thermo";
  static constexpr int pack_vectors = 2;

  Table<kinetics::AtomPotential> atom_potentials;  ///< Only the entropy needs them.
  Strided<double> temperature, pressure, density, enthalpy, internal_energy, cp, cv, mean_molecular_weight;
  Strided<double> entropy, sound_speed, species_enthalpies, species_cp, mole_fractions;

  template <class Visit>
  void for_each_array(const Visit& visit) {
    for (auto* array :
         {&temperature, &pressure, &density, &enthalpy, &internal_energy, &cp, &cv, &mean_molecular_weight,
          &entropy, &sound_speed, &species_enthalpies, &species_cp, &mole_fractions})
      visit(*array, Use::out);
  }

  template <class Lanes, class Queue>
  CHEMLANES_INLINE void run(const Lanes& lanes, const Problem& problem, const CellData& data,
                            Queue& queue) const {
    using Real = typename Lanes::Real;
    const reactor::ReactorTables& tables = problem.reactor;
    CellVisit<Lanes, Queue> cells(lanes, problem, data, queue, Unevaluated::kept);
    while (cells.take()) {
      const reactor::GasState<Real>& gas = cells.arrival();
      const reactor::Energy<Real> mixture =
          reactor::mixture_energy<reactor::Also::capacity>(lanes, tables, 0, gas.temperature);
      const Real isochoric_capacity = mixture.second - gas.total;
      cells.fail_unless(is_finite(mixture.value) && isochoric_capacity > 0.0);
      write_species_values(lanes, tables, cells);
      if (entropy) cells.write(entropy, mixture_entropy(lanes, tables, gas));
      cells.write(temperature, gas.temperature);
      cells.write(pressure, gas.pressure);
      cells.write(density, gas.density);
      cells.write(enthalpy, gas_constant * mixture.value);
      cells.write(internal_energy, gas_constant * mul_sub(gas.temperature, gas.total, mixture.value));
      cells.write(cp, gas_constant * mixture.second);
      cells.write(cv, gas_constant * isochoric_capacity);
      cells.write(mean_molecular_weight, 1.0 / gas.total);
      cells.write(sound_speed, reactor::frozen_sound_speed(gas, mixture.second / isochoric_capacity));
      cells.finish();
    }
  }

 private:
  template <class Lanes, class Queue>
  CHEMLANES_PHASE void write_species_values(const Lanes& lanes, const reactor::ReactorTables& tables,
                                            const CellVisit<Lanes, Queue>& cells) const {
    const auto first = lanes[tables.step.slope], second = lanes[tables.step.trial];
    if (species_enthalpies || species_cp) {
      const auto t = kinetics::expand_temperature(cells.arrival().temperature);
      lanes.for_each(tables.species.size, [&](int k) CHEMLANES_BODY {
        const auto thermo = kinetics::species_thermo(tables.kinetics.thermo, k, t);
        const double specific_gas_constant = gas_constant * tables.species[k].inverse_weight;
        first[k] = specific_gas_constant * thermo.enthalpy;
        second[k] = specific_gas_constant * thermo.capacity;
      });
      cells.write_species(species_enthalpies, first);
      cells.write_species(species_cp, second);
    }
    if (!mole_fractions) return;
    const auto mean_weight = 1.0 / cells.arrival().total;
    lanes.for_each(tables.species.size,
                   [&](int k) CHEMLANES_BODY { first[k] = mean_weight * lanes[tables.step.state][k]; });
    cells.write_species(mole_fractions, first);
  }

  /// In J/kg/K, with the entropy of mixing.
  template <class Lanes, class Real>
  CHEMLANES_PHASE Real mixture_entropy(const Lanes& lanes, const reactor::ReactorTables& tables,
                                       const reactor::GasState<Real>& gas) const {
    const auto amounts = lanes[tables.step.state];
    const kinetics::Temperature<Real> t = kinetics::expand_temperature(gas.temperature);
    return gas_constant * lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY {
      return amounts[k] * kinetics::partial_entropy(kinetics::species_thermo(tables.kinetics.thermo, k, t),
                                                    atom_potentials[k], t, gas.density * amounts[k]);
    });
  }
};

}  // namespace chemlanes::detail::batch
