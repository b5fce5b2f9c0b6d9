#pragma once

#include "chemlanes/batch/engines/team/device_queue.hpp"
#include "chemlanes/lanes/team_lanes.hpp"

namespace chemlanes::detail::batch {

/// A team's lanes, with its part of the call's workspace.
template <int Stride, class Member>
CHEMLANES_INLINE Workspace<TeamLanes<Member, Stride>> lanes_of(const Member& member, double* scratch,
                                                               const AdvanceCall& call) {
  const TeamLanes<Member, Stride> team(member, call.log2_cells, scratch);
  const int first_cell = member.league_rank() << call.log2_cells;
  return {team, team.vector(call.workspace, call.workspace_doubles, first_cell)};
}

/// The argument of a job's team kernel.
template <class Job>
struct JobCall {
  AdvanceCall common;
  Job job;
};

/// One team's share of a job, whether Kokkos or the driver has launched it.
template <int Stride>
struct JobKernel {
  template <class Member, class Job>
  static CHEMLANES_INLINE void run(const Member& member, double* scratch, const JobCall<Job>& call) {
    const AdvanceCall& common = call.common;
    call.job.run(lanes_of<Stride>(member, scratch, common), common.problem, common.data, common.queue);
  }
};

#ifdef __CUDACC_RTC__
/// All that team lanes need of a Kokkos team. As there, a block's threads lie along y.
struct BlockMember {
  [[nodiscard]] int league_rank() const { return blockIdx.x; }
  [[nodiscard]] int team_size() const { return blockDim.y; }
};

template <class Kernel, class Call>
CHEMLANES_INLINE void run_block(const Call& call) {
  extern __shared__ double team_scratch[];
  const BlockMember member;
  Kernel::run(member, team_scratch, call);
}

/// Defines the entry point of a job's kernel, in this namespace.
#define CHEMLANES_JOB_KERNEL(Job)                                   \
  extern "C" __global__ void __launch_bounds__(resident_threads, 1) \
      chemlanes_job(const __grid_constant__ JobCall<Job> call) {    \
    run_block<JobKernel<gpu_stride>>(call);                         \
  }
#endif

}  // namespace chemlanes::detail::batch
