#pragma once

#include "chemlanes/reactor/closed_reactor.hpp"

namespace chemlanes::detail::reactor {

/// Calls visit(i, j, value) once for each entry of the dense Jacobian that other codes use: of (dY/dt, dT/dt)
/// by (Y, T), at the workspace's state. It follows from the sparse one when the total is put back into each
/// species' column, and dT/dt = -sum(e_k dz_k/dt) / c is differentiated. Ends in a barrier.
template <class Lanes, class Visit>
CHEMLANES_INLINE void visit_state_jacobian(const Lanes& lanes, const ReactorTables& tables,
                                           const GasState<typename Lanes::Real>& gas, bool multipliers,
                                           const Visit& visit) {
  using Real = typename Lanes::Real;
  const kinetics::KineticsTables& kinetics = tables.kinetics;
  const int species = kinetics.species;
  const auto state = lanes[tables.step.state], slope = lanes[tables.step.slope];
  const auto energies = lanes[tables.step.trial], by_total = lanes[tables.step.stages];
  const auto matrix = lanes[tables.lu.matrix], capacities = lanes[kinetics.capacities];
  const ClosedReactor::Invariants<Real> invariants{kinetics.constant_pressure ? gas.pressure : gas.density};
  ClosedReactor::Equations<Lanes> equations(lanes, tables, invariants, {false, false, multipliers});
  equations.keep_all_digits();
  equations.assemble(0.0, state, 0.0, slope);

  const kinetics::Temperature<Real> t = kinetics::expand_temperature(state[kinetics.temperature_index()]);
  const double work = flow_work(tables);
  const auto sum = [&](const auto& term) CHEMLANES_BODY { return lanes.sum(species, term); };
  const Real capacity_slope = sum([&](int k) CHEMLANES_BODY {
    const kinetics::SpeciesThermo<Real> thermo = kinetics::species_thermo(kinetics.thermo, k, t);
    energies[k] = mul_sub(work, t.value, thermo.enthalpy);
    by_total[k] = 0.0;
    return state[k] * thermo.capacity_slope;
  });
  const Real capacity = sum([&](int k) CHEMLANES_BODY { return state[k] * (capacities[k] - work); });
  const Real scale = -energy_row_scale(tables, capacity);
  const Real heating = scale * sum([&](int k) CHEMLANES_BODY { return energies[k] * slope[k]; });
  const Real capacity_change = sum([&](int k) CHEMLANES_BODY { return (capacities[k] - work) * slope[k]; });

  const Table<int> starts = tables.column_starts;
  const int first = starts[kinetics.total_index()];
  lanes.for_each(starts[kinetics.total_index() + 1] - first, [&](int i) CHEMLANES_BODY {
    const linear::IndexPair entry = tables.column_entries[first + i];
    by_total[entry.first] = -matrix[entry.second];
  });
  lanes.sync();

  lanes.for_each(species + 1, [&](int j) CHEMLANES_BODY {
    const bool is_species = j < species;
    const int column = is_species ? j : kinetics.temperature_index();
    const double per_unknown = is_species ? tables.species[j].inverse_weight : 1;
    Real heat =
        is_species ? heating * (capacities[j] - work) : mul_add(heating, capacity_slope, capacity_change);
    int next = starts[column];
    for (int k = 0; k < species; ++k) {
      Real value = is_species ? by_total[k] : Real(0.0);
      if (next < starts[column + 1] && tables.column_entries[next].first == k)
        value = value - matrix[tables.column_entries[next++].second];
      heat = mul_add(energies[k], value, heat);
      visit(k, j, (tables.species[k].weight * per_unknown) * value);
    }
    visit(species, j, per_unknown * scale * heat);
  });
  lanes.sync();
}

}  // namespace chemlanes::detail::reactor
