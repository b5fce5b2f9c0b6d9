#pragma once

#include "chemlanes/runs/detail/replay.hpp"
#include "printing.hpp"

namespace chemlanes::cli {

/// Adds the cell's inputs, each step, and how it ended.
void summarise_replay(const Mechanism& mechanism, const detail::RecordedCell& cell,
                      const detail::Replay& replay, Summary& summary);

}  // namespace chemlanes::cli
