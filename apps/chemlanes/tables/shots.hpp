#pragma once

#include "chemlanes/analysis/mixtures/shot_table.hpp"
#include "options/arguments.hpp"
#include "output/printing.hpp"

namespace chemlanes::cli {

/// Reads the table that --states names. The options of a mixture stand in for columns that it lacks.
[[nodiscard]] analysis::ShotTable read_shots(const Arguments& arguments, const Mechanism& mechanism,
                                             Summary& summary);

}  // namespace chemlanes::cli
