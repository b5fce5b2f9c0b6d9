#pragma once

#include "chemlanes/batch/engines/team/job_kernel.hpp"
#include "chemlanes/batch/passes/advance_pass.hpp"
#include "chemlanes/batch/passes/diagonal_pass.hpp"

namespace chemlanes::detail::batch {

/// One team's share of an implicit pass, whether Kokkos or the driver has launched it. A team stays until the
/// queue is empty, so the workspace is per resident team, never per cell.
template <class Tail, int Stride>
struct TeamKernel {
  template <class Member>
  static CHEMLANES_INLINE void run(const Member& member, double* scratch, const AdvanceCall& call) {
    using Team = Workspace<TeamLanes<Member, Stride>>;
    static_assert(Team::scratch_size == team_scratch_doubles && Team::parallel && Team::column_major);
    const Team lanes = lanes_of<Stride>(member, scratch, call);
    using Kernels = std::conditional_t<std::is_same_v<Tail, linear::PivotedTail>, reactor::MixedKernels<Team>,
                                       reactor::TableKernels<Team, linear::SparseLu<Team, Tail>>>;
    AdvancePass<Team, const DeviceQueue, Kernels>(lanes, call.problem, call.data, call.queue.pass, call.queue)
        .run();
  }
};

/// The same for the diagonal pass.
template <int Stride>
struct DiagonalTeamKernel {
  template <class Member>
  static CHEMLANES_INLINE void run(const Member& member, double* scratch, const AdvanceCall& call) {
    using Team = Workspace<TeamLanes<Member, Stride>>;
    const Team lanes = lanes_of<Stride>(member, scratch, call);
    DiagonalPass<Team, const DeviceQueue>(lanes, call.problem, call.data, call.queue).run();
  }
};

}  // namespace chemlanes::detail::batch
