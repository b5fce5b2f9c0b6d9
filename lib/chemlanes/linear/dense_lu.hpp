#pragma once

#include "chemlanes/lanes/serial_lanes.hpp"
#include "chemlanes/linear/panel_update.hpp"

namespace chemlanes::detail::linear {

/// P A = L U in place, with the pivots in L and a unit diagonal in U. Each cell has its own row swaps.
/// Its numbers are those of Arrays: the lanes, or their FloatTwins. Floats never swap rows.
template <class Lanes, class Arrays = Lanes>
struct DenseLu {
  using Real = typename Arrays::Real;
  using Vector = typename Arrays::Vector;
  using Operand = Loaded<Lanes, Real>;

  static constexpr bool pivots = std::is_same_v<Arrays, Lanes>;
  static constexpr int panel = dense_panel;
  /// The diagonal stays the pivot unless a row below is this many times larger. Swaps are then rare.
  static constexpr double pivot_ratio = 100;

  int n;
  Vector matrix;
  Vector inverse_pivots;
  typename Lanes::Vector pivot_rows;  ///< The row that was swapped with row k, or k.
  typename Lanes::Vector origins;     ///< The row that all those swaps have brought to row k.

  CHEMLANES_INLINE Real& operator()(int row, int column) const {
    return matrix[dense_index<Lanes::column_major>(n, row, column)];
  }

  /// Returns whether any cell swapped rows. A singular matrix leaves an inverse pivot that is not finite.
  [[nodiscard]] CHEMLANES_PHASE bool factor(const Lanes& lanes) const {
    const DenseLu lu = *this;  // A copy stays in registers across the stores.
    bool swapped = false;
    if constexpr (pivots)
      lanes.for_each(n, [&](int k) CHEMLANES_BODY { lu.origins[k] = static_cast<double>(k); });
    for (int first = 0; first < n; first += panel) {
      const int last = first + panel < n ? first + panel : n;
      for (int k = first; k < last; ++k) swapped = lu.eliminate(lanes, first, k) || swapped;
      if (last < n) lu.update_below_panel(lanes, first);
    }
    return swapped;
  }

 private:
  /// An entry with the panel's columns [first, k) eliminated.
  [[nodiscard]] CHEMLANES_INLINE Real reduced(int row, int column, int first, int k) const {
    const DenseLu& a = *this;
    Real value = a(row, column);
    CHEMLANES_UNROLL
    for (int m = 0; m < panel - 1; ++m) {
      if (first + m < k) value = mul_sub(a(row, first + m), a(first + m, column), value);
    }
    return value;
  }

  /// Completes column k of L and row k of U.
  [[nodiscard]] CHEMLANES_INLINE bool eliminate(const Lanes& lanes, int first, int k) const {
    const DenseLu& a = *this;
    Real pivot = reduced(k, k, first, k);
    bool swaps = false;
    if constexpr (pivots) {
      swaps = reduce_column_and_pivot(lanes, first, k, pivot);
    } else {
      lanes.for_each(n - k - 1,
                     [&](int i) CHEMLANES_BODY { a(k + 1 + i, k) = reduced(k + 1 + i, k, first, k); });
    }
    const Real inverse = Real(1.0F) / pivot;
    lanes.single([&]() CHEMLANES_BODY { inverse_pivots[k] = inverse; });
    lanes.for_each(n - k - 1, [&](int j) CHEMLANES_BODY {
      a(k, k + 1 + j) = reduced(k, k + 1 + j, first, k) * inverse;
    });
    lanes.sync();
    return swaps;
  }

  /// Completes column k of L, and replaces a weak pivot by the largest entry below it.
  [[nodiscard]] CHEMLANES_INLINE bool reduce_column_and_pivot(const Lanes& lanes, int first, int k,
                                                              Real& pivot) const {
    const DenseLu& a = *this;
    Real pivot_row = static_cast<double>(k);
    const Real limit = pivot_ratio * abs(pivot);
    typename Lanes::Mask weak(false);
    lanes.for_each(n - k - 1, [&](int i) CHEMLANES_BODY {
      const Real value = reduced(k + 1 + i, k, first, k);
      a(k + 1 + i, k) = value;
      weak = weak || abs(value) > limit;
    });
    const bool swaps = lanes.any(weak);
    if (swaps) {
      lanes.single([&]() CHEMLANES_BODY { a(k, k) = pivot; });
      const auto largest = lanes.argmax_abs(k + 1, n, [&](int row) CHEMLANES_BODY { return a(row, k); });
      pivot_row = select(largest.magnitude > limit, largest.index, pivot_row);
      swap_rows(lanes, k, pivot_row);
      pivot = a(k, k);
    }
    lanes.single([&]() CHEMLANES_BODY { pivot_rows[k] = pivot_row; });
    return swaps;
  }

  CHEMLANES_INLINE void swap_rows(const Lanes& lanes, int k, const Real& other_rows) const {
    const DenseLu& a = *this;
    for (int slot = 0; slot < slot_count<Real>; ++slot) {
      const int other = static_cast<int>(slot_of(other_rows, slot));
      if (other == k) continue;
      lanes.for_each(n, [&](int column) CHEMLANES_BODY { swap_slot(a(k, column), a(other, column), slot); });
      lanes.single([&]() CHEMLANES_BODY { swap_slot(origins[k], origins[other], slot); });
    }
    lanes.sync();
  }

  CHEMLANES_INLINE void update_below_panel(const Lanes& lanes, int first) const {
    const int corner = first + panel, size = n;
    const auto line = [=](int i) CHEMLANES_BODY {
      const int start = (corner + i) * size, factor = start + first;
      return PanelLine{start, {factor, factor + 1, factor + 2, factor + 3}};
    };
    const auto across = [=](int j) CHEMLANES_BODY {
      const int factor = first * size + corner + j;
      return PanelLine{corner + j, {factor, factor + size, factor + 2 * size, factor + 3 * size}};
    };
    update_by_panel<Lanes, Real>(lanes, matrix, size - corner, line, size - corner, across);
  }
};

}  // namespace chemlanes::detail::linear
