#pragma once

#include "chemlanes/batch/engines/team/device_queue.hpp"
#include "chemlanes/batch/passes/advance_pass.hpp"
#include "chemlanes/batch/passes/diagonal_pass.hpp"
#include "chemlanes/compiled/generated_kernels.hpp"

namespace chemlanes::detail::batch {

/// The tables that the passes read at every step.
template <class Code>
struct SharedTables {
  static constexpr compiled::CodeShape shape = Code::shape();

  kinetics::ThermoRange fits[shape.shares_thermo ? shape.species * shape.thermo_ranges : 1];
  integrator::Tableau methods[2];
  reactor::SpeciesConstants species[shape.species];
  integrator::AmountTolerance tolerances[shape.species];
  int columns[shape.species];
};

/// The threads of a block copy a table to their shared memory, and point it there.
template <class T, int Size>
CHEMLANES_INLINE void share(Table<T>& table, T (&place)[Size], int thread, int threads) {
  for (int i = thread; i < Size; i += threads) place[i] = table[i];
  table = {place, Size};
}

#ifdef CHEMLANES_ON_CUDA
/// Groups that start together all stream their factors at the same time, and then all leave the memory idle.
/// So in a pass of more than one round, each waits for its own part of the time that a step takes.
__device__ __forceinline__ void stagger_start(const DeviceQueue& queue, const compiled::CodeShape shape) {
  if (queue.cells() <= static_cast<std::int64_t>(gridDim.x) * blockDim.x) return;
  constexpr int cycles_per_group = 4800, parts = 64;
  // Neighbouring blocks, which share an instruction cache, get distant parts, as do the groups of a block.
  const int part = (blockIdx.x * 37 + threadIdx.x / shape.group_threads() * (parts / 2)) % parts;
  const long long end = clock64() + shape.factor_groups * (cycles_per_group / parts) * part;
  while (clock64() < end) __nanosleep(500);
}
#endif

/// One thread's share of a pass on generated code. It stays until the queue is empty.
template <class Code, bool Diagonal>
CHEMLANES_INLINE void advance_on_generated_code(const AdvanceCall& call, double* shared) {
  using Lanes = compiled::ThreadLanes<Code>;
  constexpr compiled::CellLayout layout(Code::shape());
  static_assert(sizeof(SharedTables<Code>) <= layout.shape.shared_table_bytes());
#ifdef CHEMLANES_ON_CUDA
  __shared__ SharedTables<Code> tables;
  const int thread = threadIdx.x, threads = blockDim.x, block = blockIdx.x;
#else
  SharedTables<Code> tables;
  const int thread = 0, threads = 1, block = 0;
#endif
  if (call.queue.cells() == 0) return;
  Problem problem = call.problem;
  layout.apply(problem.reactor);
  if constexpr (layout.shape.shares_thermo)
    share(problem.reactor.kinetics.thermo.ranges, tables.fits, thread, threads);
  share(problem.methods, tables.methods, thread, threads);
  share(problem.reactor.species, tables.species, thread, threads);
  share(problem.reactor.step.tolerances, tables.tolerances, thread, threads);
  share(problem.columns, tables.columns, thread, threads);
#ifdef CHEMLANES_ON_CUDA
  __syncthreads();
  if constexpr (!Diagonal && !layout.shape.in_registers) stagger_start(call.queue, Code::shape());
#endif
  const Lanes lanes = Lanes::of(shared, thread, call.workspace, block * threads + thread);
  using Kernels = compiled::GeneratedKernels<Lanes>;
  if constexpr (Diagonal) {
    DiagonalPass<Lanes, const DeviceQueue, Kernels>(lanes, problem, call.data, call.queue).run();
  } else {
    AdvancePass<Lanes, const DeviceQueue, Kernels>(lanes, problem, call.data, call.queue.pass, call.queue)
        .run();
  }
}

}  // namespace chemlanes::detail::batch

// The entry point of the diagonal pass, or of the other two. They are compiled apart, and so side by side.
#define CHEMLANES_ENTRY_POINT(name, Code, diagonal)                                    \
  extern "C" __global__ void __launch_bounds__(Code::shape().threads, 1)               \
      name(const __grid_constant__ chemlanes::detail::batch::AdvanceCall call) {       \
    extern __shared__ __align__(16) double shared[];                                   \
    chemlanes::detail::batch::advance_on_generated_code<Code, diagonal>(call, shared); \
  }
#ifdef CHEMLANES_DIAGONAL_PASS
#define CHEMLANES_GENERATED_KERNEL(Code) CHEMLANES_ENTRY_POINT(chemlanes_compiled_diagonal, Code, true)
#else
#define CHEMLANES_GENERATED_KERNEL(Code) CHEMLANES_ENTRY_POINT(chemlanes_compiled_advance, Code, false)
#endif
