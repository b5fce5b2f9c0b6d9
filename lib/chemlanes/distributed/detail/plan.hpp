#pragma once

#include <cstdint>
#include <vector>

namespace chemlanes::detail {

/// A cell's cost from its attempted steps. The first is one of Rodas3 and costs 3, with the cell's loading
/// and storing. The others, of Rodas5P, were measured at 1.7 times as much.
[[nodiscard]] constexpr std::int64_t cost_of(int steps) {
  return steps > 0 ? 5 * std::int64_t{steps} - 2 : 0;
}

/// The cost of a rank's cells.
[[nodiscard]] std::int64_t load_of(const int* steps, std::int64_t cells);

struct Loan {
  int lender, borrower;
  std::int64_t cost;
};

/// Who lends how much to whom. No rank both lends and borrows, and there are fewer loans than ranks.
struct Plan {
  std::int64_t mean = 0;    ///< Of the loads, rounded up.
  std::vector<Loan> loans;  ///< In the order of the lenders, and of the borrowers too.
};

/// How far above the mean a rank may be, and still be left alone.
[[nodiscard]] std::int64_t slack_for(std::int64_t mean);

/// Brings every rank to within the slack of the mean, or below. It depends on the ranks' loads alone, so each
/// rank finds the same plan. It allocates nothing if `plan` has room for a loan for each rank.
void make_plan(const std::vector<std::int64_t>& loads, Plan& plan);

}  // namespace chemlanes::detail
