#pragma once

#include <cstdint>
#include <string>

#include "chemlanes/batch/solver.hpp"

namespace chemlanes {

/// Call it after Solver::advance(), with the same cells and dt, and with Cells::status given. It writes the
/// first `most` cells that failed as an HDF5 field, in which `chemlanes replay` sees them fail again.
///
/// Returns how many it wrote. If none failed, it does not touch the path. Throws InputError or SystemError.
std::int64_t save_failed_cells(const std::string& path, const Solver& solver, const Cells& cells, double dt,
                               std::int64_t most = 1000);

}  // namespace chemlanes
