#pragma once

#include "chemlanes/collectives/segmented_sum.hpp"
#include "chemlanes/lanes/math.hpp"
#include "chemlanes/linear/dense_solve.hpp"

namespace chemlanes::detail {

struct alignas(8) IndexPair {
  int first, second;
};

/// The schedule of an LU factorisation with a sparse head, which keeps its diagonal pivots, and a dense tail.
///
/// The matrix is one array: the pivots of the head, its entries of L and of U in the order in which the two
/// substitutions read them, then the tail.
struct LuSchedule {
  int head = 0, tail = 0;
  Offset matrix;
  int lower_start = 0, upper_start = 0, tail_start = 0;

  /// Each row is an entry of the matrix, and each term the places of an l and a u whose product leaves it.
  /// The last level is the tail.
  SegmentedSum<IndexPair> updates;
  /// The entries of U, each with its pivot, that level i completes: from scaling_starts[i] on.
  Table<IndexPair> scalings;
  Table<int> scaling_starts;

  /// Each row is the number of a pivot, and term t the unknown that entry t of L or U multiplies.
  SegmentedSum<int> forward, backward;
  Table<int> unknowns;  ///< Of each pivot.

  Offset tail_pivots, tail_pivot_rows;
  Offset tail_right;
};

template <class Lanes, class Tail = PivotedTail>
class SparseLu {
 public:
  using Real = typename Lanes::Real;
  using Vector = typename Lanes::Vector;

  CHEMLANES_INLINE SparseLu(const Lanes& lanes, const LuSchedule& schedule)
      : lanes_(lanes), schedule_(schedule) {}

  CHEMLANES_INLINE void factor() {
    if (schedule_.head > 0) eliminate_head();
    swapped_ = Tail::factor(lanes_, tail());
  }

  /// Whether the determinant is positive, and no pivot of the head smaller than 1 / largest_inverse_pivot.
  [[nodiscard]] CHEMLANES_PHASE typename Lanes::Mask is_positive_and_stable(
      const Real& largest_inverse_pivot) const {
    const int head = schedule_.head;
    const Vector head_pivots = lanes_[schedule_.matrix];
    const DenseLu<Lanes> dense = tail();
    return is_even(lanes_.sum(head + dense.n, [&](int k) CHEMLANES_BODY {
      const Real inverse = k < head ? head_pivots[k] : dense.inverse_pivots[k - head];
      Real sign_changes = select(inverse < 0.0, 1.0, 0.0);
      if (k < head) return select(abs(inverse) < largest_inverse_pivot, sign_changes, not_a_number);
      sign_changes =
          sign_changes + select(dense.pivot_rows[k - head] == static_cast<double>(k - head), 0.0, 1.0);
      return select(is_finite(inverse), sign_changes, not_a_number);
    }));
  }

  /// Overwrites the right-hand side x with the solution.
  CHEMLANES_PHASE void solve(Vector x) const {
    const int head = schedule_.head;
    const Table<int> unknowns = schedule_.unknowns;
    const Vector matrix = lanes_[schedule_.matrix], tail_right = lanes_[schedule_.tail_right];
    substitute_head(schedule_.forward, matrix + schedule_.lower_start, x,
                    [&](int k, const Real& value) CHEMLANES_BODY {
                      if (k < head) {
                        x[unknowns[k]] = value * matrix[k];
                      } else {
                        tail_right[k - head] = value;
                      }
                    });
    Tail::solve(lanes_, tail(), swapped_, tail_right,
                [&](int i, const Real& value) CHEMLANES_BODY { x[unknowns[head + i]] = value; });
    substitute_head(schedule_.backward, matrix + schedule_.upper_start, x,
                    [&](int k, const Real& value) CHEMLANES_BODY { x[unknowns[k]] = value; });
  }

 private:
  [[nodiscard]] CHEMLANES_INLINE DenseLu<Lanes> tail() const {
    return {schedule_.tail, lanes_[schedule_.matrix] + schedule_.tail_start, lanes_[schedule_.tail_pivots],
            lanes_[schedule_.tail_pivot_rows]};
  }

  /// Crout's method: each entry is written once. The head's pivots are left inverted.
  CHEMLANES_PHASE void eliminate_head() const {
    const int head = schedule_.head;
    const Vector matrix = lanes_[schedule_.matrix];
    const Table<IndexPair> scalings = schedule_.scalings;
    const auto add = [&](const IndexPair& product, int /*t*/, const Real& sum) CHEMLANES_BODY {
      return mul_sub(matrix[product.first], matrix[product.second], sum);
    };
    const auto start = [&](int entry) CHEMLANES_BODY { return matrix[entry]; };
    const auto store = [&](int entry, const Real& value)
                           CHEMLANES_BODY { matrix[entry] = entry < head ? 1.0 / value : value; };
    for (int level = 0; level < schedule_.updates.levels.size; ++level) {
      sum_segments(lanes_, schedule_.updates, level, start, add, store);
      const int first = schedule_.scaling_starts[level];
      lanes_.for_each(schedule_.scaling_starts[level + 1] - first, [&](int i) CHEMLANES_BODY {
        const IndexPair scaling = scalings[first + i];
        matrix[scaling.first] = matrix[scaling.first] * matrix[scaling.second];
      });
      lanes_.sync();
    }
  }

  template <class Store>
  CHEMLANES_INLINE void substitute_head(const SegmentedSum<int>& rows, Vector entries, Vector x,
                                        const Store& store) const {
    const Table<int> unknowns = schedule_.unknowns;
    const auto start = [&](int k) CHEMLANES_BODY { return x[unknowns[k]]; };
    const auto add = [&](int column, int t, const Real& sum)
                         CHEMLANES_BODY { return mul_sub(entries[t], x[column], sum); };
    for (int level = 0; level < rows.levels.size; ++level)
      sum_segments(lanes_, rows, level, start, add, store);
  }

  const Lanes& lanes_;
  const LuSchedule& schedule_;
  bool swapped_ = false;
};

}  // namespace chemlanes::detail
