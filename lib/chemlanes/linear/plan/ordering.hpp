#pragma once

#include <vector>

namespace chemlanes::detail::linear {

/// The columns in which each row of a square matrix has entries. The diagonal is implied.
using Pattern = std::vector<std::vector<int>>;

/// An order of elimination, as a sparse head and a dense tail. Everything but `unknowns` counts in that
/// order.
struct Ordering {
  std::vector<int> unknowns;
  int head = 0;
  /// For each pivot k of the head, the rows of column k of L and the columns of row k of U, fill included.
  std::vector<std::vector<int>> below, right;
  std::vector<int> levels;  ///< The first level at which each of those pivots can be completed.
};

struct HeadRule {
  /// The head ends when its best pivot would touch more than this share of what is left,
  double density;
  int multiple = 1;  ///< and the tail's size is a multiple of this.
  /// If it is above zero, a pivot with up to so many times the multiply-adds of the best goes first, if that
  /// spares a level. The pivots of a level do not depend on each other.
  double slack = 0;
};

/// Eliminates the unknown that makes the least fill, again and again. The last `border` unknowns always stay
/// in the tail.
[[nodiscard]] Ordering order_by_minimum_fill(const Pattern& pattern, int border, const HeadRule& rule);

/// The order of a dense matrix, which has a tail and no head.
[[nodiscard]] Ordering order_densely(int size);

}  // namespace chemlanes::detail::linear
