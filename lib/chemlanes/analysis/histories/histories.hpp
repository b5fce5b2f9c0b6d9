#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/analysis/histories/compression.hpp"

namespace chemlanes::detail::analysis {

/// The states of some cells at the same times. They go by time, then cell, then species. A cell has NaN from
/// where it failed, and throughout if it was skipped or invalid.
struct Histories {
  std::vector<double> temperature, pressure, density, mass_fractions;
  std::vector<int> status;          ///< By cell, as in status.hpp.
  std::vector<std::int64_t> steps;  ///< By cell.
};

/// Each state is as accurate as the end of an advance. The times must rise, from the start or later.
[[nodiscard]] Histories histories_at(const Solver& solver, const States& states,
                                     const std::vector<double>& times, const Compression& compression = {},
                                     const Progress& progress = {});

struct Snapshot {
  double time = 0, temperature = 0, pressure = 0;
  std::vector<double> mass_fractions;
};

/// Each cell's state at its start, at every second step and at `until`, or as far as it got. A cell takes a
/// few hundred snapshots, so give it a few hundred cells at a time.
[[nodiscard]] std::vector<std::vector<Snapshot>> histories_by_step(const Solver& solver, const States& states,
                                                                   double until,
                                                                   const Compression& compression = {});

}  // namespace chemlanes::detail::analysis
