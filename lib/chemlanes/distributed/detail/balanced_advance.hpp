#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/distributed/detail/exchange.hpp"
#include "chemlanes/distributed/detail/prediction.hpp"

namespace chemlanes::detail {

/// What a Balancer keeps between calls.
class BalancedAdvance {
 public:
  /// Does not communicate, so that it may throw on one rank alone.
  BalancedAdvance(const Solver& solver, int rank_count);
  void join(Communicator&& ranks);

  /// A binding that could not even make the cells passes its `failure`, so that the other ranks hear of it.
  [[nodiscard]] Report advance(const Space& space, const Cells& cells, double dt,
                               const Failure& failure = {});

  [[nodiscard]] const Balance& balance() const { return balance_; }

 private:
  const Solver solver_;
  Communicator ranks_;
  std::vector<std::int64_t> loads_;  ///< By rank.
  Plan plan_;
  Prediction prediction_;
  Exchange exchange_;
  Balance balance_;
};

}  // namespace chemlanes::detail
