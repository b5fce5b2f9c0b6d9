#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "chemlanes/batch/diagnostics.hpp"
#include "chemlanes/batch/statistics/tally.hpp"
#include "chemlanes/batch/status.hpp"
#include "chemlanes/fields/reading/field_reader.hpp"
#include "chemlanes/fields/writing/field_writer.hpp"
#include "chemlanes/runs/stream/run_plan.hpp"
#include "chemlanes/runs/stream/verification.hpp"

namespace chemlanes::detail::runs {

/// Wall times, in seconds.
struct Timings {
  double solve = 0;     ///< The time inside the Solver.
  double transfer = 0;  ///< Allocating on a GPU, and the copies to and from it.
  double verify = 0;
};

struct CellFailure {
  std::int64_t cell = 0, status = 0;
};

/// What happened in some cells of a field, which are numbered as in the whole field.
struct RunTally {
  static constexpr std::size_t max_failures = 5;

  Report report;
  std::vector<CellFailure> first_failures;
  Diagnostics diagnostics = Diagnostics();
  std::vector<CellError> verified;

  /// Adds the tally of further cells. The order of the calls affects only the order of `verified`.
  void add(const RunTally& part) {
    report += part.report;
    batch::merge_diagnostics(diagnostics, part.diagnostics, 0);
    verified.insert(verified.end(), part.verified.begin(), part.verified.end());
    first_failures.insert(first_failures.end(), part.first_failures.begin(), part.first_failures.end());
    std::sort(first_failures.begin(), first_failures.end(),
              [](CellFailure left, CellFailure right) { return left.cell < right.cell; });
    first_failures.resize(std::min(first_failures.size(), max_failures));
  }

  template <class Self, class Visit>
  static void members(Self& self, Visit& visit) {
    std::string packed;
    if constexpr (std::is_const_v<Self>) packed = batch::diagnostics_to_bytes(self.diagnostics);
    visit(self.report, self.first_failures, packed, self.verified);
    if constexpr (!std::is_const_v<Self>) self.diagnostics = batch::diagnostics_from_bytes(packed);
  }
};

/// The piece of a field that is read, solved and written at one time.
struct Chunk {
  fields::CellRange range;
  int rank = 0;                      ///< The rank that solves it.
  double dt = 0;                     ///< The time to advance by, unless the cells have their own.
  std::vector<std::int64_t> sample;  ///< The cells to verify, numbered as in the field.
  fields::CellBlock cells;
  RunTally tally;
  Timings timings;

  template <class Self, class Visit>
  static void members(Self& self, Visit& visit) {
    visit(self.range, self.rank, self.dt, self.sample, self.tally, self.timings);
    std::size_t outputs = self.cells.outputs.size();
    visit(self.cells.cells, self.cells.species, outputs);
    if constexpr (!std::is_const_v<Self>) self.cells.outputs.resize(outputs);
    fields::for_each_array(self.cells, [&visit](auto& array) { visit(array); });
  }
};

/// An upper bound on the bytes that one cell takes in a chunk.
[[nodiscard]] inline std::int64_t bytes_per_cell(const Task& task, std::int64_t species) {
  std::int64_t values = 8 + species;
  for (const fields::Output& output : task.outputs) values += output.values_per_cell(species);
  return std::int64_t{sizeof(double)} * values;
}

/// Calls work(), whose need of memory grows with the size of the chunks.
template <class Work>
decltype(auto) holding_cells(const Work& work) {
  return naming_memory_use("holding a part of the field", Remedy::less_memory, work);
}

/// A result's last array, if each cell had its own time. Under the name `dt` it would override the time step
/// of the next run.
inline constexpr fields::Output cell_dt_output{"cell_dt", "s"};

/// Calls visit(output, array) for each array of the block that goes into the result, and last for its dt. The
/// block has an array for each of the task's outputs.
template <class Block, class Visit>
void for_each_result(const Task& task, Block& block, const Visit& visit) {
  const auto if_written = [&](const fields::Output& output, auto& array) {
    if (task.writes(output.name)) visit(output, array);
  };
  if_written({"temperature", "K"}, block.temperature);
  if_written({"pressure", "Pa"}, block.pressure);
  if_written({"density", "kg/m^3"}, block.density);
  if_written({"mass_fractions", "1", true}, block.mass_fractions);
  if_written({"steps", "1", false, fields::hdf5::Stored::int32}, block.steps);
  if_written({"step_size", "s"}, block.step_size);
  for (std::size_t i = 0; i < task.outputs.size(); ++i) visit(task.outputs[i], block.outputs[i]);
  if_written({"chemical_time", "s"}, block.chemical_time);
  if_written({"heat_release_rate", "W/m^3"}, block.heat_release_rate);
  if_written({"status", "1", false, fields::hdf5::Stored::int32}, block.status);
  if (!block.dt.empty()) visit(cell_dt_output, block.dt);
}

}  // namespace chemlanes::detail::runs
