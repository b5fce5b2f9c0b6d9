#pragma once

#include "chemlanes/batch/passes/start_cells.hpp"
#include "chemlanes/batch/passes/stiffness_test.hpp"
#include "chemlanes/batch/passes/store_cells.hpp"
#include "chemlanes/integrator/diagonal_step.hpp"

namespace chemlanes::detail::batch {

/// One pack's or team's share of the first pass, which tries one step with no Jacobian over the whole
/// interval. It writes only the cells that succeed, and leaves every other to the next pass, faults and all.
template <class Lanes, class Queue, class Kernels = reactor::TableKernels<Lanes>>
class DiagonalPass {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  using Reactor = reactor::ClosedReactor;

 public:
  CHEMLANES_INLINE DiagonalPass(const Lanes& lanes, const Problem& problem, const CellData& data,
                                Queue& queue)
      : lanes_(lanes), problem_(problem), tables_(problem.reactor), data_(data), queue_(queue) {}

  CHEMLANES_INLINE void run() {
    while (take_cells()) {
      const Mask taken = indices_ >= 0.0;
      slots_.status = start_cells(lanes_, problem_, data_, slots_, taken);
      const Mask fit = taken && slots_.status >= 0.0 && slots_.status < status::skipped;
      Mask done = step(fit);
      if (lanes_.any(done)) {
        const Real ending = store_cells(lanes_, problem_, data_, slots_, done, queue_);
        done = done && ending >= 0.0;
      }
      const Real attempts = select(fit, 1.0, 0.0);
      lanes_.single([&]() CHEMLANES_BODY {
        for_slots(taken && !done, indices_, [&](int slot, std::int64_t index) CHEMLANES_BODY {
          queue_.pass_on(index, static_cast<int>(slot_of(attempts, slot)));
        });
      });
    }
  }

 private:
  /// Gives each slot a cell that is worth the try, and returns whether there was any.
  CHEMLANES_PHASE bool take_cells() {
    Real indices = indices_, cells = -1.0, interval = 1.0;
    lanes_.single([&]() CHEMLANES_BODY {
      for_slots(indices_ >= 0.0, indices_, [&](int slot, std::int64_t /*last_index*/) CHEMLANES_BODY {
        slot_of(indices, slot) = static_cast<double>(next_index());
      });
    });
    indices_ = lanes_.broadcast(indices);
    const Mask taken = indices_ >= 0.0;
    for_slots(taken, indices_, [&](int slot, std::int64_t index) CHEMLANES_BODY {
      const std::int64_t number = data_.cell_number(index);
      slot_of(cells, slot) = static_cast<double>(number);
      slot_of(interval, slot) = interval_of(data_, data_.place(number));
    });
    slots_.cells = cells;
    slots_.control.start(taken, interval, interval, 0.0);
    return lanes_.any(taken);
  }

  CHEMLANES_INLINE std::int64_t next_index() {
    while (true) {
      const std::int64_t index = queue_.next().cell;
      if (index < 0 || looks_nonstiff(problem_, data_, index)) return index;
      queue_.pass_on(index, 0);
    }
  }

  /// Returns which cells have arrived.
  CHEMLANES_INLINE Mask step(const Mask& fit) {
    Reactor::Equations<Lanes, Kernels> equations(lanes_, tables_, slots_.invariants, forcing_of(data_));
    integrator::Step<Real> whole{0.0, slots_.control.end, Mask(false)};
    whole.wanted = fit;
    whole.dormant = equations.is_dormant(whole.size);
    integrator::Attempt<Real> attempt =
        integrator::attempt_diagonal_step(lanes_, equations, tables_.step, whole);
    attempt.resolved = attempt.resolved && integrator::is_short_enough(whole.dormant, whole.size);
    const Mask accepted = fit && attempt.resolved && attempt.error <= 1.0;
    queue_.attempted(whole, attempt, accepted);
    integrator::accept_step(lanes_, tables_.step, accepted);
    slots_.control.arrive_in_one_step();
    return accepted;
  }

  const Lanes& lanes_;
  const Problem& problem_;
  const reactor::ReactorTables& tables_;
  const CellData& data_;
  Queue& queue_;

  Real indices_ = 0.0;  ///< Each slot's argument of CellData::cell_number(); negative once the queue is dry.
  Slots<Real, Reactor> slots_;
};

}  // namespace chemlanes::detail::batch
