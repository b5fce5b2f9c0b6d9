#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/batch/arguments/events.hpp"
#include "chemlanes/batch/solver.hpp"

// Follows cells through time, on the solver's lanes: their states at given times, and events. All arrays are
// the host's, and species are in the mechanism's order.
namespace chemlanes::detail::batch {

/// The cells as they start. An array with columns goes by cell, then column.
struct States {
  std::vector<double> temperature;
  std::vector<double> pressure, density;  ///< Exactly one of the two is given.
  std::vector<double> mass_fractions;
  std::vector<double> rate_multipliers;  ///< Each cell's factor for each reaction, or none.

  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(temperature.size()); }
  /// These cells, in this order.
  [[nodiscard]] States pick(const std::vector<std::int64_t>& cells) const;
  /// The cells from `first` to before `last`.
  [[nodiscard]] States slice(std::int64_t first, std::int64_t last) const;
};

/// A volume over time, relative to its value at time 0.
struct VolumeCurve {
  static constexpr int terms = 4;

  std::vector<double> starts;  ///< When each piece starts. The first is 0, and the last piece has no end.
  /// Each piece's cubic in the time since its start, constant term first: for all cells, or for each.
  std::vector<double> coefficients;
};

/// What to do with the cells. An empty array leaves its feature out.
struct TrajectoryPlan {
  std::vector<double> end;  ///< When each cell stops, unless an event stops it earlier.

  std::vector<double> times;  ///< When to record the state. They rise, from 0 or later.
  int record_every = 0;       ///< Or record it at the start, and after every so many steps.
  /// How many records to keep of each cell. A cell's last state is recorded too, but for a peak's search.
  int capacity = 0;
  std::int64_t pause_after = 0;  ///< If above 0, a cell also stops once it has tried so many steps.

  Event event;
  std::vector<double> levels;  ///< Each cell's level of the event.

  VolumeCurve volume;  ///< It needs a solver for constant volume.
  /// Stirs the cells: the kg/s of each species that flows into a kg, while as much mass flows out.
  std::vector<double> inflow;
  std::vector<double> enthalpy;  ///< J/kg. The temperature is then only a first guess.
};

struct Trajectories {
  std::vector<TrajectoryEnd> ends;
  std::vector<double> records;  ///< By cell, record and RecordColumn; NaN where none was written.
  std::int64_t capacity = 0, width = 0;

  [[nodiscard]] const double* record(std::int64_t cell, std::int64_t number) const {
    return records.data() + (cell * capacity + number) * width;
  }
};

/// These throw InputError. The arrays must fit each other and the solver, and times must be finite and rise.
void check_states(const Solver& solver, const States& states);
void check_times(const char* name, const std::vector<double>& times);
void check_trajectories(const Solver& solver, const States& states, const TrajectoryPlan& plan);

/// No cell's result depends on the others. Compiled lanes leave this call to team lanes.
[[nodiscard]] Trajectories follow(const Solver& solver, const States& states, const TrajectoryPlan& plan);

}  // namespace chemlanes::detail::batch
