#pragma once

#include <vector>

#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/linear/plan/ordering.hpp"

namespace chemlanes::detail::linear {

/// Up to dense_panel pivots of the head that update much the same entries of the tail. Their patterns need
/// not be equal: a factor that one of them lacks is read as zero.
struct Supernode {
  std::vector<int> pivots;
  std::vector<int> rows, columns;  ///< Those of the tail that any of the pivots has, counted from its start.
};

/// Groups the pivots for which a panel costs less than their products would one by one.
[[nodiscard]] std::vector<Supernode> find_supernodes(const Ordering& ordering, Target target);

}  // namespace chemlanes::detail::linear
