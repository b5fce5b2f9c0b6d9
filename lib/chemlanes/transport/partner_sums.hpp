#pragma once

#include "chemlanes/lanes/scalar.hpp"

namespace chemlanes::detail::transport {

/// Multiplies `Count` vectors of n weights by a symmetric matrix with an empty diagonal, which is never
/// stored: sums[k] is the total over j != k of entry(pair, j) weights[j], where entry = row(k), and `pair`
/// numbers the pair as the tables do. Ends in a barrier.
///
/// One thread works out each entry once, for both of its rows. A team's lanes each take a row, so that they
/// never write to one place. Either way, a row's terms are added in the order of j.
template <int Count, class Lanes, class Row>
CHEMLANES_INLINE void sum_over_partners(const Lanes& lanes, int n, typename Lanes::Vector weights,
                                        typename Lanes::Vector sums, const Row& row) {
  using Real = typename Lanes::Real;
  lanes.for_each(n, [&](int k) CHEMLANES_BODY {
    const auto entry = row(k);
    Real own[Count], total[Count];
    CHEMLANES_UNROLL
    for (int c = 0; c < Count; ++c) {
      own[c] = weights[c * n + k];
      total[c] = 0.0;
    }
    const auto add = [&](int pair, int j) CHEMLANES_BODY {
      const Real value = entry(pair, j);
      CHEMLANES_UNROLL
      for (int c = 0; c < Count; ++c) {
        total[c] = mul_add(value, weights[c * n + j], total[c]);
        if constexpr (!Lanes::parallel) sums[c * n + j] = mul_add(value, own[c], sums[c * n + j]);
      }
    };
    const int first = k * (k - 1) / 2;
    for (int j = 0; j < k; ++j) add(first + j, j);
    if constexpr (Lanes::parallel) {
      for (int j = k + 1, pair = first + 2 * k; j < n; pair += j++) add(pair, j);
    }
    CHEMLANES_UNROLL
    for (int c = 0; c < Count; ++c) sums[c * n + k] = total[c];
  });
  lanes.sync();
}

}  // namespace chemlanes::detail::transport
