#pragma once

#include <cstdint>

namespace chemlanes::detail::batch {

/// Something to find on each cell's way.
struct Event {
  enum class Kind {
    none,
    crossing,      ///< The cell stops where the signal first reaches the cell's level.
    peak,          ///< The time of the signal's greatest value.
    steepest_rise  ///< The time of its greatest slope.
  };
  enum class Signal { temperature, pressure, mass_fraction };

  Kind kind = Kind::none;
  Signal signal = Signal::temperature;
  int species = 0;

  // The rest is for the two kinds of peak.
  /// A cell has reacted once its reactions have warmed it by so many K. For a mass fraction it is enough that
  /// a tenth of some species is gone. The peak of any other cell is left alone.
  double least_warming = 0;
  bool is_certain = false;  ///< Each cell is known to react, and to have a peak.
  /// A cell that has reacted goes on past its end, to so many times the time of its greatest peak so far.
  double look_ahead = 0;
  /// The search ends early once the reactions have warmed the cell by its level, and begin to absorb heat.
  bool ends_when_burnt = false;
};

/// The columns of a recorded state. The mass fractions come last.
enum RecordColumn { time_column, temperature_column, pressure_column, density_column, first_species_column };

/// Where an event happened.
struct EventPlace {
  double time = 0, value = 0;
  double slope = 0;  ///< The signal's slope, at its steepest rise.
};

/// How one cell's trajectory ended.
struct TrajectoryEnd {
  int status = 0;
  int records = 0;  ///< How many records it had, including those for which there was no room.
  std::int64_t steps = 0;
  /// The length of a stirred cell's path: the sum of all changes in its mass fractions, each over its atol.
  double travel = 0;
  bool reacted = false;  ///< See Event::least_warming.
  bool found = false;    ///< Whether the event has a place.
  EventPlace event;
  double initial_signal = 0;
};

}  // namespace chemlanes::detail::batch
