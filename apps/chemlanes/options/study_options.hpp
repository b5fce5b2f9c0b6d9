#pragma once

#include <string>
#include <utility>
#include <vector>

#include "options/arguments.hpp"

// The files that `ignition` and `stirred` write.
namespace chemlanes::cli {

/// The path that --plot gives, or "".
[[nodiscard]] std::string plot_output(const Arguments& arguments);

/// Throws InputError if two outputs are one file. Each has its path, which may be empty, and what it holds.
void require_distinct(const std::vector<std::pair<std::string, std::string>>& outputs);

}  // namespace chemlanes::cli
