#pragma once

#include "chemlanes/runs/detail/ignition_run.hpp"
#include "command.hpp"
#include "printing.hpp"

namespace chemlanes::cli {

/// "greatest dT/dt"
[[nodiscard]] std::string describe_criterion(const detail::IgnitionPlan& plan);

/// Completes and prints the summary, and names the first failures on standard error.
[[nodiscard]] ExitCode report_ignition(const detail::IgnitionPlan& plan,
                                       const detail::IgnitionOutcome& outcome, Summary& summary);

}  // namespace chemlanes::cli
