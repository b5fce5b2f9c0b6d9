#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "chemlanes/batch/engines/team/device_queue.hpp"
#include "chemlanes/lanes/table_store.hpp"

namespace chemlanes::detail::batch {

/// How the teams are launched. No choice here changes a result's bits.
struct TeamShape {
  int cells = 1, lanes = 1, teams = 1;  ///< The cells are a power of two.

  [[nodiscard]] int log2_cells() const { return __builtin_ctz(static_cast<unsigned>(cells)); }
  [[nodiscard]] std::int64_t resident_cells() const { return std::int64_t{teams} * cells; }

  /// With fewer than four cells in a tile, its threads would use too little of what they fetch from memory.
  [[nodiscard]] bool can_halve() const { return cells > 4; }
  [[nodiscard]] TeamShape halved() const { return {cells / 2, lanes * 2, teams}; }
};

/// A thread spends most of its time waiting for memory, so a GPU does best with many cells in flight and few
/// lanes for each. The more work a cell has, the more lanes it keeps busy.
inline TeamShape choose_gpu_shape(WorkspaceSize size, int multiprocessors, bool has_tiles) {
  const int busy = size.busy_doubles() + size.saved_doubles;  // Floats save bytes, and no work.
  TeamShape shape = busy < 400      ? TeamShape{64, 2}
                    : busy < 2000   ? TeamShape{32, 4}
                    : busy < 7000   ? TeamShape{32, 8}
                    : busy < 25000  ? TeamShape{32, 16}
                    : busy < 100000 ? TeamShape{32, 32}
                                    : TeamShape{16, 64};
  if (!has_tiles) shape = {1, std::max(32, shape.lanes)};
  constexpr std::int64_t team_limit = std::int64_t{64} << 20, total_limit = std::int64_t{4} << 30;
  const std::int64_t cell_bytes = std::int64_t{8} * size.doubles;
  while (shape.cells > 1 && shape.cells * cell_bytes > team_limit) shape = shape.halved();
  const int resident = multiprocessors * (resident_threads / (shape.cells * shape.lanes));
  shape.teams =
      static_cast<int>(std::clamp<std::int64_t>(total_limit / (shape.cells * cell_bytes), 1, resident));
  return shape;
}

/// Cells are interleaved in whole groups of `stride`, which TeamLanes aligns.
inline std::size_t workspace_doubles(TeamShape shape, WorkspaceSize size, int stride) {
  const int groups = (shape.cells * shape.teams + stride - 1) / stride;
  return static_cast<std::size_t>(size.doubles) * stride * groups + stride;
}

/// A batch that would leave teams without cells gives each cell more lanes instead.
inline TeamShape fit_to_batch(TeamShape shape, std::int64_t cells) {
  while (shape.can_halve() && cells <= shape.resident_cells() / 2) shape = shape.halved();
  shape.teams =
      static_cast<int>(std::clamp<std::int64_t>((cells + shape.cells - 1) / shape.cells, 1, shape.teams));
  return shape;
}

/// The adaptive pass ends when its longest cell does. Twice the lanes make a step about 1.4 times as fast, so
/// a cell gets them while the longest would outlast the others by more than that.
inline TeamShape fit_to_costs(TeamShape shape, const DeviceCounters& counts) {
  double longest = 0, total = 0;
  for (int cost = 0; cost < Deferred::costs; ++cost) {
    const double steps = 1 + 2 * cost;  // Roughly: four for each halving of the first one.
    total += steps * static_cast<double>(counts.by_cost[cost]);
    if (counts.by_cost[cost] > 0) longest = steps;
  }
  while (shape.can_halve() && longest * static_cast<double>(shape.resident_cells()) > 1.4 * total)
    shape = shape.halved();
  return shape;
}

}  // namespace chemlanes::detail::batch
