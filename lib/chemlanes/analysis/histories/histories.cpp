#include "chemlanes/analysis/histories/histories.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "chemlanes/error.hpp"

namespace chemlanes::detail::analysis {
namespace {

using namespace batch;

void check_call(const Solver& solver, const States& states, const Compression& compression,
                double first_time) {
  check_states(solver, states);
  check_compression(solver, compression);
  if (first_time >= compression.start() && std::isfinite(first_time)) return;
  throw InputError(
      fmt::format("a history starts at {} s, so it has no state at {} s", compression.start(), first_time));
}

}  // namespace

Histories histories_at(const Solver& solver, const States& states, const std::vector<double>& times,
                       const Compression& compression, const Progress& progress) {
  if (times.empty()) throw InputError("a history needs at least one time");
  check_times("the times", times);
  check_call(solver, states, compression, times.front());
  const std::int64_t cells = states.size(), species = solver.mechanism().species_count();
  const auto count = static_cast<std::int64_t>(times.size());
  Histories histories;
  for (auto* values : {&histories.temperature, &histories.pressure, &histories.density})
    values->resize(count * cells);
  histories.mass_fractions.resize(count * cells * species);

  TrajectoryPlan plan;
  for (const double time : times) plan.times.push_back(time - compression.start());
  plan.capacity = static_cast<int>(count);
  const std::int64_t doubles =
      count * (first_species_column + species) + volume_doubles(compression, times.back());
  for_each_batch(solver, cells, doubles, progress, [&](std::int64_t first, std::int64_t last) {
    const States some = states.slice(first, last);
    plan.end.assign(some.size(), plan.times.back());
    plan.volume = volume_curve(solver.mechanism(), some, compression, times.back());
    const Trajectories found = follow(solver, some, plan);
    for (std::int64_t cell = first; cell < last; ++cell) {
      histories.status.push_back(found.ends[cell - first].status);
      histories.steps.push_back(found.ends[cell - first].steps);
      for (std::int64_t i = 0; i < count; ++i) {
        const double* const record = found.record(cell - first, i);
        const std::int64_t place = i * cells + cell;
        histories.temperature[place] = record[temperature_column];
        histories.pressure[place] = record[pressure_column];
        histories.density[place] = record[density_column];
        std::copy_n(record + first_species_column, species, &histories.mass_fractions[place * species]);
      }
    }
  });
  return histories;
}

std::vector<std::vector<Snapshot>> histories_by_step(const Solver& solver, const States& states, double until,
                                                     const Compression& compression) {
  check_call(solver, states, compression, until);
  std::vector<std::vector<Snapshot>> histories(states.size());
  TrajectoryPlan plan;
  plan.record_every = 2;
  plan.capacity = 512;
  std::vector<std::int64_t> cells(states.size());
  std::iota(cells.begin(), cells.end(), 0);
  // A cell that had too little room takes the same steps again, now that their number is known.
  while (!cells.empty()) {
    std::vector<std::int64_t> cut_short;
    int longest = 0;
    const std::int64_t width = first_species_column + solver.mechanism().species_count();
    const std::int64_t doubles = plan.capacity * width + volume_doubles(compression, until);
    const auto count = static_cast<std::int64_t>(cells.size());
    for_each_batch(solver, count, doubles, {}, [&](std::int64_t first, std::int64_t last) {
      const States some = states.pick({cells.begin() + first, cells.begin() + last});
      plan.end.assign(some.size(), until - compression.start());
      plan.volume = volume_curve(solver.mechanism(), some, compression, until);
      const Trajectories found = follow(solver, some, plan);
      for (std::int64_t i = 0; i < some.size(); ++i) {
        const int records = found.ends[i].records;
        longest = std::max(longest, records);
        if (records > plan.capacity) cut_short.push_back(cells[first + i]);
        for (int number = 0; number < records && records <= plan.capacity; ++number) {
          const double* const record = found.record(i, number);
          const double time = record[time_column];
          histories[cells[first + i]].push_back({time < plan.end[i] ? time + compression.start() : until,
                                                 record[temperature_column],
                                                 record[pressure_column],
                                                 {record + first_species_column, record + width}});
        }
      }
    });
    cells = cut_short;
    plan.capacity = longest;
  }
  return histories;
}

}  // namespace chemlanes::detail::analysis
