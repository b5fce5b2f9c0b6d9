#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "chemlanes/distributed/balancer.hpp"
#include "distributed/sample_cells.hpp"

// For tests that every rank of MPI_COMM_WORLD runs. They use no ASSERT, which would leave the others waiting.
namespace chemlanes::testing {

[[nodiscard]] int my_rank();
[[nodiscard]] int rank_count();
[[nodiscard]] std::int64_t sum_over_ranks(std::int64_t value);

[[nodiscard]] const Mechanism& hydrogen();

/// The last rank has the flame, and the others have as many cold cells.
[[nodiscard]] Recipe one_busy_rank(unsigned variety = 0);

/// Advances the recipe's cells with the solver and with the balancer, and expects the same bits and report.
Report expect_same_as_alone(const Solver& solver, Balancer& balancer, const Recipe& recipe);

/// "input: " or "system: " and the message of what the call throws, or else "".
[[nodiscard]] std::string error_of(const std::function<void()>& call);

/// How often this thread has called operator new.
extern thread_local std::int64_t allocations;
/// The call of that number throws std::bad_alloc.
extern thread_local std::int64_t failing_allocation;

}  // namespace chemlanes::testing
