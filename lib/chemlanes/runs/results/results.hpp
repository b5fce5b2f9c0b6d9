#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "chemlanes/runs/stream/solver_thread.hpp"

// What a result records beside its cells: where it came from, its options, its times and its diagnostics.
namespace chemlanes::detail::runs {

/// All that is known about a run when it is done.
struct RunOutcome {
  Mechanism mechanism;
  fields::Shape shape;
  std::optional<double> dt;   ///< It is empty if each cell had its own.
  bool read_pressure = true;  ///< Whether the state came from the pressure, and not from the density.
  SolverSetup setup = {};     ///< How rank 0 solved. Its time includes reading the mechanism.
  int ranks = 1;
  std::int64_t resumed_cells = 0;
  std::int64_t sampled_cells = 0;
  RunTally tally = {};
  Timings timings = {};
  std::optional<std::string> xdmf = {};  ///< The path of the XDMF file, if one was written.
};

[[nodiscard]] std::string program_version();

/// The options that decide a result's bits, under the names of its attributes.
[[nodiscard]] std::vector<std::pair<std::string, fields::hdf5::Attribute>> deciding_options(
    const Options& options);

/// A line "name value" for each thing but the field that decides a result's bits.
[[nodiscard]] std::string describe_settings(const RunPlan& plan, const SolverSetup& setup);

/// The first lines in which two such texts differ.
[[nodiscard]] std::optional<std::pair<std::string, std::string>> find_change(const std::string& before,
                                                                             const std::string& after);

/// Writes the root attributes that name the program, the command and the mechanism.
void record_origin(const fields::hdf5::Group& root, const Mechanism& mechanism, const std::string& command,
                   int ranks = 1);

/// Writes the origin, the options, the times and the diagnostics.
void record_run(const fields::hdf5::Group& root, const Task& task, const RunOutcome& outcome);

/// Whether the field is the result of a run to several times, which are its first axis.
[[nodiscard]] bool is_history(const fields::FieldLayout& layout);

/// Fills a result's /diagnostics. Nothing there depends on chunks, ranks or time.
void store_diagnostics(const fields::hdf5::Group& group, const RunOutcome& outcome);

}  // namespace chemlanes::detail::runs
