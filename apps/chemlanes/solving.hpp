#pragma once

#include "chemlanes/runs/detail/field_run.hpp"
#include "command.hpp"

// What `run` and `rates` share.
namespace chemlanes::cli {

[[nodiscard]] std::vector<Option> solving_positionals();
[[nodiscard]] std::vector<Option> solving_options();

/// Carries out the task with a progress bar on a terminal, and prints its summary and its first failed cells.
/// Every rank calls it.
[[nodiscard]] ExitCode solve_field(detail::Task task, const Arguments& arguments);

}  // namespace chemlanes::cli
