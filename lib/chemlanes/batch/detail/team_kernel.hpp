#pragma once

#include <Kokkos_Core.hpp>

#include "chemlanes/batch/detail/advance_pass.hpp"
#include "chemlanes/batch/detail/float_environment.hpp"
#include "chemlanes/batch/detail/kokkos_version.hpp"
#include "chemlanes/batch/detail/properties_pass.hpp"
#include "chemlanes/batch/detail/team_shape.hpp"
#include "chemlanes/lanes/team_lanes.hpp"

namespace chemlanes::detail {

/// What the teams of one round of passes count, in the device's memory.
struct TeamCounters {
  using Count = std::uint64_t;  // Kokkos adds to an unsigned long long by compare-and-swap, 100 times slower.
  Count taken, taken_deferred, costly, others, repaired, skipped, failed, steps;
};

/// The Queue of all teams.
struct TeamQueue {
  Pass pass;
  std::int64_t first_cell, size;
  DeferredList deferred;
  TeamCounters* counters;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Deferred next() const {
    if (pass == Pass::adaptive) {
      const std::int64_t i = add(counters->taken_deferred, 1);
      const auto costly = static_cast<std::int64_t>(counters->costly),
                 others = static_cast<std::int64_t>(counters->others);
      return i < costly + others ? deferred.in_order(i, costly) : Deferred{-1, 1, 0};
    }
    const std::int64_t i = add(counters->taken, 1);
    return {i < size ? first_cell + i : -1, 1, 0};
  }

  KOKKOS_FORCEINLINE_FUNCTION void defer(const Deferred& cell, bool costly) const {
    deferred.place(costly, add(costly ? counters->costly : counters->others, 1)) = cell;
  }

  template <class... Details>
  KOKKOS_FORCEINLINE_FUNCTION void attempted(const Details&... /*details*/) const {}

  KOKKOS_FORCEINLINE_FUNCTION void count(int outcome, std::int64_t attempts) const {
    if (attempts > 0) add(counters->steps, attempts);
    if (outcome < 0) add(counters->failed, 1);
    if (outcome == status::skipped) add(counters->skipped, 1);
    if (outcome == status::repaired) add(counters->repaired, 1);
  }

 private:
  static KOKKOS_FORCEINLINE_FUNCTION std::int64_t add(TeamCounters::Count& counter, std::int64_t amount) {
    return static_cast<std::int64_t>(
        Kokkos::atomic_fetch_add(&counter, static_cast<TeamCounters::Count>(amount)));
  }
};

/// Each team stays until the queue is empty, so the workspace is per resident team, never per cell.
template <class Tail, bool Evaluates>
struct TeamKernel {
  using Policy = Kokkos::TeamPolicy<Device, Kokkos::LaunchBounds<resident_threads, 1>>;
  using Member = typename Policy::member_type;
  using Lanes = Workspace<TeamLanes<Member>>;

  Problem problem;
  CellData data;
  Properties wanted;
  TeamQueue queue;
  int cells;  ///< Of a tile.
  WorkspaceSize size;
  double* memory;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::size_t scratch_bytes() const {
    return sizeof(double) * Lanes::scratch_size * cells;
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Member& member) const {
#ifndef CHEMLANES_ON_DEVICE
    const QuietFloats quiet;
#endif
    auto* scratch = static_cast<double*>(member.team_shmem().get_shmem(scratch_bytes()));
    const TeamLanes<Member> team(member, cells, scratch);
    const Lanes lanes(
        team, team.vector(memory + static_cast<std::size_t>(size.doubles) * cells * member.league_rank()));
    if constexpr (Evaluates) {
      PropertiesPass<Lanes, const TeamQueue>(lanes, problem, data, wanted, queue).run();
    } else {
      AdvancePass<Lanes, const TeamQueue, Tail>(lanes, problem, data, queue.pass, queue).run();
    }
  }
};

}  // namespace chemlanes::detail
