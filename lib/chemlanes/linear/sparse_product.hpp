#pragma once

#include "chemlanes/collectives/warp_reduce.hpp"
#include "chemlanes/lanes/floats.hpp"

// Sparse matrices times vectors, on any lanes: for the rates, the Jacobian and the sparse LU.
namespace chemlanes::detail::linear {

/// The terms [first, last) of a row, or the partial sums that it joins. For a team's terms, see Marks.
struct alignas(16) Segment {
  int first, last, row;
};

/// Rows that do not depend on each other: segments [first, joins) add terms, and [joins, last) add partial
/// sums.
struct alignas(16) Level {
  int first, joins, last;
};

/// A team reads this many terms at once, so a table of terms has spare ones at its end.
inline constexpr int batch_size = 4;

/// Most rows are too short to keep a GPU thread's loads in flight, so a team's segment is whole batches that
/// run on from row to row. Each term has a mark, which is its row, shifted, plus flags. A negative row is
/// a piece of a long one, whose sum goes to the partial sum ~row.
struct alignas(16) Marks {
  static constexpr int has_term = 1, ends_row = 2, row_shift = 2;
  int of[batch_size];
};

/// Rows of terms, each to be added up. Every sparse sum in the kernels is such a gather: it needs no atomics,
/// and the table alone fixes the order of the additions.
template <class Term>
struct SparseProduct {
  Table<Level> levels;
  Table<Segment> segments;
  Table<Term> terms;
  Table<Marks> marks;  ///< The marks of each batch of terms.
  Offset partial_sums;
};

/// A term, as the two factors that have been loaded for it.
template <class First, class Second = First>
struct Added {
  First first;
  Second second;
  [[nodiscard]] CHEMLANES_INLINE Second onto(const Second& sum) const { return mul_add(first, second, sum); }
};

template <class Number>
struct Subtracted {
  Number first, second;
  [[nodiscard]] CHEMLANES_INLINE Number onto(const Number& sum) const { return mul_sub(first, second, sum); }
};

/// The same with an entry of the factors, which may be a float. A team converts it once its loads are under
/// way.
template <class Lanes, class Entry, class Number>
struct Substituted {
  Loaded<Lanes, Entry> entry;
  Loaded<Lanes, Number> unknown;
  [[nodiscard]] CHEMLANES_INLINE Number onto(const Number& sum) const {
    return mul_sub(read_as<Number>(*entry), *unknown, sum);
  }
};

/// A lane joins the pieces of a split row as logical warps of this width. Shuffles would not reach them: the
/// threads of a hardware warp have different cells.
inline constexpr int join_width = 4;

template <class Term, class Start, class Fetch, class Store>
CHEMLANES_INLINE void sum_row(const Table<Term>& terms, const Segment segment, const Start& start,
                              const Fetch& fetch, const Store& store) {
  using Number = decltype(start(0));
  // Two chains of additions hide each other's latency.
  Number even = start(segment.row), odd = 0.0F;
  int t = segment.first;
  for (; t + 1 < segment.last; t += 2) {
    even = fetch(terms[t], t).onto(even);
    odd = fetch(terms[t + 1], t + 1).onto(odd);
  }
  if (t < segment.last) even = fetch(terms[t], t).onto(even);
  store(segment.row, even + odd);
}

template <class Term>
struct alignas(16) Batch {
  Term of[batch_size];
};

template <class Term, class Start, class Fetch, class Store>
CHEMLANES_INLINE void sum_batches(const SparseProduct<Term>& table, const Segment segment, const Start& start,
                                  const Fetch& fetch, const Store& store) {
  const Table<Batch<Term>> batches{reinterpret_cast<const Batch<Term>*>(table.terms.data)};
  int b = static_cast<unsigned>(segment.first) / batch_size;
  Batch<Term> terms = batches[b];
  Marks next = table.marks[b];
  using Number = decltype(start(0));
  Number sum = 0;
  CHEMLANES_KEEP_LOOP
  do {
    const Marks marks = next;
    decltype(fetch(Term(), 0)) factors[batch_size] = {};
    Number starts[batch_size];
    CHEMLANES_UNROLL
    for (int j = 0; j < batch_size; ++j) {
      const int mark = marks.of[j];
      if (mark & Marks::has_term) factors[j] = fetch(terms.of[j], b * batch_size + j);
      starts[j] = (mark & Marks::ends_row) != 0 && mark >= 0 ? start(mark >> Marks::row_shift) : Number(0);
    }
    // The next batch's terms travel while this one's values do.
    terms = batches[++b];
    next = table.marks[b];
    issue_loads();
    CHEMLANES_UNROLL
    for (int j = 0; j < batch_size; ++j) {
      const int mark = marks.of[j];
      sum = factors[j].onto(sum);
      if (mark & Marks::ends_row) {
        store(mark >> Marks::row_shift, starts[j] + sum);
        sum = 0;
      }
    }
  } while (b * batch_size < segment.last);
}

/// Calls store(row, total) for each row of one level. The total is start(row) plus the terms, and
/// fetch(term, t) loads term t, as Added or Subtracted. Ends in a barrier.
template <class Lanes, class Term, class Start, class Fetch, class Store>
CHEMLANES_INLINE void sum_level(const Lanes& lanes, const SparseProduct<Term>& table, int level_index,
                                const Start& start, const Fetch& fetch, const Store& store) {
  const Level level = table.levels[level_index];
  const Table<Segment> segments = table.segments;
  if constexpr (Lanes::parallel) {
    using Number = decltype(start(0));
    const auto partial_sums = lanes[table.partial_sums];
    lanes.for_each(level.joins - level.first, [&](int i) CHEMLANES_BODY {
      sum_batches(table, segments[level.first + i], start, fetch, [&](int row, Number total) CHEMLANES_BODY {
        if (row < 0) {
          partial_sums[~row] = total;
        } else {
          store(row, total);
        }
      });
    });
    lanes.sync();
    if (level.joins == level.last) return;
    lanes.for_each(level.last - level.joins, [&](int i) CHEMLANES_BODY {
      const Segment join = segments[level.joins + i];
      Number total = start(join.row);
      CHEMLANES_KEEP_LOOP
      for (int first = join.first; first < join.last; first += join_width) {
        Number pieces[join_width];
        CHEMLANES_UNROLL
        for (int j = 0; j < join_width; ++j)
          pieces[j] = first + j < join.last ? static_cast<Number>(partial_sums[first + j]) : Number(0);
        collectives::join_pairwise(
            join_width, [&](int to, int from) CHEMLANES_BODY { pieces[to] = pieces[to] + pieces[from]; });
        total = total + pieces[0];
      }
      store(join.row, total);
    });
  } else {
    const Table<Term> terms = table.terms;
    lanes.for_each(level.joins - level.first, [&](int i) CHEMLANES_BODY {
      sum_row(terms, segments[level.first + i], start, fetch, store);
    });
  }
  lanes.sync();
}

/// One entry in a row of a sparse matrix.
struct alignas(16) MatrixEntry {
  double weight;
  int index;
};

/// A sparse matrix, as a single level whose terms are its columns.
struct SparseMatrix : SparseProduct<int> {
  Table<double> weights;  ///< The weight of each term.
};

/// Calls store(row, total) with each entry of a matrix times `values`, which are Numbers. Ends in a barrier.
template <class Number, class Lanes, class Weight, class Values, class Store>
CHEMLANES_INLINE void multiply(const Lanes& lanes, const SparseProduct<int>& pattern,
                               const Table<Weight> weights, Values values, const Store& store) {
  const auto fetch = [&](int column, int t) CHEMLANES_BODY {
    return Added<Weight, Number>{weights[t], values[column]};
  };
  sum_level(
      lanes, pattern, 0, [](int /*row*/) CHEMLANES_BODY { return Number(0.0F); }, fetch, store);
}

template <class Lanes, class Store>
CHEMLANES_INLINE void multiply(const Lanes& lanes, const SparseMatrix& matrix, typename Lanes::Vector values,
                               const Store& store) {
  multiply<typename Lanes::Real>(lanes, matrix, matrix.weights, values, store);
}

}  // namespace chemlanes::detail::linear
