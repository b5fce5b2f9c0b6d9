#pragma once

#include "chemlanes/batch/engines/team/team_kernel.hpp"

// The team kernel as NVRTC compiles it, without Kokkos. It is the same for every mechanism.
#ifdef __CUDACC_RTC__
namespace chemlanes::detail::batch {

// The two are compiled apart, so that they compile side by side.
#ifdef CHEMLANES_DIAGONAL_PASS
extern "C" __global__ void __launch_bounds__(resident_threads, 1)
    chemlanes_team_diagonal(const __grid_constant__ AdvanceCall call) {
  run_block<DiagonalTeamKernel<gpu_stride>>(call);
}
#else
extern "C" __global__ void __launch_bounds__(resident_threads, 1)
    chemlanes_team_advance(const __grid_constant__ AdvanceCall call) {
  run_block<TeamKernel<linear::PivotedTail, gpu_stride>>(call);
}
#endif

}  // namespace chemlanes::detail::batch
#endif
