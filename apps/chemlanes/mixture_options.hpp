#pragma once

#include "chemlanes/analysis/detail/mixture_grid.hpp"
#include "command.hpp"
#include "printing.hpp"

namespace chemlanes::cli {

[[nodiscard]] std::vector<Option> mixture_options();

/// Adds a warning to the summary if the pressures look as if they were meant in bar.
[[nodiscard]] detail::MixtureGrid read_grid(const Arguments& arguments, const Mechanism& mechanism,
                                            Summary& summary);

}  // namespace chemlanes::cli
