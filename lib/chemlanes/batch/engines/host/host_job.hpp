#pragma once

#include "chemlanes/lanes/pack.hpp"

#include "chemlanes/batch/engines/host/host_task.hpp"
#include "chemlanes/lanes/serial_lanes.hpp"

namespace chemlanes::detail::batch {

template <class Job, class Real>
HostKernel job_kernel_for() {
  const auto run = [](const HostTask& task) {
    const Workspace<SerialLanes<Real>> lanes({}, reinterpret_cast<Real*>(task.memory));
    static_cast<const Job*>(task.job)->run(lanes, task.problem, task.data, task.queue);
    return false;
  };
  return {slot_count<Real>, run};
}

template <class Job>
HostKernels HostJob<Job>::kernels() {
  HostKernels by_width{job_kernel_for<Job, double>()};
  if constexpr (Job::pack_vectors > 0) by_width[1] = job_kernel_for<Job, Pack<Job::pack_vectors>>();
  return by_width;
}

}  // namespace chemlanes::detail::batch
