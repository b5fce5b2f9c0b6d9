#pragma once

#include "chemlanes/batch/passes/start_cells.hpp"
#include "chemlanes/batch/passes/step_failure.hpp"
#include "chemlanes/batch/passes/store_cells.hpp"
#include "chemlanes/reactor/mixed_kernels.hpp"

namespace chemlanes::detail::batch {

/// One pack's or team's share of an implicit pass. Its slots step together, but each has its own time, step
/// and pivots, and takes the next cell as soon as its own has ended.
template <class Lanes, class Queue, class Kernels = reactor::MixedKernels<Lanes>,
          class Reactor = reactor::ClosedReactor>
class AdvancePass {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;

 public:
  CHEMLANES_INLINE AdvancePass(const Lanes& lanes, const Problem& problem, const CellData& data, Pass pass,
                               Queue& queue)
      : lanes_(lanes), problem_(problem), tables_(problem.reactor), data_(data), pass_(pass), queue_(queue) {}

  /// With `few`, it stops as soon as the queue is dry and no more than that many cells are left.
  CHEMLANES_INLINE void run(int few = 0) {
    while (true) {
      while (lanes_.any(!busy_ && slots_.cells >= 0.0)) admit();
      if (!lanes_.any(busy_) || (few > 0 && busy_count() <= few)) return;
      step();
    }
  }

  /// After run(), the cells that are left. Another pass can go on with them, given their workspace.
  [[nodiscard]] CHEMLANES_INLINE const Slots<Real, Reactor>& slots() const { return slots_; }
  CHEMLANES_INLINE void take_over(const Slots<Real, Reactor>& slots) {
    slots_ = slots;
    busy_ = slots.cells >= 0.0;
  }

 private:
  [[nodiscard]] CHEMLANES_INLINE int busy_count() const {
    int count = 0;
    for (int slot = 0; slot < slot_count<Real>; ++slot) count += slot_of(slots_.cells, slot) >= 0 ? 1 : 0;
    return count;
  }

  /// Offers each free slot a cell. An invalid one leaves the slot free.
  CHEMLANES_PHASE void admit() {
    const Mask free = !busy_ && slots_.cells >= 0.0;
    Real cells = slots_.cells, first_step = 1.0, attempts = 0.0, interval = 1.0;
    lanes_.single([&]() CHEMLANES_BODY {
      for_slots(free, slots_.cells, [&](int slot, std::int64_t /*last_cell*/) CHEMLANES_BODY {
        const Deferred next = next_cell();
        slot_of(cells, slot) = static_cast<double>(next.cell);
        slot_of(first_step, slot) = next.first_step;
        slot_of(attempts, slot) = next.attempts;
      });
    });
    slots_.cells = lanes_.broadcast(cells);
    const Mask arriving = free && slots_.cells >= 0.0;
    if (!lanes_.any(arriving)) return;
    for_slots(arriving, slots_.cells, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
      slot_of(interval, slot) = interval_of(data_, data_.place(cell));
    });
    slots_.control.start(arriving, interval, lanes_.broadcast(first_step), lanes_.broadcast(attempts));

    const Real start = start_cells(lanes_, problem_, data_, slots_, arriving);
    const Mask fit = start >= 0.0 && start < status::skipped, starts = fit && interval > 0.0;
    slots_.status = select(arriving, select(fit && !starts, status::advanced, start), slots_.status);
    give_up(arriving && !starts);
    busy_ = busy_ || (arriving && starts);
  }

  /// The next cell that this pass has work on.
  CHEMLANES_INLINE Deferred next_cell() {
    while (true) {
      const Deferred next = queue_.next();
      if (next.cell < 0 || pass_ == Pass::adaptive) return next;
      const std::int64_t number = data_.cell_number(next.cell);
      const CellIndex cell = data_.place(number);
      const double interval = interval_of(data_, cell);
      const double advice = data_.step_size ? data_.step_size.read(cell) : 0;
      if (is_skipped(problem_, data_, cell)) {
        leave_unchanged(problem_.columns, tables_.species, data_, number, {status::skipped}, queue_);
      } else if (advice > 0 && advice < interval) {
        defer_cell({number, max(advice, integrator::StepControl<double>::smallest_step), 0}, interval);
      } else {
        return {number, interval, next.attempts};
      }
    }
  }

  CHEMLANES_INLINE void step() {
    integrator::StepControl<Real>& control = slots_.control;
    const integrator::Tableau& method = problem_.method_of(pass_);
    typename Reactor::template Equations<Lanes, Kernels> equations(lanes_, tables_, slots_.invariants,
                                                                   forcing_of(data_));
    integrator::Step<Real> next = control.next_step();
    next.wanted = busy_;
    next.continues = next.continues && busy_;
    next.pins = next.pins && busy_ && Mask(!Kernels::hands_over);
    next.dormant = !next.continues && equations.is_dormant(next.size);
    const integrator::Attempt<Real> attempt =
        integrator::attempt_step(lanes_, equations, tables_.step, method, next);
    const Mask usable = is_positive(equations.heat_capacity()) || Mask(tables_.fixed_temperature);
    const Mask accepted = control.judge(busy_ && usable, attempt, next.size, method.order);
    queue_.attempted(next, attempt, accepted);
    if (data_.species_sources)
      slots_.eased_sinks = slots_.eased_sinks + ease_sinks(accepted && !control.arrived());
    integrator::accept_step(lanes_, tables_.step, accepted);
    if (tables_.step.has_low_orders && lanes_.any(busy_ && !accepted))
      integrator::lift_traces(lanes_, tables_.step, busy_ && !accepted, control.end);

    const Mask arrived = busy_ && control.arrived();
    const Real failure = failure_of(lanes_, tables_.step,
                                    {busy_, control.attempts >= problem_.max_steps, control.underflowed(),
                                     attempt.error, usable, equations.heat_capacity()});
    Mask failed = busy_ && !arrived && failure < 0.0;
    slots_.status = select(failed, failure, slots_.status);
    if (lanes_.any(arrived)) {
      const Real ending = store_cells(lanes_, problem_, data_, slots_, arrived, queue_);
      const Mask lost = arrived && ending < 0.0;
      slots_.status = select(lost, ending, slots_.status);
      failed = failed || lost;
    }
    if constexpr (Kernels::hands_over) {
      failed = failed || (busy_ && !accepted && is_stuck(next, equations.kernels().is_precise()));
      if (failed) queue_.hand_over(static_cast<std::int64_t>(slots_.cells));
    } else {
      give_up(failed);
    }
    busy_ = busy_ && !arrived && !failed;
    if (pass_ == Pass::quick) defer(control.step_after_quick_try(attempt));
  }

  /// No step may end below -atol, so a sink that outlasts its species would hold the step down. This halves
  /// such sinks, and counts them. The projection then takes the atoms that are owed from the other species.
  CHEMLANES_INLINE Real ease_sinks(const Mask& going_on) const {
    const auto trial = lanes_[tables_.step.trial], sources = lanes_[tables_.sources];
    return lanes_.sum(tables_.species.size, [&](int k) CHEMLANES_BODY {
      const Mask overdrawn = going_on && sources[k] < 0.0 && trial[k] < 0.0;
      sources[k] = select(overdrawn, 0.5 * sources[k], sources[k]);
      return select(overdrawn, 1.0, 0.0);
    });
  }

  /// Whether a cell whose step was rejected is better off on the tables: its matrix lacks the digits for a
  /// step that would soon reach the end, or it keeps being rejected.
  [[nodiscard]] CHEMLANES_INLINE Mask is_stuck(const integrator::Step<Real>& step,
                                               const Mask& is_precise) const {
    const integrator::StepControl<Real>& control = slots_.control;
    return (!is_precise && control.end - step.time > 50.0 * step.size) ||
           control.rejections > 24.0 + 0.25 * control.attempts;
  }

  CHEMLANES_INLINE void give_up(const Mask& ending) {
    lanes_.single([&]() CHEMLANES_BODY {
      for_slots(ending, slots_.cells, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
        leave_unchanged(problem_.columns, tables_.species, data_, cell, slots_.outcome(slot), queue_);
      });
    });
  }

  CHEMLANES_INLINE void defer(const Real& first_step) {
    lanes_.single([&]() CHEMLANES_BODY {
      for_slots(busy_, slots_.cells, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
        const auto attempts = static_cast<int>(slot_of(slots_.control.attempts, slot));
        defer_cell({cell, slot_of(first_step, slot), attempts}, slot_of(slots_.control.end, slot));
      });
    });
    busy_ = Mask(false);
  }

  CHEMLANES_INLINE void defer_cell(Deferred cell, double interval) {
    const double half_octaves = 2 * logarithm2(interval / cell.first_step);
    cell.cost = static_cast<int>(min(max(half_octaves, 0.0), Deferred::costs - 1.0));
    queue_.defer(cell);
  }

  const Lanes& lanes_;
  const Problem& problem_;
  const reactor::ReactorTables& tables_;
  const CellData& data_;
  Pass pass_;
  Queue& queue_;

  Mask busy_{false};
  Slots<Real, Reactor> slots_;
};

}  // namespace chemlanes::detail::batch
