#pragma once

#include "chemlanes/batch/options.hpp"
#include "command.hpp"

namespace chemlanes::cli {

/// Those of every command that makes a Solver, the tolerances included.
[[nodiscard]] std::vector<Option> solver_option_list();

/// `options`, with what the user gave in their place. The threads default to all.
[[nodiscard]] Options solver_options(const Arguments& arguments, Options options = {});

}  // namespace chemlanes::cli
