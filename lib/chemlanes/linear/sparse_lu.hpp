#pragma once

#include "chemlanes/lanes/math.hpp"
#include "chemlanes/linear/dense_solve.hpp"
#include "chemlanes/linear/sparse_product.hpp"

namespace chemlanes::detail::linear {

struct alignas(8) IndexPair {
  int first, second;
};

/// A supernode's lines: [first, middle) run along the memory, and [middle, last) cross them.
struct alignas(16) PanelRange {
  int first, middle, last;
};

/// The schedule of an LU factorisation with a sparse head, which keeps its diagonal pivots, and a dense tail.
///
/// The matrix is one array: the pivots of the head by unknown, its entries of L and of U in the order in
/// which the two substitutions read them, then the tail.
struct LuSchedule {
  int head = 0, tail = 0;
  Offset matrix;
  int lower_start = 0, upper_start = 0, tail_start = 0;

  /// Each row is an entry of the matrix, and each term the places of an l and a u whose product leaves it.
  /// The last level is the tail.
  SparseProduct<IndexPair> updates;
  /// The entries of L, each with its pivot, that level i completes: from scaling_starts[i] on.
  Table<IndexPair> scalings;
  Table<int> scaling_starts;
  /// The supernodes, whose products in the tail are left out of `updates`.
  Table<PanelRange> supernodes;
  Table<PanelLine> supernode_lines;
  int zero = 0;  ///< A spare place, which stands for the factors that a supernode lacks.

  /// Each row is an unknown, and term t the unknown that entry t of L or U multiplies.
  SparseProduct<int> forward, backward;
  int first_backward_pivots = 0;  ///< The level from which `backward` completes its rows.
  Table<int> unknowns;            ///< The unknown of each pivot.

  Offset tail_pivots;  ///< The inverses of the tail's pivots, which follow the matrix.
  Offset tail_pivot_rows, tail_origins;
  Offset tail_right;
  Offset right;  ///< Its twin is the right-hand side of a solve in floats.
  Offset twins;  ///< The origin of the FloatTwins, if the matrix has one.
};

/// The Linear policy with a matrix in the workspace. Tail factors and solves the dense part. The matrix is in
/// Arrays: the lanes, or their FloatTwins.
template <class Lanes, class Tail = PivotedTail, class Arrays = Lanes>
class SparseLu {
 public:
  using Real = typename Lanes::Real;
  using Vector = typename Lanes::Vector;
  using Entry = typename Arrays::Real;
  using Entries = typename Arrays::Vector;

  CHEMLANES_INLINE SparseLu(const Lanes& lanes, const LuSchedule& schedule)
      : lanes_(lanes), schedule_(schedule) {}

  /// The entries, at the places that the plan gave them.
  [[nodiscard]] CHEMLANES_INLINE Entries matrix() const { return array(schedule_.matrix); }

  CHEMLANES_INLINE void factor() {
    if (schedule_.head > 0) eliminate_head();
    if (schedule_.supernodes.size > 0) eliminate_supernodes();
    swapped_ = Tail::factor(lanes_, tail());
  }

  /// How often the determinant has changed its sign, or NaN unless is_sound(k, inverse) holds of each pivot.
  template <class IsSound>
  [[nodiscard]] CHEMLANES_INLINE Real sign_changes(const IsSound& is_sound) const {
    const int head = schedule_.head;
    const Entries head_pivots = matrix();
    const Dense dense = tail();
    return lanes_.sum(head + dense.n, [&](int k) CHEMLANES_BODY {
      const Real inverse =
          to_real(k < head ? head_pivots[schedule_.unknowns[k]] : dense.inverse_pivots[k - head]);
      Real changes = select(inverse < 0.0, 1.0, 0.0);
      if (Dense::pivots && k >= head)
        changes = changes + select(dense.pivot_rows[k - head] == static_cast<double>(k - head), 0.0, 1.0);
      return select(is_sound(k, abs(inverse)), changes, not_a_number);
    });
  }

  /// Whether the determinant is positive, and no pivot of the head smaller than 1 / largest_inverse_pivot.
  [[nodiscard]] CHEMLANES_PHASE typename Lanes::Mask is_positive_and_stable(
      const Real& largest_inverse_pivot) const {
    return is_even(sign_changes([&](int k, const Real& inverse) CHEMLANES_BODY {
      return k < schedule_.head ? inverse < largest_inverse_pivot : inverse < infinity;
    }));
  }

  /// Overwrites the right-hand side x with the solution. The arithmetic is in doubles, whatever the factors
  /// are.
  CHEMLANES_PHASE void solve(Vector x) const { substitute<Real>(x, lanes_[schedule_.tail_right]); }

  /// The same in the factors' own numbers, for a right-hand side in right().
  CHEMLANES_PHASE void solve_right() const { substitute<Entry>(right(), array(schedule_.tail_right)); }
  [[nodiscard]] CHEMLANES_INLINE Entries right() const { return array(schedule_.right); }

  /// Gives the slots that are `taking` their factors in floats in place of these. One solve then serves all
  /// slots, and gives each the bits that its own factors would.
  CHEMLANES_PHASE void take_floats(const typename Lanes::Mask& taking) const {
    const Vector own = matrix();
    const auto floats = FloatTwins<Lanes>{lanes_, schedule_.twins}[schedule_.matrix];
    const Dense dense = tail();
    lanes_.for_each(schedule_.tail_start + (dense.n + 1) * dense.n,
                    [&](int i) CHEMLANES_BODY { own[i] = select(taking, to_real(floats[i]), own[i]); });
    lanes_.for_each(dense.n, [&](int k) CHEMLANES_BODY {
      dense.origins[k] = select(taking, static_cast<double>(k), dense.origins[k]);
    });
    lanes_.sync();
  }

 private:
  using Dense = DenseLu<Lanes, Arrays>;

  [[nodiscard]] CHEMLANES_INLINE Entries array(Offset offset) const {
    if constexpr (std::is_same_v<Arrays, Lanes>) {
      return lanes_[offset];
    } else {
      return Arrays{lanes_, schedule_.twins}[offset];
    }
  }

  [[nodiscard]] CHEMLANES_INLINE Dense tail() const {
    return {schedule_.tail, matrix() + schedule_.tail_start, array(schedule_.tail_pivots),
            lanes_[schedule_.tail_pivot_rows], lanes_[schedule_.tail_origins]};
  }

  /// Doolittle's method: each entry is one gather. The head's pivots are left inverted.
  CHEMLANES_PHASE void eliminate_head() const {
    const int pivots = schedule_.lower_start;
    const Entries matrix = this->matrix();
    const Table<IndexPair> scalings = schedule_.scalings;
    const auto fetch = [&](const IndexPair& product, int /*t*/) CHEMLANES_BODY {
      return Subtracted<Entry>{matrix[product.first], matrix[product.second]};
    };
    const auto start = [&](int entry) CHEMLANES_BODY { return matrix[entry]; };
    const auto store = [&](int entry, const Entry& value)
                           CHEMLANES_BODY { matrix[entry] = entry < pivots ? Entry(1.0F) / value : value; };
    for (int level = 0; level < schedule_.updates.levels.size; ++level) {
      sum_level(lanes_, schedule_.updates, level, start, fetch, store);
      const int first = schedule_.scaling_starts[level];
      lanes_.for_each(schedule_.scaling_starts[level + 1] - first, [&](int i) CHEMLANES_BODY {
        const IndexPair scaling = scalings[first + i];
        matrix[scaling.first] = matrix[scaling.first] * matrix[scaling.second];
      });
      lanes_.sync();
    }
  }

  CHEMLANES_PHASE void eliminate_supernodes() const {
    const Entries matrix = this->matrix();
    const Table<PanelLine> lines = schedule_.supernode_lines;
    lanes_.single([&]() CHEMLANES_BODY { matrix[schedule_.zero] = 0.0F; });
    lanes_.sync();
    CHEMLANES_KEEP_LOOP
    for (int s = 0; s < schedule_.supernodes.size; ++s) {
      const PanelRange range = schedule_.supernodes[s];
      update_by_panel<Lanes, Entry>(
          lanes_, matrix, range.middle - range.first,
          [&](int i) CHEMLANES_BODY { return lines[range.first + i]; }, range.last - range.middle,
          [&](int j) CHEMLANES_BODY { return lines[range.middle + j]; });
    }
  }

  /// Solves with x, and the room for the tail's solve, in Numbers.
  template <class Number, class Numbers>
  CHEMLANES_INLINE void substitute(Numbers x, Numbers spare) const {
    const Entries matrix = this->matrix();
    substitute_head<Number>(schedule_.forward, matrix + schedule_.lower_start, x,
                            [&](int /*level*/, int i, const Number& value) CHEMLANES_BODY { x[i] = value; });
    const Table<int> unknowns{schedule_.unknowns.data + schedule_.head, schedule_.tail};
    Tail::template solve<Number>(lanes_, tail(), swapped_, spare,
                                 [&](int i) CHEMLANES_BODY -> Number& { return x[unknowns[i]]; });
    substitute_head<Number>(schedule_.backward, matrix + schedule_.upper_start, x,
                            [&](int level, int i, const Number& value) CHEMLANES_BODY {
                              x[i] =
                                  level < schedule_.first_backward_pivots
                                      ? value
                                      : value * read_as<Number>(*Loaded<Lanes, Entry>::streaming(matrix[i]));
                            });
  }

  template <class Number, class Numbers, class Store>
  CHEMLANES_INLINE void substitute_head(const SparseProduct<int>& rows, Entries entries, Numbers x,
                                        const Store& store) const {
    const auto start = [&](int i) CHEMLANES_BODY { return x[i]; };
    const auto fetch = [&](int column, int t) CHEMLANES_BODY {
      return Substituted<Lanes, Entry, Number>{Loaded<Lanes, Entry>::streaming(entries[t]), x[column]};
    };
    CHEMLANES_KEEP_LOOP
    for (int level = 0; level < rows.levels.size; ++level) {
      sum_level(lanes_, rows, level, start, fetch,
                [&](int i, const Number& value) CHEMLANES_BODY { store(level, i, value); });
    }
  }

  const Lanes& lanes_;
  const LuSchedule& schedule_;
  bool swapped_ = false;
};

}  // namespace chemlanes::detail::linear
