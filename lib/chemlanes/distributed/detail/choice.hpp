#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "chemlanes/distributed/detail/plan.hpp"

namespace chemlanes::detail {

/// Which of a rank's cells make up each of its loans. The costly ones go first, since they move the most work
/// for each byte.
class Choice {
 public:
  /// Fills `order` with the numbers of the cells: those of each loan in turn, and then those that stay, each
  /// group ascending. The result depends on the arguments alone.
  void make(const int* steps, std::int64_t cells, const std::vector<Loan>& loans, std::int64_t* order);

  /// Where a loan's cells begin in `order`. One past the last loan gives where the kept cells begin.
  [[nodiscard]] std::int64_t first(std::size_t loan) const { return firsts_[loan]; }

 private:
  void deal(const int* steps, const std::int64_t* by_cost, std::int64_t count,
            const std::vector<Loan>& loans);

  std::vector<int> groups_;  ///< By cell.
  std::vector<std::int64_t> firsts_;
  std::vector<std::pair<std::int64_t, int>> rooms_;  ///< A heap of the cost that each loan still takes.
};

}  // namespace chemlanes::detail
