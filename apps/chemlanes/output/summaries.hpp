#pragma once

#include "chemlanes/runs/replay/replay.hpp"
#include "chemlanes/runs/results/results.hpp"
#include "commands/command.hpp"
#include "output/printing.hpp"

namespace chemlanes::cli {

/// Adds all that `run` or `rates` says when it is done.
void summarise_run(const runs::RunPlan& plan, const runs::RunOutcome& outcome, Summary& summary);

/// Adds what happened in the cells, and how far off the sampled ones are.
void summarise_diagnostics(const runs::RunOutcome& outcome, Summary& summary);

/// Adds the cell's inputs, each step, and how it ended.
void summarise_replay(const Mechanism& mechanism, const runs::RecordedCell& cell, const runs::Replay& replay,
                      Summary& summary);

}  // namespace chemlanes::cli
