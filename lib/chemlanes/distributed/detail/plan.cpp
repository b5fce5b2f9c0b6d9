#include "chemlanes/distributed/detail/plan.hpp"

#include <algorithm>
#include <numeric>

namespace chemlanes::detail {

std::int64_t load_of(const int* steps, std::int64_t cells) {
  std::int64_t load = 0;
  for (std::int64_t cell = 0; cell < cells; ++cell) load += cost_of(steps[cell]);
  return load;
}

std::int64_t slack_for(std::int64_t mean) {
  constexpr std::int64_t one_pack = 16 * cost_of(1);  // Fewer cells are no quicker to solve.
  return std::max(mean / 20, one_pack);
}

void make_plan(const std::vector<std::int64_t>& loads, Plan& plan) {
  const int ranks = static_cast<int>(loads.size());
  const std::int64_t mean =
      (std::accumulate(loads.begin(), loads.end(), std::int64_t{0}) + ranks - 1) / ranks;
  const std::int64_t slack = slack_for(mean);
  plan.mean = mean;
  plan.loans.clear();

  // The surpluses, laid end to end, are cut where the rooms end. The rooms add up to at least as much.
  int borrower = -1;
  std::int64_t room = 0;
  for (int lender = 0; lender < ranks; ++lender) {
    if (loads[lender] <= mean + slack) continue;
    for (std::int64_t surplus = loads[lender] - mean; surplus > 0;) {
      while (room == 0) {
        // No room is smaller than the slack, so that no surplus is spread thinly over many ranks.
        if (loads[++borrower] < mean) room = std::max(mean - loads[borrower], slack);
      }
      const std::int64_t cost = std::min(surplus, room);
      plan.loans.push_back({lender, borrower, cost});
      surplus -= cost;
      room -= cost;
    }
  }
}

}  // namespace chemlanes::detail
