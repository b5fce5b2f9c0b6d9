#include "chemlanes/distributed/balancer.hpp"

#include "chemlanes/distributed/detail/balanced_advance.hpp"

namespace chemlanes {

Balancer::Balancer(const Solver& solver, MPI_Comm communicator) {
  detail::Communicator ranks(communicator);
  ranks.all_or_none(
      [&] { implementation_ = std::make_unique<detail::BalancedAdvance>(solver, ranks.size()); });
  implementation_->join(std::move(ranks));
}

Balancer::~Balancer() = default;
Balancer::Balancer(Balancer&& other) noexcept = default;
Balancer& Balancer::operator=(Balancer&& other) noexcept = default;

Balance Balancer::balance() const { return implementation_->balance(); }

Report Balancer::advance_on(const detail::Space& space, const Cells& cells, double dt) {
  return implementation_->advance(space, cells, dt);
}

}  // namespace chemlanes
