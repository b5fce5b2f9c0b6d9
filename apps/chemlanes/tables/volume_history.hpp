#pragma once

#include <string>

#include "chemlanes/analysis/histories/compression.hpp"

namespace chemlanes::cli {

/// Reads a table with the columns time and volume. Throws InputError, with the line, if its times do not
/// rise.
[[nodiscard]] detail::analysis::Compression read_volume_history(const std::string& path);

}  // namespace chemlanes::cli
