#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/distributed/detail/choice.hpp"
#include "chemlanes/distributed/detail/messages.hpp"
#include "chemlanes/distributed/detail/parcels.hpp"
#include "chemlanes/distributed/detail/share.hpp"

namespace chemlanes::detail {

/// Carries out a plan. A rank that fails on the way still sends and receives all its messages, and so keeps
/// no other waiting; a cell that was lent to it stays as it was.
class Exchange {
 public:
  Exchange(const Solver& solver, const Communicator& ranks)
      : ranks_(ranks),
        order_(solver),
        packer_(solver),
        parcels_(solver),
        notes_(ranks, 1),
        cargo_(ranks, 2) {}

  /// Chooses the cells to lend, tells their borrowers, and finds the memory for them.
  void arrange(const Plan& plan, const int* steps, Share& share);

  /// Solves all cells, and brings them home. The ranks must have agreed that arrange() went well.
  void run(Share& share);

 private:
  void choose(const Plan& plan, Share& share);
  void lend(Share& share);
  void borrow(Share& share);
  void deliver(Share& share);
  void finish(Share& share);
  [[nodiscard]] std::int64_t cells_costing(std::int64_t cost, const Share& share);
  void solve_kept(std::int64_t most, Share& share);
  void send(const Parcel& parcel, Bytes bytes, Balance& balance);
  void receive(Parcel& parcel, Bytes bytes, Balance& balance);
  [[nodiscard]] CellData select(CellData cells, std::int64_t first, std::int64_t count);

  const Communicator& ranks_;
  std::vector<Loan> loans_;  ///< Those that this rank gives.
  Choice choice_;
  Staged<std::int64_t> order_;
  Packer packer_;
  Parcels parcels_;
  Messages notes_, cargo_;

  const int* steps_ = nullptr;  ///< Predicted.
  std::int64_t mean_load_ = 0;
  std::int64_t next_kept_ = 0;  ///< Where in `order_` the unsolved cells of its own begin.
};

}  // namespace chemlanes::detail
