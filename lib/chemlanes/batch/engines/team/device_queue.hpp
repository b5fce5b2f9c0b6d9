#pragma once

#include <cstddef>
#include <cstdint>

#include "chemlanes/batch/passes/stiffness_test.hpp"
#include "chemlanes/lanes/intrinsics.hpp"

// The queue and the arguments of the kernels that a device runs.
namespace chemlanes::detail::batch {

/// The team kernel is compiled for this many threads on each multiprocessor, which sets its registers.
inline constexpr int resident_threads = 1024;
/// How many cells the team kernel's workspace interleaves on a GPU.
inline constexpr int gpu_stride = 32;
/// The doubles of scratch that the team kernel needs for each cell of a tile.
inline constexpr int team_scratch_doubles = 16;

CHEMLANES_INLINE constexpr std::size_t team_scratch_bytes(int cells) {
  return sizeof(double) * team_scratch_doubles * cells;
}

/// What the threads count in one round of passes, in the device's memory.
struct DeviceCounters {
  using Count = unsigned long long;  // The type that a GPU adds atomically.
  Count taken[4];                    ///< For each Pass, how many of its cells have been handed out.
  Count nonstiff, passed_on, deferred, handed_over, repaired, skipped, failed, steps;
  Count by_cost[Deferred::costs], ordered[Deferred::costs];
};

/// Adds to a counter atomically, and returns its earlier count.
CHEMLANES_INLINE std::int64_t fetch_add(DeviceCounters::Count& counter, std::int64_t amount) {
  const auto count = static_cast<DeviceCounters::Count>(amount);
#ifdef CHEMLANES_ON_CUDA_OR_HIP
  return static_cast<std::int64_t>(atomicAdd(&counter, count));
#else
  return static_cast<std::int64_t>(__atomic_fetch_add(&counter, count, __ATOMIC_RELAXED));
#endif
}

// A GPU's atomics on one counter take turns, at about a nanosecond each, and a hydrogen cell takes only a few
// in all. So in these two, one thread adds for all of its warp that have come with it.
#if defined(CHEMLANES_ON_CUDA) && __CUDA_ARCH__ >= 800
CHEMLANES_INLINE unsigned peers_at(const DeviceCounters::Count& counter) {
  return __match_any_sync(__activemask(), static_cast<unsigned>(reinterpret_cast<std::size_t>(&counter)));
}

CHEMLANES_INLINE int rank_among(unsigned peers) {
  unsigned lower_lanes = 0;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lower_lanes));
  return __popc(peers & lower_lanes);
}

CHEMLANES_INLINE std::int64_t count_one(DeviceCounters::Count& counter) {
  const unsigned peers = peers_at(counter);
  const int rank = rank_among(peers);
  const std::int64_t first = rank == 0 ? fetch_add(counter, __popc(peers)) : 0;
  return __shfl_sync(peers, first, lowest_bit(peers)) + rank;
}

CHEMLANES_INLINE void count_many(DeviceCounters::Count& counter, std::int64_t amount) {
  const unsigned peers = peers_at(counter), share = amount % (1 << 26);  // 32 shares fit in 32 bits.
  const unsigned sum = __reduce_add_sync(peers, share);
  const std::int64_t own = amount - share + (rank_among(peers) == 0 ? sum : 0);
  if (own > 0) fetch_add(counter, own);
}
#else
CHEMLANES_INLINE std::int64_t count_one(DeviceCounters::Count& counter) { return fetch_add(counter, 1); }
CHEMLANES_INLINE void count_many(DeviceCounters::Count& counter, std::int64_t amount) {
  fetch_add(counter, amount);
}
#endif

/// The Queue that all threads of a device share.
struct DeviceQueue {
  Pass pass;
  std::int64_t first_cell, size;
  Deferred* deferred;
  /// The cells of the diagonal pass, counted from the first; later, the order in which to take the deferred
  /// cells.
  int* order;
  int* passed_on;  ///< The cells of the quick pass, each as twice its number from the first, plus its
                   ///< attempts.
  std::int64_t* handed_over;  ///< The cells that the generated kernel leaves to the team kernel.
  DeviceCounters* counters;

  /// How many cells this pass has.
  [[nodiscard]] CHEMLANES_INLINE std::int64_t cells() const {
    if (pass == Pass::job) return size;
    return static_cast<std::int64_t>(pass == Pass::diagonal ? counters->nonstiff
                                     : pass == Pass::quick  ? counters->passed_on
                                                            : counters->deferred);
  }

  [[nodiscard]] CHEMLANES_INLINE Deferred next() const {
    const std::int64_t i = count_one(counters->taken[static_cast<int>(pass)]);
    if (i >= cells()) return {-1, 1, 0};
    if (pass == Pass::adaptive) return deferred[order[i]];
    if (pass == Pass::quick) return {first_cell + passed_on[i] / 2, 1, passed_on[i] % 2};
    return {first_cell + (pass == Pass::diagonal ? order[i] : i), 1, 0};
  }

  CHEMLANES_INLINE void pass_on(std::int64_t cell, int attempts) const {
    passed_on[count_one(counters->passed_on)] = 2 * static_cast<int>(cell - first_cell) + attempts;
  }

  CHEMLANES_INLINE void defer(const Deferred& cell) const {
    deferred[count_one(counters->deferred)] = cell;
    count_one(counters->by_cost[cell.cost]);
  }

  /// Leaves a cell to the team kernel, which does it from its start. Nothing of it may have been written.
  CHEMLANES_INLINE void hand_over(std::int64_t cell) const {
    handed_over[count_one(counters->handed_over)] = cell;
  }

  template <class... Details>
  CHEMLANES_INLINE void attempted(const Details&... /*details*/) const {}

  CHEMLANES_INLINE void count(int outcome, std::int64_t attempts) const {
    if (attempts > 0) count_many(counters->steps, attempts);
    if (outcome < 0) count_one(counters->failed);
    if (outcome == status::skipped) count_one(counters->skipped);
    if (outcome == status::repaired) count_one(counters->repaired);
  }
};

/// Before the passes, gives cell i to the first or the second. In the diagonal pass itself, a whole block
/// would wait while one thread looks for a cell.
struct SortByStiffness {
  Problem problem;
  CellData data;
  DeviceQueue queue;

  CHEMLANES_INLINE void operator()(std::int64_t i) const {
    if (i >= queue.size) return;
    if (looks_nonstiff(problem, data, queue.first_cell + i)) {
      queue.order[count_one(queue.counters->nonstiff)] = static_cast<int>(i);
    } else {
      queue.pass_on(queue.first_cell + i, 0);
    }
  }
};

/// Before the adaptive pass, puts deferred cell i in its place. A GPU has so many cells in flight that the
/// last of them are a good part of a call's time, unless they are the cheapest.
struct OrderByCost {
  DeviceQueue queue;

  CHEMLANES_INLINE void operator()(std::int64_t i) const {
    DeviceCounters& counters = *queue.counters;
    if (i >= static_cast<std::int64_t>(counters.deferred)) return;
    const int cost = queue.deferred[i].cost;
    auto place = count_one(counters.ordered[cost]);
    for (int higher = cost + 1; higher < Deferred::costs; ++higher)
      place += static_cast<std::int64_t>(counters.by_cost[higher]);
    queue.order[place] = static_cast<int>(i);
  }
};

/// The argument of a kernel that runs one pass.
struct AdvanceCall {
  Problem problem;
  CellData data;
  DeviceQueue queue;
  double* workspace;
  // These two are for the team kernel.
  int workspace_doubles;  ///< The size of each cell's workspace.
  int log2_cells;         ///< A tile has 2^log2_cells cells.
};

static_assert(sizeof(AdvanceCall) <= 4096, "CUDA allows a kernel's arguments no more");

}  // namespace chemlanes::detail::batch
