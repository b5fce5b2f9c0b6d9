#pragma once

#include <cstdint>
#include <functional>

#include "chemlanes/batch/engines/host/host_task.hpp"
#include "chemlanes/device/runtime.hpp"

namespace chemlanes::detail::batch {

struct AdvanceCall;
struct TeamShape;

/// Given an array's list of one pointer for each column, returns the list to use in its place.
using ListMover = std::function<const void*(const void* list, std::int64_t columns)>;

template <class Arrays>
void move_pointer_lists(Arrays& arrays, const ListMover& move) {
  arrays.for_each_array([&](auto& array, Use /*use*/) {
    if (!array.pointers) return;
    array.pointers = static_cast<decltype(array.pointers)>(move(array.pointers, array.columns));
  });
}

/// A job as the engines see it, whatever its type. jobs/run_job.hpp says what a job is.
class AnyJob {
 public:
  const char* const name;
  const WorkspaceSize workspace;

  AnyJob(const char* job_name, WorkspaceSize size) : name(job_name), workspace(size) {}
  virtual ~AnyJob() = default;

  [[nodiscard]] virtual HostKernels host_kernels() const = 0;
  /// What those kernels take as HostTask::job.
  [[nodiscard]] virtual const void* host_argument() const = 0;

  virtual void move_pointer_lists(const ListMover& move) = 0;
  /// The argument of the job's team kernel. It lasts until the next call.
  [[nodiscard]] virtual const void* team_argument(const AdvanceCall& common) = 0;
  virtual void launch_on_kokkos(device::DeviceRuntime& runtime, const device::Space& space, TeamShape shape,
                                const AdvanceCall& common) = 0;
};

}  // namespace chemlanes::detail::batch
