#pragma once

#include <cstddef>

#include "chemlanes/runs/tasks/ignition_run.hpp"
#include "chemlanes/runs/tasks/stirred_run.hpp"
#include "commands/command.hpp"
#include "output/printing.hpp"

// What `ignition` and `stirred` say.
namespace chemlanes::cli {

/// How many rows a summary or an error names at most.
inline constexpr std::size_t max_listed_rows = 5;

[[nodiscard]] analysis::Progress progress_on_terminal(ProgressBar& bar);

/// The reactor in words, such as "constant-volume" or "adiabatic, started from its feed".
[[nodiscard]] std::string describe_reactor(const runs::IgnitionPlan& plan);
[[nodiscard]] std::string describe_reactor(const runs::StirredPlan& plan);

/// Adds the lines on the reactor and the time. `options` are those in force.
void summarise_solver(const std::string& reactor, const Options& options, std::int64_t steps, double seconds,
                      Summary& summary);

/// These complete and print the summary, and name the first failures on standard error.
[[nodiscard]] ExitCode report_ignition(const runs::IgnitionPlan& plan, const runs::IgnitionOutcome& outcome,
                                       Summary& summary);
[[nodiscard]] ExitCode report_stirred(const runs::StirredPlan& plan, const runs::StirredOutcome& outcome,
                                      Summary& summary);

}  // namespace chemlanes::cli
