#include "chemlanes/linear/plan/supernodes.hpp"

#include <algorithm>
#include <utility>

#include "chemlanes/linear/panel_update.hpp"
#include "chemlanes/linear/plan/bit_set.hpp"

namespace chemlanes::detail::linear {
namespace {

/// The entries of the tail that a pivot, or a group of them, updates.
struct Footprint {
  int pivot;
  BitSet rows, columns;
  int row_count, column_count;

  [[nodiscard]] int area() const { return row_count * column_count; }

  /// The area of the two together, less the products that the other brings.
  [[nodiscard]] int waste_with(const Footprint& other) const {
    return (row_count + other.rows.count_missing_from(rows)) *
               (column_count + other.columns.count_missing_from(columns)) -
           other.area();
  }

  void join(const Footprint& other) {
    rows.join(other.rows);
    columns.join(other.columns);
    row_count = rows.count();
    column_count = columns.count();
  }
};

Footprint footprint_of(int pivot, const Ordering& ordering) {
  const auto in_tail = [&](const std::vector<int>& unknowns) {
    BitSet set(count_of(ordering.unknowns) - ordering.head);
    for (const int k : unknowns) {
      if (k >= ordering.head) set.set(k - ordering.head);
    }
    return set;
  };
  const BitSet rows = in_tail(ordering.below[pivot]), columns = in_tail(ordering.right[pivot]);
  return {pivot, rows, columns, rows.count(), columns.count()};
}

/// What a panel costs, in single products. On a team it ends in a barrier.
double panel_cost(const Footprint& panel, Target target) {
  return 1.5 * panel.area() + 2 * (panel.row_count + panel.column_count) + (target.parallel ? 200 : 20);
}

}  // namespace

std::vector<Supernode> find_supernodes(const Ordering& ordering, Target target) {
  std::vector<Footprint> left;
  for (int k = 0; k < ordering.head; ++k) left.push_back(footprint_of(k, ordering));
  std::stable_sort(left.begin(), left.end(),
                   [](const auto& a, const auto& b) { return a.area() < b.area(); });

  // The largest pivot that is left takes the partners that fit it best.
  std::vector<Supernode> supernodes;
  while (!left.empty() && dense_panel * left.back().area() > panel_cost(left.back(), target)) {
    Footprint panel = std::move(left.back());
    left.pop_back();
    std::vector<int> pivots{panel.pivot};
    const auto is_taken = [&](const Footprint& other) {
      return std::count(pivots.begin(), pivots.end(), other.pivot) > 0;
    };
    int products = panel.area();
    while (count_of(pivots) < dense_panel) {
      const Footprint* best = nullptr;
      int least_waste = 0;
      for (const Footprint& other : left) {
        const int waste = panel.waste_with(other);
        if (is_taken(other) || (best && waste >= least_waste)) continue;
        best = &other;
        least_waste = waste;
      }
      if (!best) break;
      pivots.push_back(best->pivot);
      products += best->area();
      panel.join(*best);
    }
    if (products <= panel_cost(panel, target)) continue;
    left.erase(std::remove_if(left.begin(), left.end(), is_taken), left.end());
    supernodes.push_back({pivots, panel.rows.members(), panel.columns.members()});
  }
  return supernodes;
}

}  // namespace chemlanes::detail::linear
