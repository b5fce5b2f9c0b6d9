#pragma once

#include <array>

#include "chemlanes/batch/engines/host/host_queue.hpp"

namespace chemlanes::detail::batch {

/// One thread's share of a pass.
struct HostTask {
  const Problem& problem;
  const CellData& data;
  const void* job;  ///< It is null for an advance.
  HostQueue& queue;
  /// Rows of one double for each slot, aligned for any vector. An advance has its Slots before the workspace.
  double* memory;
  bool resumes = false;  ///< A wider kernel has left unfinished cells in that memory.
  int few = 0;           ///< The kernel returns once the queue is empty and at most this many cells are left.
};

/// The passes of an advance, or a job, on SerialLanes of one width. All widths give the same bits.
struct HostKernel {
  int width = 0;  ///< How many cells it has at once.
  /// Returns whether it has left unfinished cells in the task's memory.
  bool (*run)(const HostTask& task) = nullptr;
};

/// The kernels for one double, and for packs of one, two and four native vectors. A pack's may be absent.
using HostKernels = std::array<HostKernel, 4>;

/// A job's kernels. The file that instantiates this for a job includes host_job.hpp.
template <class Job>
struct HostJob {
  [[nodiscard]] static HostKernels kernels();
};

}  // namespace chemlanes::detail::batch
