#pragma once

#include "chemlanes/batch/engines/team/team_kernel.hpp"

// The team kernel as NVRTC compiles it, without Kokkos. It is the same for every mechanism.
#ifdef __CUDACC_RTC__
namespace chemlanes::detail::batch {

extern "C" __global__ void __launch_bounds__(resident_threads, 1)
    chemlanes_team_advance(const __grid_constant__ AdvanceCall call) {
  run_block<TeamKernel<linear::PivotedTail, gpu_stride>>(call);
}

}  // namespace chemlanes::detail::batch
#endif
