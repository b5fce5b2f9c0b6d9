#pragma once

#include "chemlanes/linear/dense_lu.hpp"

namespace chemlanes::detail::linear {

/// Solves for the `Width` unknowns from `first` on of a triangular system, and removes them from the rest of
/// the right-hand side. Every lane solves the small triangle for itself, which saves a barrier per unknown.
template <int Width, bool Lower, class Number, class Lanes, class Lu, class Numbers, class Store>
CHEMLANES_INLINE void substitute_block(const Lanes& lanes, const Lu& lu, int first, Numbers right,
                                       const Store& store) {
  using Operand = typename Lu::Operand;
  // The order in which the block's unknowns are found.
  const auto nth = [](int i) CHEMLANES_BODY { return Lower ? i : Width - 1 - i; };
  Operand triangle[Width][Width];
  Number x[Width];
  CHEMLANES_UNROLL
  for (int i = 0; i < Width; ++i) {
    x[i] = right[first + nth(i)];
    CHEMLANES_UNROLL
    for (int j = 0; j < i; ++j) triangle[i][j] = Operand::streaming(lu(first + nth(i), first + nth(j)));
    if (Lower) triangle[i][i] = Operand::streaming(lu.inverse_pivots[first + i]);
  }
  issue_loads();
  CHEMLANES_UNROLL
  for (int i = 0; i < Width; ++i) {
    CHEMLANES_UNROLL
    for (int j = 0; j < i; ++j) x[i] = mul_sub(read_as<Number>(*triangle[i][j]), x[j], x[i]);
    if (Lower) x[i] = x[i] * read_as<Number>(*triangle[i][i]);
  }
  lanes.for_each(Lower ? lu.n - first - Width : first, [&](int i) CHEMLANES_BODY {
    const int row = Lower ? first + Width + i : i;
    Number value = right[row];
    Operand entries[Width];
    CHEMLANES_UNROLL
    for (int j = 0; j < Width; ++j) entries[j] = Operand::streaming(lu(row, first + nth(j)));
    issue_loads();
    CHEMLANES_UNROLL
    for (int j = 0; j < Width; ++j) value = mul_sub(read_as<Number>(*entries[j]), x[j], value);
    right[row] = value;
  });
  lanes.single([&]() CHEMLANES_BODY {
    CHEMLANES_UNROLL
    for (int i = 0; i < Width; ++i) store(first + nth(i), x[i]);
  });
  lanes.sync();
}

/// A team goes by blocks of columns, whose rows its lanes share. It overwrites `right`.
template <bool Lower, class Number, class Lanes, class Lu, class Numbers, class Store>
CHEMLANES_INLINE void substitute_by_columns(const Lanes& lanes, const Lu& lu, Numbers right,
                                            const Store& store) {
  constexpr int panel = dense_panel;
  int done = 0;
  CHEMLANES_KEEP_LOOP
  for (; done + panel <= lu.n; done += panel)
    substitute_block<panel, Lower, Number>(lanes, lu, Lower ? done : lu.n - done - panel, right, store);
  CHEMLANES_KEEP_LOOP
  for (; done < lu.n; ++done)
    substitute_block<1, Lower, Number>(lanes, lu, Lower ? done : lu.n - done - 1, right, store);
}

/// One thread goes by pairs of rows, whose sums stay in its registers. It leaves the solution in `right` too.
template <bool Lower, class Lu, class Number, class Store>
CHEMLANES_INLINE void substitute_by_rows(const Lu& lu, Number* right, const Store& store) {
  constexpr int step = Lower ? 1 : -1;
  const int first = Lower ? 0 : lu.n - 1, end = Lower ? lu.n : -1;
  const auto complete = [&](int i, const Number& sum) CHEMLANES_BODY {
    const Number value = Lower ? sum * read_as<Number>(lu.inverse_pivots[i]) : sum;
    right[i] = value;
    store(i, value);
    return value;
  };
  int i = first;
  if (lu.n % 2 == 1) {
    complete(i, right[i]);
    i += step;
  }
  for (; i != end; i += 2 * step) {
    const auto *row = &lu(i, 0), *next_row = &lu(i + step, 0);
    Number sum = right[i], next_sum = right[i + step];
    for (int j = first; j != i; j += step) {
      sum = mul_sub(read_as<Number>(row[j]), right[j], sum);
      next_sum = mul_sub(read_as<Number>(next_row[j]), right[j], next_sum);
    }
    complete(i + step, mul_sub(read_as<Number>(next_row[i]), complete(i, sum), next_sum));
  }
}

/// Overwrites the right-hand side, whose entry i is x(i), with the solution. `spare` has room for 2 n
/// numbers, and `swapped` is what factor() returned.
template <class Number, class Lanes, class Lu, class Numbers, class Entry>
CHEMLANES_INLINE void solve_dense(const Lanes& lanes, const Lu lu, [[maybe_unused]] bool swapped,
                                  Numbers spare, const Entry& x) {
  lanes.for_each(lu.n, [&](int k) CHEMLANES_BODY {
    if constexpr (Lu::pivots) {
      if (swapped && (Lanes::parallel || !all_of(lu.origins[k] == static_cast<double>(k)))) {
        for (int slot = 0; slot < slot_count<Number>; ++slot)
          slot_of(spare[k], slot) = slot_of(x(static_cast<int>(slot_of(lu.origins[k], slot))), slot);
        return;
      }
    }
    spare[k] = x(k);
  });
  lanes.sync();
  const auto store = [&](int i, const Number& value) CHEMLANES_BODY { x(i) = value; };
  if constexpr (Lanes::parallel) {
    const auto halfway = spare + lu.n;
    substitute_by_columns<true, Number>(
        lanes, lu, spare, [&](int i, const Number& value) CHEMLANES_BODY { halfway[i] = value; });
    substitute_by_columns<false, Number>(lanes, lu, halfway, store);
  } else {
    substitute_by_rows<true>(lu, spare, [](int /*i*/, const Number& /*value*/) {});
    substitute_by_rows<false>(lu, spare, store);
  }
}

/// How SparseLu treats its dense tail.
struct PivotedTail {
  template <class Lanes, class Lu>
  static CHEMLANES_INLINE bool factor(const Lanes& lanes, const Lu& lu) {
    return lu.factor(lanes);
  }
  template <class Number, class Lanes, class Lu, class Numbers, class Entry>
  static CHEMLANES_INLINE void solve(const Lanes& lanes, const Lu& lu, bool swapped, Numbers spare,
                                     const Entry& x) {
    solve_dense<Number>(lanes, lu, swapped, spare, x);
  }
};

}  // namespace chemlanes::detail::linear
