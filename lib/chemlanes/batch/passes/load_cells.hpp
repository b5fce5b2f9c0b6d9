#pragma once

#include "chemlanes/batch/passes/cell_access.hpp"
#include "chemlanes/reactor/repair.hpp"

// Brings cells, in whichever form the caller has them, into the workspace. Each function takes the slots'
// cell numbers, and changes only the slots that are `arriving`.
namespace chemlanes::detail::batch {

/// The state with which a cell arrives, beside its amounts.
template <class Real>
struct Arrival : reactor::GasState<Real> {
  Real energy;  ///< The caller's, if there is one, as in energy.hpp.
  Real status;  ///< It is `advanced` or `repaired` if all is well.

  [[nodiscard]] CHEMLANES_INLINE Real status_unless_cold(const Problem& problem) const {
    return select(status >= 0.0 && this->temperature < problem.min_temperature, status::skipped, status);
  }
};

CHEMLANES_INLINE double given_flow_work(const CellData& data) { return data.energy_is_enthalpy ? 0 : 1; }

/// Turns partial densities into mass fractions, and returns the density.
template <class Lanes>
CHEMLANES_INLINE typename Lanes::Real divide_by_density(const Lanes& lanes,
                                                        const reactor::ReactorTables& tables,
                                                        const typename Lanes::Mask& arriving) {
  const auto values = lanes[tables.initial_fractions];
  const auto density = lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY { return values[k]; });
  const auto scale = select(arriving, 1.0 / density, 1.0);
  lanes.for_each(tables.species.size, [&](int k) CHEMLANES_BODY { values[k] = scale * values[k]; });
  lanes.sync();
  return density;
}

/// Returns whether they are all finite and not negative.
template <class Lanes>
CHEMLANES_APART typename Lanes::Mask load_multipliers(const Lanes lanes,
                                                      const kinetics::KineticsTables& tables,
                                                      const CellData& data, const typename Lanes::Real cells,
                                                      const typename Lanes::Mask arriving) {
  const auto forward = lanes[tables.multipliers], reverse = lanes[tables.reverse_multipliers];
  const int channels = tables.reactions.size;
  for_slots(arriving, cells, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
    const Strided<const double> source = data.rate_multipliers.from(data.place(cell));
    lanes.for_each(channels, [&](int i) CHEMLANES_BODY {
      slot_of(forward[i], slot) = source.read({}, tables.reactions[i].forward);
      slot_of(reverse[i], slot) = source.read({}, tables.reactions[i].reverse);
    });
  });
  lanes.sync();
  return is_finite(lanes.sum(channels, [&](int i) CHEMLANES_BODY {
    return select(forward[i] >= 0.0 && reverse[i] >= 0.0, forward[i] + reverse[i], not_a_number);
  }));
}

template <class Lanes, class Real = typename Lanes::Real>
CHEMLANES_APART Real temperature_of_arrival(const Lanes lanes, const reactor::ReactorTables& tables,
                                            const reactor::EnergyTarget<Real> energy, const Real guess,
                                            const typename Lanes::Mask wanted) {
  return reactor::temperature_from_energy(lanes, tables, energy, usable_guess(guess), wanted);
}

/// Reads the state and the rate multipliers, and repairs the state.
template <class Lanes>
CHEMLANES_PHASE Arrival<typename Lanes::Real> load_cells(const Lanes& lanes, const Problem& problem,
                                                         const CellData& data,
                                                         const typename Lanes::Real& cells,
                                                         const typename Lanes::Mask& arriving) {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  const reactor::ReactorTables& tables = problem.reactor;
  const auto state = lanes[tables.step.state];
  Real temperature = 1000.0, given = 1.0, energy = 0.0;
  for_slots(arriving, cells, [&](int slot, std::int64_t number) CHEMLANES_BODY {
    const CellIndex cell = data.place(number);
    slot_of(temperature, slot) = data.temperature.read(cell);
    if (data.given) slot_of(given, slot) = data.given.read(cell);
    if (data.energy) slot_of(energy, slot) = data.energy.read(cell);
    read_species(lanes, problem, data.composition, cell, lanes[tables.initial_fractions], slot);
  });
  lanes.sync();
  if (data.per_volume) given = divide_by_density(lanes, tables, arriving);
  const Real change = reactor::repair_fractions(lanes, tables, arriving);
  const Real total = lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY { return state[k]; });
  Mask valid = change <= problem.repair_limit && is_positive(given) && is_finite(energy);
  if (data.rate_multipliers) valid = load_multipliers(lanes, tables.kinetics, data, cells, arriving) && valid;

  Real failure = status::invalid_state;
  if (data.energy) {
    energy = energy / (data.per_volume ? gas_constant * given : Real(gas_constant));
    temperature =
        temperature_of_arrival(lanes, tables, reactor::EnergyTarget<Real>{energy, given_flow_work(data)},
                               temperature, arriving && valid);
    failure = select(valid, status::unusable_fits, failure);
  }
  lanes.single([&]() CHEMLANES_BODY {
    const int t = tables.kinetics.temperature_index(), s = tables.kinetics.total_index();
    state[t] = select(arriving, temperature, state[t]);
    state[s] = select(arriving, total, state[s]);
  });
  lanes.sync();

  const reactor::GasState<Real> gas = reactor::gas_state(temperature, total, given, data.reads_pressure);
  valid = valid && is_positive(temperature) && is_positive(gas.pressure) && is_positive(gas.density);
  const Real accepted = select(change > tables.step.rtol, status::repaired, status::advanced);
  return {gas, energy, select(valid, accepted, failure)};
}

}  // namespace chemlanes::detail::batch
