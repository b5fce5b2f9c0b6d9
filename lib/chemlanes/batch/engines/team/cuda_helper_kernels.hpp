#pragma once

#include "chemlanes/batch/arguments/cell_copy.hpp"
#include "chemlanes/batch/engines/team/device_queue.hpp"
#include "chemlanes/batch/statistics/kernels.hpp"
#include "chemlanes/collectives/cuda_team.hpp"

namespace chemlanes::detail::batch {

namespace helper_kernels {

using namespace collectives;

/// The small kernels around the passes: their queue, the balancer's copies and the diagnostics. Launching one
/// that is not listed fails to compile.
using HelperKernels =
    KernelList<ForEachKernel<SortByStiffness>, ForEachKernel<OrderByCost>, ForEachKernel<CellCopy>,
               // Grouping by zone.
               ForEachKernel<ListKeys<ZoneOf>>, ReduceKernel<OneColumn<KeyBounds>>, ScanKernel<SplitByBit>,
               ForEachKernel<SplitByBit>, DifferenceKernel<int, int, Differs>,
               ForEachKernel<SaveBorder<DifferenceKernel<int, int, Differs>>>, ScanKernel<NumberGroups>,
               // Sums, ranges, counts and failures.
               ForEachKernel<Fill<ZoneSums>>, SumByZone, ReduceKernel<OneColumn<SumsReducer>>, FindWorstCells,
               ForEachKernel<ListFractionRows>, ForEachKernel<Fill<RangeBlock>>, FractionsByZone,
               ReduceKernel<FractionsReducer>, ForEachKernel<Fill<std::int64_t>>, CountKernel<CountsOf>,
               ForEachKernel<AddReplicas>, ScanKernel<ListFailures>>;

}  // namespace helper_kernels

using helper_kernels::HelperKernels;

}  // namespace chemlanes::detail::batch

/// Defines the entry point of one helper kernel, for NVRTC.
#define CHEMLANES_HELPER_KERNEL(index)                                                         \
  extern "C" __global__ void __launch_bounds__(chemlanes::detail::collectives::cuda_team_size) \
      chemlanes_helper_##index(                                                                \
          const __grid_constant__ chemlanes::detail::batch::HelperKernels::At<index> kernel) { \
    kernel(chemlanes::detail::collectives::CudaTeam());                                        \
  }
