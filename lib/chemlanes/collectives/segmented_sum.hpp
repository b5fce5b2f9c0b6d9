#pragma once

#include "chemlanes/collectives/warp_reduce.hpp"
#include "chemlanes/lanes/scalar.hpp"
#include "chemlanes/lanes/table.hpp"
#include "chemlanes/lanes/workspace.hpp"

namespace chemlanes::detail {

/// The terms [first, last) of a sum. A negative `row` marks a piece of a long row, whose sum goes to the
/// partial sum ~row.
struct alignas(16) Segment {
  int first, last, row;
};

/// Rows that do not depend on each other: segments [first, joins) add terms, and [joins, last) add partial
/// sums.
struct alignas(16) Level {
  int first, joins, last;
};

/// Rows of terms, each to be added up. Every sparse sum in the kernels is such a gather: it needs no atomics,
/// and the table alone fixes the order of the additions.
template <class Term>
struct SegmentedSum {
  Table<Level> levels;
  Table<Segment> segments;
  Table<Term> terms;
  Offset partial_sums;
};

/// A team reads this many terms at once, so a table of terms has spare ones at its end.
inline constexpr int batch_size = 4;

/// A lane joins the pieces of a split row as logical warps of this width. Shuffles would not reach them: the
/// threads of a hardware warp have different cells.
inline constexpr int join_width = 8;

/// Adds up to Batch terms from t on. It has no branch, so a GPU thread has all their loads in flight at once.
template <int Batch, class Term, class Add>
CHEMLANES_INLINE double add_batch(const Table<Term>& terms, int t, int last, double sum, const Add& add) {
  Term batch[Batch];
  CHEMLANES_UNROLL
  for (int j = 0; j < Batch; ++j) batch[j] = terms[t + j];
  CHEMLANES_UNROLL
  for (int j = 0; j < Batch; ++j) {
    const bool present = j == 0 || t + j < last;
    const Term term = present ? batch[j] : batch[0];
    const double more = add(term, present ? t + j : t, sum);
    sum = present ? more : sum;
  }
  return sum;
}

template <class Lanes, class Term, class Add>
CHEMLANES_INLINE typename Lanes::Real add_terms(const Table<Term>& terms, const Segment& segment,
                                                const typename Lanes::Real& start, const Add& add) {
  typename Lanes::Real even = start, odd = 0.0;
  int t = segment.first;
  if constexpr (Lanes::parallel) {
    CHEMLANES_KEEP_LOOP
    for (; t + 2 < segment.last; t += batch_size)
      even = add_batch<batch_size>(terms, t, segment.last, even, add);
    return t < segment.last ? add_batch<2>(terms, t, segment.last, even, add) : even;
  } else {
    // Two chains of additions hide each other's latency.
    for (; t + 1 < segment.last; t += 2) {
      even = add(terms[t], t, even);
      odd = add(terms[t + 1], t + 1, odd);
    }
    if (t < segment.last) even = add(terms[t], t, even);
    return even + odd;
  }
}

/// Calls store(row, total) for each row of one level, where the sum begins as start(row), and add(term, t,
/// sum) adds term t to it. Ends in a barrier.
template <class Lanes, class Term, class Start, class Add, class Store>
CHEMLANES_INLINE void sum_segments(const Lanes& lanes, const SegmentedSum<Term>& table, int level_index,
                                   const Start& start, const Add& add, const Store& store) {
  using Real = typename Lanes::Real;
  const Level level = table.levels[level_index];
  const Table<Segment> segments = table.segments;
  const Table<Term> terms = table.terms;
  const auto partial_sums = lanes[table.partial_sums];
  lanes.for_each(level.joins - level.first, [&](int i) CHEMLANES_BODY {
    const Segment segment = segments[level.first + i];
    const bool is_piece = Lanes::parallel && segment.row < 0;
    const Real total = add_terms<Lanes>(terms, segment, is_piece ? Real(0.0) : Real(start(segment.row)), add);
    if (is_piece) {
      partial_sums[~segment.row] = total;
    } else {
      store(segment.row, total);
    }
  });
  lanes.sync();
  if (!Lanes::parallel || level.joins == level.last) return;
  lanes.for_each(level.last - level.joins, [&](int i) CHEMLANES_BODY {
    const Segment join = segments[level.joins + i];
    Real total = start(join.row);
    for (int first = join.first; first < join.last; first += join_width) {
      Real pieces[join_width];
      CHEMLANES_UNROLL
      for (int j = 0; j < join_width; ++j)
        pieces[j] = first + j < join.last ? partial_sums[first + j] : Real(0.0);
      join_pairwise(join_width,
                    [&](int to, int from) CHEMLANES_BODY { pieces[to] = pieces[to] + pieces[from]; });
      total = total + pieces[0];
    }
    store(join.row, total);
  });
  lanes.sync();
}

struct alignas(16) WeightedTerm {
  double weight;
  int index;
};

/// A sparse matrix, as a single level.
using WeightedSum = SegmentedSum<WeightedTerm>;

/// Calls store(row, total) with each entry of the matrix times `values`. Ends in a barrier.
template <class Lanes, class Store>
CHEMLANES_INLINE void multiply(const Lanes& lanes, const WeightedSum& matrix, typename Lanes::Vector values,
                               const Store& store) {
  const auto add = [&](const WeightedTerm& term, int /*t*/, const typename Lanes::Real& sum)
                       CHEMLANES_BODY { return mul_add(term.weight, values[term.index], sum); };
  sum_segments(
      lanes, matrix, 0, [](int /*row*/) CHEMLANES_BODY { return 0.0; }, add, store);
}

}  // namespace chemlanes::detail
