#pragma once

#include "chemlanes/batch/passes/job.hpp"
#include "chemlanes/reactor/closed_reactor.hpp"

// Moves values between the caller's arrays and the slots of a pack or tile.
namespace chemlanes::detail::batch {

/// Calls body(slot, cell) for each of this thread's slots in which the mask is set.
template <class Real, class Body>
CHEMLANES_INLINE void for_slots(const MaskOf<Real>& mask, const Real& cells, const Body& body) {
  const Real chosen = select(mask, cells, -1.0);
  CHEMLANES_KEEP_LOOP
  for (int slot = 0; slot < slot_count<Real>; ++slot) {
    if (slot_of(chosen, slot) >= 0) body(slot, static_cast<std::int64_t>(slot_of(chosen, slot)));
  }
}

/// Reads one cell's values into a slot of `values`, in the mechanism's order. No barrier follows.
template <class Lanes>
CHEMLANES_INLINE void read_species(const Lanes& lanes, const Problem& problem,
                                   const Strided<const double>& array, const CellIndex& cell,
                                   typename Lanes::Vector values, int slot) {
  const Strided<const double> source = array.from(cell);
  const Table<int> columns = problem.columns;
  if (source.pointers) {
    lanes.for_each(columns.size, [&](int k) CHEMLANES_BODY {
      slot_of(values[k], slot) = columns[k] < 0 ? 0 : source.read({}, columns[k]);
    });
    return;
  }
  // With no branch between them, a GPU thread has all these loads in flight.
  const auto load = [&](int k) CHEMLANES_BODY {
    return columns[k] < 0 ? 0 : source.data[columns[k] * source.column_stride];
  };
  for_each_loaded(lanes, columns.size, 2, load, [&](int k, double value) CHEMLANES_BODY {
    slot_of(values[k], slot) = source.scale * value;
  });
}

/// Writes value(k) of each species k to one cell.
template <class Lanes, class Value>
CHEMLANES_INLINE void write_species(const Lanes& lanes, const Table<int> columns,
                                    const Strided<double>& array, const CellIndex& cell, const Value& value) {
  if (!array) return;
  const Strided<double> target = array.from(cell);
  if (target.pointers || target.scale != 1) {
    lanes.for_each(columns.size, [&](int k) CHEMLANES_BODY {
      if (columns[k] >= 0) target.write(value(k), {}, columns[k]);
    });
    return;
  }
  const auto load = [&](int k) CHEMLANES_BODY { return value(k); };
  for_each_loaded(lanes, columns.size, 2, load, [&](int k, double loaded) CHEMLANES_BODY {
    if (columns[k] >= 0) target.data[columns[k] * target.column_stride] = loaded;
  });
}

CHEMLANES_INLINE void write_if_wanted(const Strided<double>& array, const CellIndex& cell, double value) {
  if (array.data) array.write(value, cell);
}

CHEMLANES_INLINE reactor::Forcing forcing_of(const CellData& data) {
  return {static_cast<bool>(data.species_sources), static_cast<bool>(data.energy_source),
          static_cast<bool>(data.rate_multipliers)};
}

CHEMLANES_INLINE double interval_of(const CellData& data, const CellIndex& cell) {
  return data.dt ? data.dt.read(cell) : data.common_dt;
}

/// With an energy, a cell's temperature is a guess. It may be anything, even memory that was never set.
template <class Real>
CHEMLANES_INLINE Real usable_guess(const Real& temperature) {
  return select(temperature > 1.0 && temperature < 1e5, temperature, 1000.0);
}

CHEMLANES_INLINE bool is_masked(const CellData& data, const CellIndex& cell) {
  return data.mask && data.mask(cell) == data.skip_value;
}

/// With an energy, whether a cell is too cold is known only once it is loaded.
CHEMLANES_INLINE bool is_skipped(const Problem& problem, const CellData& data, const CellIndex& cell) {
  return is_masked(data, cell) || (problem.min_temperature > 0 && !data.energy &&
                                   data.temperature.read(cell) < problem.min_temperature);
}

/// How a cell ended, beside its state.
struct Outcome {
  int status = 0;
  double attempts = 0, rejections = 0;
  double heat_release_rate = 0, element_residual = 0, energy_residual = 0;
};

template <class Queue>
CHEMLANES_INLINE void write_outcome(const CellData& data, const CellIndex& cell, const Outcome& outcome,
                                    Queue& queue) {
  constexpr double largest_int = 2147483647.0;
  if (data.status) data.status(cell) = outcome.status;
  if (data.steps) data.steps(cell) = static_cast<int>(min(outcome.attempts, largest_int));
  if (data.rejections) data.rejections(cell) = static_cast<int>(min(outcome.rejections, largest_int));
  write_if_wanted(data.heat_release_rate, cell, outcome.heat_release_rate);
  write_if_wanted(data.element_residual, cell, outcome.element_residual);
  write_if_wanted(data.energy_residual, cell, outcome.energy_residual);
  queue.count(outcome.status, static_cast<std::int64_t>(outcome.attempts));
}

/// Ends a cell that keeps its input state. It is one lane's work.
template <class Queue>
CHEMLANES_CALLED void leave_unchanged(const Table<int> columns,
                                      const Table<reactor::SpeciesConstants> species, const CellData& data,
                                      std::int64_t number, const Outcome outcome, Queue& queue) {
  const CellIndex cell = data.place(number);
  write_outcome(data, cell, outcome, queue);
  write_species(SerialLanes<double>(), columns, data.mean_rates, cell, [](int /*k*/) { return 0.0; });
  const Strided<double>& other = data.reads_pressure ? data.new_density : data.new_pressure;
  if (!other || data.keeps_other || data.energy) return;
  double total = 0;
  for (int k = 0; k < columns.size; ++k) {
    if (columns[k] < 0) continue;
    total += data.composition.read(cell, columns[k]) * species[k].inverse_weight;
  }
  const auto gas =
      reactor::gas_state(data.temperature.read(cell), total, data.given.read(cell), data.reads_pressure);
  const double value = data.reads_pressure ? gas.density : gas.pressure;
  if (is_positive(value)) other.write(value, cell);
}

}  // namespace chemlanes::detail::batch
