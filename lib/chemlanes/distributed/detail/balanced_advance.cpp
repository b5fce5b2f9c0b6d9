#include "chemlanes/distributed/detail/balanced_advance.hpp"

#include <algorithm>
#include <utility>

#include "chemlanes/distributed/detail/same_solver.hpp"

namespace chemlanes::detail {

BalancedAdvance::BalancedAdvance(const Solver& solver, int rank_count)
    : solver_(solver), loads_(rank_count), prediction_(solver_), exchange_(solver_, ranks_) {
  plan_.loans.reserve(rank_count);
}

void BalancedAdvance::join(Communicator&& ranks) {
  ranks_ = std::move(ranks);
  require_same_solver(solver_, ranks_);
}

Report BalancedAdvance::advance(const Space& space, const Cells& cells, double dt, const Failure& failure) {
  require_running_mpi();
  balance_ = {};
  Share share{solver_, space, balance_, failure};

  constexpr std::int64_t failed = -1;  // In place of a load, which saves the ranks a round of agreeing.
  std::int64_t load = failed;
  share.failure.attempt([&] {
    share.cells = check_advance(solver_, cells, dt);
    if (space.instance) space.fence(space.instance);
    prediction_.begin(share.cells);
    load = load_of(prediction_.steps(), share.cells.count);
  });
  ranks_.gather_all(load, loads_);
  if (std::find(loads_.begin(), loads_.end(), failed) != loads_.end()) ranks_.agree(share.failure);

  make_plan(loads_, plan_);
  if (plan_.loans.empty()) {
    share.failure.attempt([&] { share.report = share.solve(share.cells); });
  } else {
    exchange_.arrange(plan_, prediction_.steps(), share);
    ranks_.agree(share.failure);
    exchange_.run(share);
  }
  share.failure.attempt([&] { prediction_.end(share.cells); });
  ranks_.agree(share.failure);
  return share.report;
}

}  // namespace chemlanes::detail
