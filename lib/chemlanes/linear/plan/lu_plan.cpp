#include "chemlanes/linear/plan/lu_plan.hpp"

#include <algorithm>
#include <utility>

namespace chemlanes::detail::linear {
namespace {

template <class Item>
void add_to_level(std::vector<std::vector<Item>>& levels, int level, Item item) {
  if (count_of(levels) <= level) levels.resize(level + 1);
  levels[level].push_back(std::move(item));
}

Row<int> substitution_row(int pivot, const std::vector<int>& columns, const Ordering& ordering) {
  Row<int> row{ordering.unknowns[pivot], {}};
  for (const int column : columns) row.terms.push_back(ordering.unknowns[column]);
  return row;
}

/// The levels of the head's pivots, and then of the tail's, which all come last.
std::vector<int> pivot_levels(const Ordering& ordering) {
  std::vector<int> levels = ordering.levels;
  levels.resize(ordering.unknowns.size(), *std::max_element(levels.begin(), levels.end()) + 1);
  return levels;
}

}  // namespace

LuPlan::LuPlan(const Ordering& ordering, TableContext& context)
    : column_major_(context.target.column_major),
      unknowns_(ordering.unknowns),
      rank_(ordering.unknowns.size()),
      places_(ordering.unknowns.size()) {
  const int size = count_of(rank_);
  for (int k = 0; k < size; ++k) rank_[ordering.unknowns[k]] = k;
  Pattern left(size);  // The columns of each row of L, within the head.
  for (int k = 0; k < ordering.head; ++k) {
    for (const int row : ordering.below[k]) left[row].push_back(k);
  }
  schedule_.head = ordering.head;
  schedule_.tail = size - ordering.head;
  schedule_.unknowns = context.store.add(ordering.unknowns);
  schedule_.lower_start = ordering.head > 0 ? size : 0;
  plan_forward(ordering, left, context);
  schedule_.upper_start = schedule_.lower_start + schedule_.forward.terms.size;
  plan_backward(ordering, context);
  schedule_.tail_start = schedule_.upper_start + schedule_.backward.terms.size;
  if (ordering.head > 0) {
    const std::vector<Supernode> supernodes = find_supernodes(ordering, context.target);
    plan_supernodes(supernodes, context.store);
    plan_updates(ordering, left, supernodes, context);
  }

  used_.resize(schedule_.tail_start);
  for (int k = 0; k < size; ++k) {
    if (k < ordering.head) used_[unknowns_[k]] = true;
    for (const auto& [column, place] : places_[k]) used_[place] = true;
  }

  schedule_.matrix = context.workspace.take(places());
  schedule_.tail_pivots = context.workspace.take(schedule_.tail);
  schedule_.tail_pivot_rows = context.workspace.take(schedule_.tail);
  schedule_.tail_origins = context.workspace.take(schedule_.tail);
  schedule_.tail_right = context.workspace.take(2 * schedule_.tail);
  schedule_.right = context.workspace.take(size);
}

int LuPlan::entries() const {
  return static_cast<int>(std::count(used_.begin(), used_.end(), true)) + schedule_.tail * schedule_.tail;
}

std::int64_t LuPlan::multiply_adds() const {
  const std::int64_t tail = schedule_.tail;
  return head_products_ + (tail - 1) * tail * (2 * tail - 1) / 6;
}

int LuPlan::place_by_rank(int row, int column) const {
  const int head = schedule_.head, tail = schedule_.tail;
  if (row < head || column < head) return row == column ? unknowns_[row] : places_[row].at(column);
  return schedule_.tail_start + (column_major_ ? dense_index<true>(tail, row - head, column - head)
                                               : dense_index<false>(tail, row - head, column - head));
}

void LuPlan::plan_forward(const Ordering& ordering, const Pattern& left, TableContext& context) {
  std::vector<std::vector<Row<int>>> levels;
  std::vector<int> level_of(ordering.head, -1);
  for (int k = 0; k < ordering.head; ++k) {
    for (const int m : left[k]) level_of[k] = std::max(level_of[k], level_of[m] + 1);
    if (level_of[k] >= 0) add_to_level(levels, level_of[k], substitution_row(k, left[k], ordering));
  }
  const int last = count_of(levels);
  for (int k = ordering.head; k < count_of(left); ++k) {
    if (!left[k].empty()) add_to_level(levels, last, substitution_row(k, left[k], ordering));
  }
  SparseProductBuilder<int> builder(context);
  for (const auto& rows : levels) {
    builder.add_level(rows, [&](int row, int unknown, int t) {
      places_[rank_[row]][rank_[unknown]] = schedule_.lower_start + t;
      return unknown;
    });
  }
  schedule_.forward = builder.finish();
}

std::vector<Row<int>> LuPlan::take_tail_terms(std::vector<std::vector<Row<int>>>& levels) const {
  std::vector<Row<int>> taken;
  for (std::vector<Row<int>>& rows : levels) {
    for (auto& [unknown, terms] : rows) {
      const auto tail =
          std::find_if(terms.begin(), terms.end(), [&](int j) { return rank_[j] >= schedule_.head; });
      if (tail != terms.end()) taken.push_back({unknown, {tail, terms.end()}});
      terms.erase(tail, terms.end());
    }
  }
  return taken;
}

void LuPlan::plan_backward(const Ordering& ordering, TableContext& context) {
  std::vector<std::vector<Row<int>>> levels;
  std::vector<int> level_of(ordering.unknowns.size(), -1);
  for (int k = ordering.head - 1; k >= 0; --k) {
    level_of[k] = 0;
    for (const int j : ordering.right[k]) level_of[k] = std::max(level_of[k], level_of[j] + 1);
    add_to_level(levels, level_of[k], substitution_row(k, ordering.right[k], ordering));
  }
  // Most terms are the tail's. A team takes those all at once, if that spares many thin levels the wait.
  if (context.target.parallel && levels.size() > 6) {
    levels.insert(levels.begin(), take_tail_terms(levels));
    schedule_.first_backward_pivots = 1;
  }
  SparseProductBuilder<int> builder(context);
  for (const auto& rows : levels) {
    builder.add_level(rows, [&](int row, int unknown, int t) {
      places_[rank_[row]][rank_[unknown]] = schedule_.upper_start + t;
      return unknown;
    });
  }
  schedule_.backward = builder.finish();
}

void LuPlan::plan_supernodes(const std::vector<Supernode>& supernodes, TableStore& store) {
  if (supernodes.empty()) return;
  const int head = schedule_.head;
  schedule_.zero = unknowns_[head];  // The tail's unknowns have their pivots elsewhere.
  std::vector<PanelRange> ranges;
  std::vector<PanelLine> lines;
  const auto add_lines = [&](const Supernode& supernode, bool along_memory) {
    const bool are_rows = along_memory != column_major_;
    for (const int i : are_rows ? supernode.rows : supernode.columns) {
      PanelLine line{along_memory ? schedule_.tail_start + i * schedule_.tail : i, {}};
      std::fill_n(line.factors, dense_panel, schedule_.zero);
      for (int m = 0; m < count_of(supernode.pivots); ++m) {
        const int pivot = supernode.pivots[m];
        const auto& row = places_[are_rows ? head + i : pivot];
        if (const auto found = row.find(are_rows ? pivot : head + i); found != row.end())
          line.factors[m] = found->second;
      }
      lines.push_back(line);
    }
    return count_of(lines);
  };
  for (const Supernode& supernode : supernodes)
    ranges.push_back({count_of(lines), add_lines(supernode, true), add_lines(supernode, false)});
  schedule_.supernodes = store.add(ranges);
  schedule_.supernode_lines = store.add(lines);
}

void LuPlan::plan_updates(const Ordering& ordering, const Pattern& left,
                          const std::vector<Supernode>& supernodes, TableContext& context) {
  const int size = count_of(left);
  std::vector<bool> in_supernode(ordering.head);
  for (const Supernode& supernode : supernodes) {
    for (const int k : supernode.pivots) in_supernode[k] = true;
  }
  const std::vector<int> level_of = pivot_levels(ordering);
  std::vector<std::vector<Row<IndexPair>>> updates(level_of.back() + 1);
  std::vector<std::vector<IndexPair>> scalings(updates.size());
  std::vector<std::vector<int>> upper_places(ordering.head);
  for (int k = 0; k < ordering.head; ++k) {
    for (const int j : ordering.right[k]) upper_places[k].push_back(place_by_rank(k, j));
    for (const int i : ordering.below[k])
      scalings[level_of[k]].push_back({place_by_rank(i, k), unknowns_[k]});
  }
  std::vector<std::vector<IndexPair>> products(size);
  // The entries go tile by tile, since those of a tile read the same few rows of L and columns of U.
  constexpr int tile = 16;
  std::vector<IndexPair> tile_of(places());
  for (int row = 0; row < size; ++row) {
    for (const int m : left[row]) {
      const int lower_place = place_by_rank(row, m);
      for (int u = 0; u < count_of(upper_places[m]); ++u) {
        const int column = ordering.right[m][u];
        if (in_supernode[m] && std::min(row, column) >= ordering.head) break;
        products[column].push_back({lower_place, upper_places[m][u]});
      }
      head_products_ += count_of(upper_places[m]);
    }
    for (int column = 0; column < size; ++column) {
      const bool is_pivot =
          column == row && row < ordering.head;  // To be inverted, even with nothing to subtract.
      if (products[column].empty() && !is_pivot) continue;
      tile_of[place_by_rank(row, column)] = {row / tile, column / tile};
      updates[level_of[std::min(row, column)]].push_back(
          {place_by_rank(row, column), std::exchange(products[column], {})});
    }
  }

  SparseProductBuilder<IndexPair> builder(context);
  std::vector<IndexPair> all_scalings;
  std::vector<int> starts{0};
  for (int level = 0; level < count_of(updates); ++level) {
    std::stable_sort(updates[level].begin(), updates[level].end(), [&](const auto& a, const auto& b) {
      const IndexPair first = tile_of[a.index], second = tile_of[b.index];
      return std::pair(first.first, first.second) < std::pair(second.first, second.second);
    });
    builder.add_level(updates[level]);
    all_scalings.insert(all_scalings.end(), scalings[level].begin(), scalings[level].end());
    starts.push_back(count_of(all_scalings));
  }
  schedule_.updates = builder.finish();
  schedule_.scalings = context.store.add(all_scalings);
  schedule_.scaling_starts = context.store.add(starts);
}

}  // namespace chemlanes::detail::linear
