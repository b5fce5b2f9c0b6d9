#pragma once

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/distributed/detail/communicator.hpp"

namespace chemlanes::detail {

/// Throws InputError on all ranks unless their solvers would give a cell the same bits.
void require_same_solver(const Solver& solver, const Communicator& ranks);

}  // namespace chemlanes::detail
