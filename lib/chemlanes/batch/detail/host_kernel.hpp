#pragma once

#include "chemlanes/batch/detail/host_queue.hpp"

namespace chemlanes::detail {

/// The passes on SerialLanes, for one width. Each width is compiled in a file of its own, and all give the
/// same bits.
struct HostKernel {
  int width;
  /// `memory` holds `width` doubles for each number of the workspace, aligned for any vector.
  void (*run)(const Problem& problem, const CellData& data, const Properties* wanted, HostQueue& queue,
              double* memory);
};

[[nodiscard]] HostKernel scalar_kernel();
[[nodiscard]] HostKernel narrow_kernel();
[[nodiscard]] HostKernel wide_kernel();

/// The name of the instruction set that the packs are compiled for.
[[nodiscard]] const char* simd_instructions();
[[nodiscard]] int simd_native_width();

}  // namespace chemlanes::detail
