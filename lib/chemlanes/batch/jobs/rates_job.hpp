#pragma once

#include "chemlanes/batch/jobs/cell_visit.hpp"
#include "chemlanes/reactor/state_jacobian.hpp"

namespace chemlanes::detail::batch {

/// Solver::rates(). The heat release rate and the chemical time go to the cells' own arrays.
struct RatesJob {
  static constexpr const char* name = "rates";
  static constexpr int pack_vectors = 2;

  Strided<double> production_rates, jacobian, forward_rates, reverse_rates;

  template <class Visit>
  void for_each_array(const Visit& visit) {
    for (auto* array : {&production_rates, &jacobian, &forward_rates, &reverse_rates})
      visit(*array, Use::out);
  }

  template <class Lanes, class Queue>
  CHEMLANES_INLINE void run(const Lanes& lanes, const Problem& problem, const CellData& data,
                            Queue& queue) const {
    using Real = typename Lanes::Real;
    const reactor::ReactorTables& tables = problem.reactor;
    const kinetics::KineticsTables& kinetics = tables.kinetics;
    CellVisit<Lanes, Queue> cells(lanes, problem, data, queue, Unevaluated::zeroed, ColdCells::skipped);
    while (cells.take()) {
      const Arrival<Real>& arrival = cells.arrival();
      const kinetics::Gas<Real> gas{kinetics::expand_temperature(arrival.temperature),
                                    arrival.density,
                                    1.0 / arrival.density,
                                    1.0 / arrival.total,
                                    false,
                                    forcing_of(data).multipliers};
      const auto production = lanes[tables.step.slope];
      kinetics::evaluate_progress<false>(lanes, kinetics, lanes[tables.step.state], gas);
      kinetics::sum_production(lanes, kinetics,
                               [&](int k, const Real& rate) CHEMLANES_BODY { production[k] = rate; });
      const Real heat_release_rate = lanes.sum(kinetics.species, [&](int k) CHEMLANES_BODY {
        return -gas_constant * kinetics::species_thermo(kinetics.thermo, k, gas.temperature).enthalpy *
               production[k];
      });
      cells.fail_unless(is_finite(heat_release_rate));
      cells.write_species(production_rates, production);
      if (forward_rates || reverse_rates) write_by_reaction(lanes, kinetics, gas, cells);
      if (data.chemical_time) cells.write(data.chemical_time, kinetics::chemical_time(lanes, kinetics, gas));
      if (jacobian) write_jacobian(lanes, problem, gas.multiplied, cells);
      cells.finish(heat_release_rate);
    }
  }

 private:
  template <class Lanes, class Queue, class Real>
  CHEMLANES_PHASE void write_by_reaction(const Lanes& lanes, const kinetics::KineticsTables& tables,
                                         const kinetics::Gas<Real>& gas,
                                         const CellVisit<Lanes, Queue>& cells) const {
    const auto forward = lanes[tables.progress], reverse = lanes[tables.by_temperature];
    kinetics::visit_channels<false>(lanes, lanes, tables, gas,
                                    [&](int i, const kinetics::Directions<Real>& rates) CHEMLANES_BODY {
                                      forward[i] = rates.forward;
                                      reverse[i] = rates.reverse;
                                    });
    cells.for_written_cells([&](int slot, const CellIndex& cell) CHEMLANES_BODY {
      const auto write = [&](int reaction, double forward_rate, double reverse_rate) CHEMLANES_BODY {
        if (forward_rates) forward_rates.write(forward_rate, cell, reaction);
        if (reverse_rates) reverse_rates.write(reverse_rate, cell, reaction);
      };
      lanes.for_each(tables.reactions.size, [&](int i) CHEMLANES_BODY {
        const kinetics::ChannelReactions reactions = tables.reactions[i];
        const double there = cells.result(forward[i], slot), back = cells.result(reverse[i], slot);
        // Each direction of a pair is an irreversible reaction.
        const bool is_pair = reactions.reverse != reactions.forward;
        write(reactions.forward, there, is_pair ? 0 : back);
        if (is_pair) write(reactions.reverse, back, 0);
      });
    });
    lanes.sync();
  }

  template <class Lanes, class Queue>
  CHEMLANES_PHASE void write_jacobian(const Lanes& lanes, const Problem& problem, bool multiplied,
                                      const CellVisit<Lanes, Queue>& cells) const {
    const int last = problem.column_count;
    const std::int64_t size = last + 1;
    if (problem.has_ignored_columns) {
      cells.for_written_cells([&](int /*slot*/, const CellIndex& cell) CHEMLANES_BODY {
        lanes.for_each(last + 1, [&](int row) CHEMLANES_BODY {
          for (int column = 0; column <= last; ++column) jacobian(cell, row * size + column) = 0;
        });
      });
    }
    const auto column_of = [&](int k) CHEMLANES_BODY {
      return k < problem.columns.size ? problem.columns[k] : last;
    };
    const auto write = [&](int rate, int unknown, const typename Lanes::Real& value) CHEMLANES_BODY {
      const int row = column_of(rate), column = column_of(unknown);
      if (row < 0 || column < 0) return;
      cells.for_written_cells([&](int slot, const CellIndex& cell) CHEMLANES_BODY {
        jacobian.write(cells.result(value, slot), cell, row * size + column);
      });
    };
    reactor::visit_state_jacobian(lanes, problem.reactor, cells.arrival(), multiplied, write);
  }
};

}  // namespace chemlanes::detail::batch
