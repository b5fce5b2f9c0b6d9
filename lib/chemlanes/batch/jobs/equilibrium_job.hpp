#pragma once

#include "chemlanes/batch/jobs/cell_visit.hpp"
#include "chemlanes/equilibrium/equilibrate.hpp"

namespace chemlanes::detail::batch {

/// Solver::equilibrate(). It writes the cells' own arrays.
struct EquilibriumJob {
  static constexpr const char* name = "equilibrium";
  static constexpr int pack_vectors = 1;

  equilibrium::EquilibriumTables tables;

  template <class Visit>
  void for_each_array(const Visit& /*visit*/) {}

  template <class Lanes, class Queue>
  CHEMLANES_INLINE void run(const Lanes& lanes, const Problem& problem, const CellData& data,
                            Queue& queue) const {
    using Real = typename Lanes::Real;
    constexpr double most_steps = 2000;  // A hard cell takes some 200.
    const reactor::ReactorTables& reactor = problem.reactor;
    // What the caller's energy has over the reactor's, for each kmol and kelvin.
    const double surplus = reactor::flow_work(reactor) - given_flow_work(data);
    CellVisit<Lanes, Queue> cells(lanes, problem, data, queue, Unevaluated::kept, ColdCells::skipped);
    while (cells.take()) {
      const Arrival<Real>& arrival = cells.arrival();
      const reactor::Energy<Real> mixture = reactor::mixture_energy<reactor::Also::capacity>(
          lanes, reactor, reactor::flow_work(reactor), arrival.temperature);
      if (!reactor.fixed_temperature) cells.fail_unless(is_finite(mixture.value) && mixture.second > 0.0);
      // Inside a jump of the fits, the temperature does not tell the energy.
      const Real energy =
          data.energy ? mul_sub(surplus, arrival.temperature * arrival.total, arrival.energy) : mixture.value;
      const equilibrium::Equilibrium<Real> end =
          equilibrium::equilibrate(lanes, reactor, tables, problem.columns, arrival, energy,
                                   cells.evaluated(), min(problem.max_steps, most_steps));
      cells.fail_unless(!end.unusable_fits);
      cells.fail_unless(end.found, status::too_many_steps);
      cells.fail_unless(is_positive(end.gas.pressure) && is_positive(end.gas.density));

      const auto masses = lanes[reactor.step.trial];
      const Real mass = lanes.sum(tables.species, [&](int k) CHEMLANES_BODY {
        return masses[k] = reactor.species[k].weight * lanes[reactor.step.state][k];
      });
      const Real basis = data.per_volume ? end.gas.density : Real(1.0), scale = basis / mass;
      lanes.for_each(tables.species, [&](int k) CHEMLANES_BODY { masses[k] = scale * masses[k]; });
      cells.write_species(data.new_composition, masses);
      cells.write(data.new_temperature, end.gas.temperature);
      cells.write(data.new_pressure, end.gas.pressure);
      cells.write(data.new_density, end.gas.density);
      cells.write(data.new_energy,
                  basis * gas_constant * mul_add(surplus, end.gas.temperature * end.gas.total, end.energy));
      cells.finish(0.0, end.steps);
    }
  }
};

}  // namespace chemlanes::detail::batch
