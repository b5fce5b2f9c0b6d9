#pragma once

#include <functional>
#include <vector>

#include "chemlanes/runs/stream/run_plan.hpp"
#include "commands/command.hpp"

// What the commands that stream a field through a solver have in common.
namespace chemlanes::cli {

[[nodiscard]] std::vector<Option> solving_positionals();
[[nodiscard]] std::vector<Option> solving_options();

/// Carries out such a command. Every rank calls it, and rank 0 prints. make_task() sees the rest of the plan,
/// and may change it.
[[nodiscard]] ExitCode solve_field(const Arguments& arguments,
                                   const std::function<runs::Task(runs::RunPlan& plan)>& make_task);

}  // namespace chemlanes::cli
