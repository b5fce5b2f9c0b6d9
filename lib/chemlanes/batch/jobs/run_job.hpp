#pragma once

#include <string>

#include "chemlanes/batch/arguments/call.hpp"
#include "chemlanes/batch/engines/host_arrays.hpp"
#include "chemlanes/batch/engines/team/kokkos_teams.hpp"

// A job is a call other than advance(). It is a plain struct of tables and arrays, which is a kernel's
// argument:
//   name                     "thermo" for ThermoJob in thermo_job.hpp, which is how NVRTC finds it
//   pack_vectors             the native vectors in a pack on simd lanes; 0 to take one cell at a time
//   for_each_array(visit)    calls visit(array, use) for each of its arrays, present or not
//   run(lanes, problem, data, queue)   does one pack's or team's share of the cells; see CellVisit
// NAME_kernel.cpp compiles it for the host's lanes, and NAME_call.cpp, through run_job(), for Kokkos' teams.
namespace chemlanes::detail::batch {

template <class Job>
class TypedJob final : public AnyJob {
 public:
  TypedJob(const Job& job, WorkspaceSize size) : AnyJob(Job::name, size), call_{{}, job} {}

  [[nodiscard]] HostKernels host_kernels() const override { return HostJob<Job>::kernels(); }
  [[nodiscard]] const void* host_argument() const override { return &call_.job; }

  void move_pointer_lists(const ListMover& move) override { batch::move_pointer_lists(call_.job, move); }

  [[nodiscard]] const void* team_argument(const AdvanceCall& common) override {
    call_.common = common;
    return &call_;
  }

  void launch_on_kokkos(device::DeviceRuntime& runtime, const device::Space& space, TeamShape shape,
                        const AdvanceCall& common) override {
    static const std::string label = std::string("chemlanes::") + Job::name;
    call_.common = common;
    launch_teams<JobKernel<(device::has_gpu ? gpu_stride : 1)>>(label, runtime, space, shape, call_);
  }

 private:
  JobCall<Job> call_;
  static_assert(sizeof(JobCall<Job>) <= 4096, "CUDA allows a kernel's arguments no more");
};

/// Runs a job on checked arrays, wherever they are. Each cell in flight has a workspace of that size.
template <class Job>
[[nodiscard]] Report run_job(const Solver& solver, const device::Space& space, CellData data, Job job,
                             WorkspaceSize workspace) {
  const QuietFloats quiet;
  HostArrays host_arrays(solver.engine(), space, data);
  job.for_each_array([&](auto& array, Use use) { host_arrays.copy_in(array, use); });
  wait_for(solver, space);
  TypedJob<Job> typed(job, workspace);
  Report report = solver.engine().run(space, data, typed);
  report.advanced = data.count - report.skipped - report.failed;
  host_arrays.copy_back();
  return report;
}

}  // namespace chemlanes::detail::batch
