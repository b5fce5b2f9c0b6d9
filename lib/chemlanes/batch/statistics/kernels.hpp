#pragma once

#include <cstdint>

#include "chemlanes/batch/arguments/cell_data.hpp"
#include "chemlanes/batch/statistics/records.hpp"
#include "chemlanes/collectives/counters.hpp"
#include "chemlanes/collectives/group_by_key.hpp"
#include "chemlanes/collectives/warp_reduce.hpp"

// The kernels that add cells to a tally. A `position` counts the cells in the order of their zones.
namespace chemlanes::detail::batch {

/// The cells of an advance that has ended, grouped by zone.
struct ZonedCells {
  CellData data;
  Strided<const int> zone;
  collectives::Groups zones;
  /// The address of cell 0 in each column of the composition; null for a column that is left alone.
  const double* const* columns = nullptr;

  [[nodiscard]] CHEMLANES_INLINE CellIndex at(std::int64_t position) const {
    return data.place(zones.item_at(position));
  }
  [[nodiscard]] CHEMLANES_INLINE bool was_advanced(const CellIndex& cell) const {
    return data.status(cell) == status::advanced || data.status(cell) == status::repaired;
  }
  [[nodiscard]] CHEMLANES_INLINE double residual(const CellIndex& cell, int kind) const {
    return abs(kind == 0 ? data.element_residual(cell) : data.energy_residual(cell));
  }
};

/// A cell's zone, as the key to group by.
struct ZoneOf {
  ZonedCells cells;

  CHEMLANES_INLINE int operator()(std::int64_t cell) const { return cells.zone(cells.data.place(cell)); }
};

/// Reduces the steps, the temperatures and the residuals.
struct SumsReducer {
  using Value = Sums;
  ZonedCells cells;

  [[nodiscard]] CHEMLANES_INLINE Sums init() const { return {}; }
  [[nodiscard]] CHEMLANES_INLINE Sums item(std::int64_t position) const {
    const CellIndex cell = cells.at(position);
    Sums sums{cells.data.steps(cell), cells.data.rejections(cell)};
    if (cells.was_advanced(cell)) {
      const double temperature = cells.data.temperature.read(cell);
      sums.add({0, 0, {temperature, temperature}, {cells.residual(cell, 0), cells.residual(cell, 1)}});
    }
    return sums;
  }
  CHEMLANES_INLINE void join(Sums& into, const Sums& later) const { into.add(later); }
};

/// What a cell adds to the counters of its zone: its status, its cost and its heat release.
struct CountsOf {
  ZonedCells cells;

  CHEMLANES_INLINE collectives::Increments<5> operator()(std::int64_t position) const {
    const CellIndex cell = cells.at(position);
    const std::int64_t first = cells.zones.group_at(position) * counter::count;
    int cost = 0;
    for (int steps = cells.data.steps(cell); steps > 0; steps >>= 1) ++cost;
    const collectives::exact_sum::Term heat = collectives::exact_sum::term_of(
        cells.was_advanced(cell) ? cells.data.heat_release_rate.read(cell) : 0);
    const std::int64_t digit = first + counter::first_digit + heat.first;
    return {{{first + cells.data.status(cell) - counter::lowest_status, 1},
             {first + counter::first_cost + cost, 1},
             {digit, heat.digits[0]},
             {digit + 1, heat.digits[1]},
             {digit + 2, heat.digits[2]}}};
  }
};

/// A scan over the cells, which copies the first failures. A failed cell still has the state that it came
/// with.
struct ListFailures {
  ZonedCells cells;
  std::int64_t wanted;
  FailureRecord* failures;
  double* compositions;

  [[nodiscard]] CHEMLANES_INLINE std::int64_t amount(std::int64_t number) const {
    return cells.data.status(cells.data.place(number)) < 0 ? 1 : 0;
  }

  CHEMLANES_INLINE void store(std::int64_t number, std::int64_t before) const {
    if (before >= wanted || amount(number) == 0) return;
    const CellData& data = cells.data;
    const CellIndex cell = data.place(number);
    failures[before] = {number,
                        data.status(cell),
                        data.steps(cell),
                        data.rejections(cell),
                        cells.zone ? cells.zone(cell) : 0,
                        data.dt ? data.dt.read(cell) : data.common_dt,
                        data.temperature.read(cell),
                        data.given ? data.given.read(cell) : 0,
                        data.energy ? data.energy.read(cell) : 0};
    const std::int64_t count = data.composition.columns, offset = data.composition.offset(cell);
    for (int column = 0; column < count; ++column) {
      const double* const values = cells.columns[column];
      compositions[before * count + column] = values ? data.composition.scale * values[offset] : 0;
    }
  }
};

// Sums by zone. A zone's cells are neighbours, so a warp first joins each run of them, and only the run's
// head needs atomics.

inline constexpr int zone_tile = 512;

/// Adds each cell's Sums to those of its zone.
struct SumByZone {
  SumsReducer reducer;
  ZoneSums* records;

  template <class Team>
  CHEMLANES_INLINE void operator()(const Team& team) const {
    const collectives::Groups& zones = reducer.cells.zones;
    const collectives::Tile tile(team.index(), zone_tile, reducer.cells.data.count);
    const auto position = [&](int warp, int lane) {
      return tile.first + warp * collectives::widest_warp + lane;
    };
    collectives::reduce_segments<collectives::Flags::heads>(
        team, {collectives::widest_warp, tile.size},
        [&](int warp, int lane) { return zones.heads[position(warp, lane)] != 0; },
        [&](int warp, int lane) { return reducer.item(position(warp, lane)); },
        [&](int /*warp*/, Sums& into, const Sums& later) { into.add(later); },
        [&](int warp, int lane, const Sums& run) {
          Sums& sums = records[zones.groups[position(warp, lane)]].sums;
          team.atomic_add(&sums.steps, run.steps);
          team.atomic_add(&sums.rejections, run.rejections);
          team.atomic_min(&sums.temperature.lowest, run.temperature.lowest);
          team.atomic_max(&sums.temperature.highest, run.temperature.highest);
          for (int kind = 0; kind < residual_kinds; ++kind)
            team.atomic_max(&sums.residuals[kind], run.residuals[kind]);
        });
  }
};

/// Finds the first cells that have their zone's largest residuals, once those are known.
struct FindWorstCells {
  ZonedCells cells;
  ZoneSums* records;

  template <class Team>
  CHEMLANES_INLINE void operator()(const Team& team) const {
    const collectives::Tile tile(team.index(), zone_tile, cells.data.count);
    for (std::int64_t position = tile.first + team.rank(); position < tile.first + tile.size;
         position += team.size()) {
      const CellIndex cell = cells.at(position);
      if (!cells.was_advanced(cell)) continue;
      ZoneSums& record = records[cells.zones.group_at(position)];
      for (int kind = 0; kind < residual_kinds; ++kind) {
        if (cells.residual(cell, kind) == record.sums.residuals[kind])
          team.atomic_min(&record.worst_cells[kind], cells.zones.item_at(position));
      }
    }
  }
};

// The ranges of the mass fractions, which are most of the work.

/// Where a cell is in each column, and what makes its values mass fractions: NaN, if it does not count. With
/// these at hand, the loops over the columns need neither the layout nor a branch.
struct FractionRow {
  std::int64_t offset;
  double factor;
};

/// Finds the FractionRow of each position.
struct ListFractionRows {
  ZonedCells cells;
  FractionRow* rows;

  CHEMLANES_INLINE void operator()(std::int64_t position) const {
    const CellIndex cell = cells.at(position);
    const Strided<const double>& composition = cells.data.composition;
    FractionRow row{composition.offset(cell), composition.scale};
    if (!cells.was_advanced(cell)) {
      row.factor = not_a_number;
    } else if (cells.data.per_volume) {
      double density = 0;
      for (int column = 0; column < composition.columns; ++column) {
        if (cells.columns[column]) density += cells.columns[column][row.offset];
      }
      row.factor = 1 / density;
    }
    rows[position] = row;
  }
};

/// The ranges of neighbouring columns, which fill a CPU's vector or a sector of a GPU's memory.
struct RangeBlock {
  static constexpr int size = 4;
  double lowest[size] = {infinity, infinity, infinity, infinity};
  double highest[size] = {-infinity, -infinity, -infinity, -infinity};

  /// Both ways of widening ignore a NaN in `other`.
  CHEMLANES_INLINE void widen(const RangeBlock& other) {
    for (int i = 0; i < size; ++i) lowest[i] = other.lowest[i] < lowest[i] ? other.lowest[i] : lowest[i];
    for (int i = 0; i < size; ++i) highest[i] = other.highest[i] > highest[i] ? other.highest[i] : highest[i];
  }
  template <class Team>
  CHEMLANES_INLINE void widen_atomically(const Team& team, const RangeBlock& other) {
    for (int i = 0; i < size; ++i) {
      if (!(other.lowest[i] <= other.highest[i])) continue;
      team.atomic_min(&lowest[i], other.lowest[i]);
      team.atomic_max(&highest[i], other.highest[i]);
    }
  }
};

/// Reduces the ranges of each block of columns. An item may be NaN, so it must only ever be joined onto a
/// range.
struct FractionsReducer {
  using Value = RangeBlock;
  const double* const* columns;  ///< The columns that have a species, padded to whole blocks.
  const FractionRow* rows;
  std::int64_t count;

  [[nodiscard]] CHEMLANES_INLINE RangeBlock init(int /*block*/) const { return {}; }
  [[nodiscard]] CHEMLANES_INLINE RangeBlock item(std::int64_t position, int block) const {
    const FractionRow row = rows[position];
    const double* const* const first = columns + std::int64_t{block} * RangeBlock::size;
    // A CPU does not foresee these strides.
    constexpr int ahead = 256;
    if (position + ahead < count) prefetch(first[0] + rows[position + ahead].offset);
    RangeBlock item;
    for (int i = 0; i < RangeBlock::size; ++i)
      item.lowest[i] = item.highest[i] = first[i][row.offset] * row.factor;
    return item;
  }
  CHEMLANES_INLINE void join(RangeBlock& into, const RangeBlock& later, int /*block*/) const {
    into.widen(later);
  }
};

/// Each logical warp takes one block of a tile's columns, and each lane a strip of cells.
struct FractionsByZone {
  static constexpr int strip = 8, tile_size = strip * collectives::widest_warp;
  FractionsReducer reducer;
  const std::int64_t* zones;  ///< The zone of each position.
  int blocks;
  RangeBlock* ranges;

  template <class Team>
  CHEMLANES_INLINE void operator()(const Team& team) const {
    const collectives::Tile tile(team.index(), tile_size, reducer.count);
    const int strips = (tile.size + strip - 1) / strip;
    const auto last_of = [&](int lane) {
      return tile.first + (lane + 1 < strips ? (lane + 1) * strip : tile.size) - 1;
    };
    const auto add_to_zone = [&](std::int64_t position, int block, const RangeBlock& range) {
      ranges[zones[position] * blocks + block].widen_atomically(team, range);
    };
    // A strip belongs to the zone of its last cell. The cells of other zones go there one by one.
    const auto join_strip = [&](int block, int lane) CHEMLANES_BODY {
      const std::int64_t last = last_of(lane);
      std::int64_t position = tile.first + lane * strip;
      for (; zones[position] != zones[last]; ++position)
        add_to_zone(position, block, reducer.item(position, block));
      RangeBlock range;
      for (; position <= last; ++position) range.widen(reducer.item(position, block));
      return range;
    };
    collectives::reduce_segments<collectives::Flags::tails>(
        team, {strips, strips * blocks},
        [&](int /*block*/, int lane) { return zones[last_of(lane)] != zones[last_of(lane + 1)]; }, join_strip,
        [&](int /*block*/, RangeBlock& into, const RangeBlock& later) { into.widen(later); },
        [&](int block, int lane, const RangeBlock& run) { add_to_zone(last_of(lane), block, run); });
  }
};

}  // namespace chemlanes::detail::batch
