#pragma once

#include <cstdint>

namespace chemlanes::testing {

/// The calls of operator new, on all threads. A program that has allocations.cpp among its sources counts
/// them.
[[nodiscard]] std::int64_t allocations_so_far();

}  // namespace chemlanes::testing
