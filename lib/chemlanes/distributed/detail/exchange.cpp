#include "chemlanes/distributed/detail/exchange.hpp"

#include <algorithm>
#include <iterator>

namespace chemlanes::detail {
namespace {

/// A rank solves its own cells in slices, and calls MPI in between. A slice is this part of the mean load:
/// short while a borrower may be waiting for work, and long while results are on their way home.
constexpr std::int64_t short_slices = 128, long_slices = 8;

/// The fewest cells that keep the lanes reasonably full. They run dry at the end of each slice.
std::int64_t least_cells(const Solver& solver) {
  return solver.runs_on_device() ? 1 << 18 : 64 * std::max(solver.options().threads, 1);
}

}  // namespace

void Exchange::arrange(const Plan& plan, const int* steps, Share& share) {
  steps_ = steps;
  mean_load_ = plan.mean;
  parcels_.clear();
  share.failure.attempt([&] { choose(plan, share); });

  // All ranks go through the loans in the same order, so these blocking calls cannot wait for each other.
  std::size_t given = 0;
  for (const Loan& loan : plan.loans) {
    if (loan.lender == ranks_.rank()) {
      Label label{share.cells, packer_.layout()};
      const bool sound = share.failure.attempt([&] {
        label.cells.count = choice_.first(given + 1) - choice_.first(given);
        parcels_.add({loan.borrower, label, choice_.first(given++)});
      });
      ranks_.send(sound ? label : Label{}, loan.borrower);
    } else if (loan.borrower == ranks_.rank()) {
      Label label;
      ranks_.receive(label, loan.lender);
      share.failure.attempt([&] { parcels_.add({loan.lender, label, 0}); });
    }
  }
  share.failure.attempt([&] {
    parcels_.memory.reserve(parcels_.bytes);
    notes_.reserve(parcels_.list.size(), 0);
    cargo_.reserve(parcels_.list.size(), parcels_.bytes);
  });
}

void Exchange::choose(const Plan& plan, Share& share) {
  loans_.clear();
  std::copy_if(plan.loans.begin(), plan.loans.end(), std::back_inserter(loans_),
               [&](const Loan& loan) { return loan.lender == ranks_.rank(); });
  order_.reserve(share.cells.count);
  choice_.make(steps_, share.cells.count, loans_, order_.host());
  order_.upload(0, share.cells.count);
  next_kept_ = choice_.first(loans_.size());
  if (!loans_.empty()) packer_.describe(share.cells);
}

void Exchange::run(Share& share) {
  share.balance.partners = static_cast<std::int64_t>(parcels_.list.size());
  if (loans_.empty()) {
    borrow(share);
  } else {
    lend(share);
  }
}

void Exchange::lend(Share& share) {
  Staged<char>& memory = parcels_.memory;
  for (Parcel& parcel : parcels_.list) {
    parcel.note.sound = share.failure.attempt([&] {
      packer_.pack(select(share.cells, parcel.first_cell, parcel.label.cells.count),
                   memory.lanes() + parcel.first_byte);
      memory.download(parcel.inputs().first, parcel.inputs().count);
    });
    send(parcel, parcel.inputs(), share.balance);
    cargo_.poll();
  }
  deliver(share);
  for (Parcel& parcel : parcels_.list) receive(parcel, parcel.results(), share.balance);
  finish(share);
  for (const Parcel& parcel : parcels_.list) {
    share.balance.lent += parcel.label.cells.count;
    if (!parcel.note.sound) continue;
    share.report += parcel.note.report;
    share.failure.attempt([&] {
      memory.upload(parcel.results().first, parcel.results().count);
      packer_.unpack(select(share.cells, parcel.first_cell, parcel.label.cells.count),
                     memory.lanes() + parcel.first_byte);
    });
  }
}

/// Borrowed cells come before the rank's own, so that they travel home while those are solved.
void Exchange::borrow(Share& share) {
  Staged<char>& memory = parcels_.memory;
  for (Parcel& parcel : parcels_.list) receive(parcel, parcel.inputs(), share.balance);
  deliver(share);
  for (Parcel& parcel : parcels_.list) {
    share.balance.borrowed += parcel.label.cells.count;
    parcel.note.sound = parcel.note.sound && share.failure.attempt([&] {
      memory.upload(parcel.inputs().first, parcel.inputs().count);
      parcel.note.report = share.solve(
          cells_in_parcel(parcel.label.cells, parcel.label.layout, memory.lanes() + parcel.first_byte));
      memory.download(parcel.results().first, parcel.results().count);
    });
    send(parcel, parcel.results(), share.balance);
    cargo_.poll();
  }
  finish(share);
}

/// Solves while the lenders pack, and a little longer for the network to carry the parcels. A transport that
/// has not done so by then may need both ranks inside MPI, so they stay there until it has.
void Exchange::deliver(Share& share) {
  const std::int64_t slice = mean_load_ / short_slices;
  int slices_left = slice >= cost_of(1) * least_cells(share.solver) ? 2 : 0;
  while (slices_left > 0 && next_kept_ < share.cells.count && !cargo_.poll()) {
    if (notes_.poll()) --slices_left;
    solve_kept(cells_costing(slice, share), share);
  }
  notes_.wait();
  cargo_.wait();
}

void Exchange::finish(Share& share) {
  while (next_kept_ < share.cells.count && !cargo_.poll())
    solve_kept(std::max(cells_costing(mean_load_ / long_slices, share), 16 * least_cells(share.solver)),
               share);
  solve_kept(share.cells.count, share);
  notes_.wait();
  cargo_.wait();
}

/// How many of the next kept cells are predicted to cost that much.
std::int64_t Exchange::cells_costing(std::int64_t cost, const Share& share) {
  std::int64_t end = next_kept_;
  while (cost > 0 && end < share.cells.count) cost -= cost_of(steps_[order_.host()[end++]]);
  return end - next_kept_;
}

void Exchange::solve_kept(std::int64_t most, Share& share) {
  const std::int64_t count = std::min(most, share.cells.count - next_kept_);
  if (count == 0) return;
  share.failure.attempt([&] { share.report += share.solve(select(share.cells, next_kept_, count)); });
  next_kept_ += count;
}

void Exchange::send(const Parcel& parcel, Bytes bytes, Balance& balance) {
  notes_.send(&parcel.note, sizeof parcel.note, parcel.partner);
  cargo_.send(parcels_.memory.host() + bytes.first, bytes.count, parcel.partner);
  balance.bytes_sent += static_cast<std::int64_t>(bytes.count);
}

void Exchange::receive(Parcel& parcel, Bytes bytes, Balance& balance) {
  notes_.receive(&parcel.note, sizeof parcel.note, parcel.partner);
  cargo_.receive(parcels_.memory.host() + bytes.first, bytes.count, parcel.partner);
  balance.bytes_received += static_cast<std::int64_t>(bytes.count);
}

CellData Exchange::select(CellData cells, std::int64_t first, std::int64_t count) {
  cells.selection = order_.lanes() + first;
  cells.count = count;
  return cells;
}

}  // namespace chemlanes::detail
