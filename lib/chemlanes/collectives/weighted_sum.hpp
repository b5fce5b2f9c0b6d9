#pragma once

#include "chemlanes/collectives/segmented_sum.hpp"

namespace chemlanes::detail {

struct alignas(16) WeightedTerm {
  double weight;
  int index;
};

/// A sparse matrix, as a single level whose terms are its columns.
struct WeightedSum : SegmentedSum<int> {
  Table<double> weights;  ///< By term.
};

/// Calls store(row, total) with each entry of the matrix times `values`. Ends in a barrier.
template <class Lanes, class Store>
CHEMLANES_INLINE void multiply(const Lanes& lanes, const WeightedSum& matrix, typename Lanes::Vector values,
                               const Store& store) {
  using Real = typename Lanes::Real;
  const Table<double> weights = matrix.weights;
  const auto fetch = [&](int column, int t) CHEMLANES_BODY {
    return Added<double, Real>{weights[t], values[column]};
  };
  sum_segments(
      lanes, matrix, 0, [](int /*row*/) CHEMLANES_BODY { return Real(0.0); }, fetch, store);
}

}  // namespace chemlanes::detail
