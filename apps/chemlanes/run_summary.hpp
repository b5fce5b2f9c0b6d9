#pragma once

#include "chemlanes/runs/detail/field_run.hpp"
#include "printing.hpp"

namespace chemlanes::cli {

/// All that `run` or `rates` says when it is done.
void summarise_run(const detail::RunPlan& plan, const detail::RunOutcome& outcome, Summary& summary);

/// The part of it that tells what happened in the cells, and how far off the sampled ones are.
void summarise_diagnostics(const detail::RunOutcome& outcome, Summary& summary);

}  // namespace chemlanes::cli
