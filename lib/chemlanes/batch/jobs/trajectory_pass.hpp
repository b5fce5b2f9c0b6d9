#pragma once

#include "chemlanes/batch/jobs/event_watch.hpp"
#include "chemlanes/batch/passes/start_cells.hpp"
#include "chemlanes/batch/passes/step_failure.hpp"
#include "chemlanes/integrator/error_as_end.hpp"
#include "chemlanes/reactor/stirred_reactor.hpp"

namespace chemlanes::detail::batch {

/// One pack's or team's share of the cells that are followed through time. As in AdvancePass, its slots step
/// together, each with its own time and step. A cell also steps to each of its stops: the output times, the
/// corners of its volume's curve, and the times that its event asks for.
///
/// The unknowns have a place of their own. The state of the tables serves to load a cell, and to record it.
template <class Lanes, class Queue>
class TrajectoryPass {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  using Vector = typename Lanes::Vector;
  using Reactor = reactor::VolumeReactor<reactor::StirredReactor<>>;
  using Held = Reactor::Held<Real>;

  /// Longer than the first steps that radicals need to settle, and soon cut if it must be.
  static constexpr double first_step = 1e-9;

 public:
  CHEMLANES_INLINE TrajectoryPass(const Lanes& lanes, const Problem& problem, const CellData& data,
                                  const TrajectoryData& trajectory, Queue& queue)
      : lanes_(lanes),
        problem_(problem),
        tables_(problem.reactor),
        data_(data),
        trajectory_(trajectory),
        layout_(trajectory.step),
        queue_(queue),
        watch_(lanes, problem.reactor, trajectory) {}

  CHEMLANES_INLINE void run() {
    while (true) {
      const bool has_room = lanes_.any(!busy_ && cells_ >= 0.0);
      if (!has_room && !lanes_.any(busy_)) return;
      attend(has_room ? admit() : step());
    }
  }

 private:
  /// Offers each free slot a cell, and returns those that start.
  CHEMLANES_PHASE Mask admit() {
    const Mask free = !busy_ && cells_ >= 0.0;
    Real cells = cells_;
    lanes_.single([&]() CHEMLANES_BODY {
      for_slots(free, cells_, [&](int slot, std::int64_t /*last_cell*/) CHEMLANES_BODY {
        slot_of(cells, slot) = static_cast<double>(queue_.next().cell);
      });
    });
    cells_ = lanes_.broadcast(cells);
    const Mask arriving = free && cells_ >= 0.0;
    if (!lanes_.any(arriving)) return arriving;
    for_slots(arriving, cells_, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
      slot_of(end_, slot) = interval_of(data_, data_.place(cell));
      slot_of(next_output_, slot) = output_time(0);
      slot_of(records_, slot) = slot_of(travel_, slot) = slot_of(piece_end_, slot) = 0;
      slot_of(unrecorded_steps_, slot) = trajectory_.record_every;
    });
    control_.start(arriving, end_, Real(first_step), 0.0);

    const Arrival<Real> arrival = load_cells(lanes_, problem_, data_, cells_, arriving);
    Mask valid = end_ >= 0.0 && end_ < infinity;
    if (data_.species_sources)
      valid = load_sources(lanes_, problem_, data_, cells_, arriving, arrival.density) && valid;
    invariants_.take(arriving, Reactor::start(lanes_, tables_, arrival));
    reactor::note_elements(lanes_, tables_, arriving, nullptr);
    const Vector state = lanes_[layout_.state], loaded = lanes_[tables_.step.state];
    const int first = trajectory_.work.unknowns;
    lanes_.for_each(layout_.unknowns, [&](int i) CHEMLANES_BODY {
      state[i] = select(arriving, i < first ? Real(Reactor::no_work) : loaded[i - first], state[i]);
    });
    lanes_.sync();
    enter_pieces(arriving);
    watch_.start(arriving, cells_, signal(0.0, state));

    status_ =
        select(arriving, select(valid, arrival.status_unless_cold(problem_), status::invalid_state), status_);
    const Mask starts = arriving && status_ >= 0.0 && status_ < status::skipped;
    busy_ = busy_ || starts;
    release(arriving && !starts);
    return starts;
  }

  /// Tries a step, and returns the cells that it has moved.
  CHEMLANES_INLINE Mask step() {
    const integrator::Tableau& method = problem_.method_of(Pass::adaptive);
    Reactor::Equations<Lanes> equations(lanes_, tables_, invariants_, forcing_of(data_), trajectory_.work);
    control_.end = min(min(end_, next_output_), min(piece_end_, watch_.next_stop()));
    integrator::Step<Real> next = control_.next_step();
    // A step to a stop must pass both tests: as an end, since its state is used, and as a step that more
    // follow, since that guards the radicals of a later ignition.
    const Mask stops = busy_ && (!next.continues || Mask(trajectory_.record_every > 0));
    next.wanted = next.continues = busy_;
    next.pins = next.pins && busy_;
    integrator::Attempt<Real> attempt = integrator::attempt_step(lanes_, equations, layout_, method, next);
    if (lanes_.any(stops)) {
      const Real undamped = integrator::error_as_end(lanes_, layout_, method, next);
      attempt.error = select(stops && undamped > attempt.error, undamped, attempt.error);
    }

    const Real capacity = equations.heat_capacity(), proposal = control_.proposal;
    const Mask usable = is_positive(capacity) || Mask(tables_.fixed_temperature);
    const Mask passed = control_.judge(busy_ && usable, attempt, next.size, method.order);
    // A sliver between two stops says nothing about the steps.
    control_.proposal = select(passed && next.size < 0.1 * proposal, proposal, control_.proposal);
    Mask accepted = passed;
    if (trajectory_.event.kind != Event::Kind::none) {
      accepted = watch_.allows(passed, next, change_by(next, capacity));
      control_.time = select(accepted, control_.time, next.time);
    }
    if (data_.species_sources)
      travel_ = travel_ + select(accepted, integrator::step_motion(lanes_, layout_), 0.0);
    lanes_.sync();
    integrator::accept_step(lanes_, layout_, accepted);
    if (layout_.has_low_orders && lanes_.any(busy_ && !passed))
      integrator::lift_traces(lanes_, layout_, busy_ && !passed, max(next.time, first_step));
    watch_.sample(accepted, control_.time, end_);
    unrecorded_steps_ = unrecorded_steps_ + select(accepted, 1.0, 0.0);

    fail(failure_of(lanes_, layout_,
                    {busy_, control_.attempts > problem_.max_steps, control_.underflowed(), attempt.error,
                     usable, capacity}));
    return accepted && busy_;
  }

  /// Does what is due at the times to which these cells have come.
  CHEMLANES_INLINE void attend(const Mask& moved) {
    const Real time = control_.time;
    const Mask paused = Mask(trajectory_.pause_after > 0) && control_.attempts >= trajectory_.pause_after;
    const Mask stopped = moved && (time >= end_ || paused || watch_.stops(time));
    const Mask counted = Mask(trajectory_.record_every > 0) &&
                         unrecorded_steps_ >= static_cast<double>(trajectory_.record_every);
    const Mask due = (moved && (time >= next_output_ || counted)) || (stopped && Mask(!watch_.seeks_peak()));
    if (trajectory_.capacity > 0 && lanes_.any(due)) record(due);

    const Mask done = watch_.review(stopped && busy_, control_, end_);
    release(done);
    const Mask sent_back = moved && control_.time < time;
    enter_pieces(sent_back || (moved && time >= piece_end_));
    if (watch_.seeks_peak() && lanes_.any(sent_back))
      watch_.resume(sent_back, control_.time, signal(control_.time, lanes_[layout_.state]));
  }

  [[nodiscard]] CHEMLANES_INLINE double output_time(int number) const {
    return number < trajectory_.times.size ? trajectory_.times[number] : infinity;
  }

  /// Gives these cells the piece of their volume's curve that holds from their present time on.
  CHEMLANES_INLINE void enter_pieces(const Mask& entering) {
    if (!any_of(entering)) return;
    const Table<double> starts = trajectory_.piece_starts;
    reactor::VolumePiece<Real>& piece = invariants_.volume;
    for_slots(entering, cells_, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
      int first = 0, last = starts.size;
      while (last - first > 1) {
        const int middle = (first + last) / 2;
        (starts[middle] <= slot_of(control_.time, slot) ? first : last) = middle;
      }
      slot_of(piece_end_, slot) = last < starts.size ? starts[last] : infinity;
      if (starts.size == 0) return;
      constexpr std::int64_t terms = reactor::VolumePiece<Real>::terms;
      const double* const coefficients =
          trajectory_.volume + cell * trajectory_.volume_stride + first * terms;
      slot_of(piece.start, slot) = starts[first];
      for (int i = 0; i < terms; ++i) slot_of(piece.coefficients[i], slot) = coefficients[i];
    });
  }

  /// The event's signal, for these unknowns at this time.
  [[nodiscard]] CHEMLANES_INLINE Real signal(const Real& time, Vector unknowns) const {
    const Event& event = trajectory_.event;
    const Vector gas = unknowns + trajectory_.work.unknowns;
    if (event.signal == Event::Signal::mass_fraction)
      return tables_.species[event.species].weight * max(gas[event.species], 0.0);
    const kinetics::KineticsTables& kinetics = tables_.kinetics;
    const Real temperature = gas[kinetics.temperature_index()];
    if (event.signal == Event::Signal::temperature) return temperature;
    const Real held = invariants_.held(trajectory_.work, time, unknowns).held;
    return reactor::gas_state(temperature, gas[kinetics.total_index()], held, kinetics.constant_pressure)
        .pressure;
  }

  [[nodiscard]] CHEMLANES_PHASE StepChange<Real> change_by(const integrator::Step<Real>& step,
                                                           const Real& capacity) const {
    const int first = trajectory_.work.unknowns, temperature = tables_.kinetics.temperature_index();
    const Vector state = lanes_[layout_.state] + first, trial = lanes_[layout_.trial] + first;
    const Real warming = trial[temperature] - state[temperature];
    Real heating = warming;
    if (first > 0) {
      const Real heat = lanes_.sum(tables_.species.size, [&](int k) CHEMLANES_BODY {
        return tables_.species[k].standard_enthalpy * (state[k] - trial[k]);
      });
      heating = heat / (gas_constant * capacity * state[tables_.kinetics.total_index()]);
    }
    return {signal(step.time + step.size, lanes_[layout_.trial]), warming, heating};
  }

  /// Writes the states, projected onto their invariants as at the end of an advance. The cells go on from
  /// their own. A stirred cell's flow keeps its elements from drifting.
  CHEMLANES_PHASE void record(const Mask& due) {
    const Vector amounts = lanes_[tables_.step.state], state = lanes_[layout_.state];
    lanes_.for_each(tables_.step.unknowns,
                    [&](int i) CHEMLANES_BODY { amounts[i] = state[trajectory_.work.unknowns + i]; });
    lanes_.sync();
    if (!data_.species_sources) reactor::restore_elements(lanes_, tables_, due);
    const reactor::GasState<Real> gas =
        Reactor::finish(lanes_, tables_, invariants_.held(trajectory_.work, control_.time, state), due);
    const Mask sound = is_positive(gas.pressure) && is_positive(gas.density);

    const std::int64_t width = first_species_column + tables_.species.size;
    for_slots(due && sound, cells_, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
      const auto number = static_cast<int>(slot_of(records_, slot)++);
      slot_of(next_output_, slot) = output_time(number + 1);
      slot_of(unrecorded_steps_, slot) = 0;
      if (number >= trajectory_.capacity) return;
      double* const row = trajectory_.records + (cell * trajectory_.capacity + number) * width;
      lanes_.single([&]() CHEMLANES_BODY {
        row[time_column] = slot_of(control_.time, slot);
        row[temperature_column] = slot_of(gas.temperature, slot);
        row[pressure_column] = slot_of(gas.pressure, slot);
        row[density_column] = slot_of(gas.density, slot);
      });
      lanes_.for_each(tables_.species.size, [&](int k) CHEMLANES_BODY {
        const reactor::SpeciesConstants& species = tables_.species[k];
        const double amount = slot_of(amounts[k], slot);
        const double initial = slot_of(lanes_[tables_.initial_fractions][k], slot);
        row[first_species_column + k] =
            amount == initial * species.inverse_weight ? initial : species.weight * amount;
      });
    });
    lanes_.sync();
    fail(select(due && !sound, status::unusable_fits, 0.0));
  }

  CHEMLANES_INLINE void fail(const Real& failure) {
    const Mask failed = busy_ && failure < 0.0;
    status_ = select(failed, failure, status_);
    release(failed);
  }

  /// Writes how these cells ended, and frees their slots.
  CHEMLANES_INLINE void release(const Mask& ending) {
    if (!any_of(ending)) return;
    lanes_.single([&]() CHEMLANES_BODY {
      for_slots(ending, cells_, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
        TrajectoryEnd& end = trajectory_.ends[cell];
        end.status = static_cast<int>(slot_of(status_, slot));
        end.records = static_cast<int>(slot_of(records_, slot));
        end.steps = static_cast<std::int64_t>(slot_of(control_.attempts, slot));
        end.travel = slot_of(travel_, slot);
        if (end.status >= 0 && end.status != status::skipped) watch_.report(slot, end);
        queue_.count(end.status, end.steps);
      });
    });
    busy_ = busy_ && !ending;
  }

  const Lanes& lanes_;
  const Problem& problem_;
  const reactor::ReactorTables& tables_;
  const CellData& data_;
  const TrajectoryData& trajectory_;
  const integrator::StepLayout& layout_;
  Queue& queue_;

  Mask busy_{false};
  Real cells_ = 0.0;  ///< Each slot's last cell; negative once the queue has run dry.
  Real status_ = 0.0;
  Reactor::Invariants<Real> invariants_;
  integrator::StepControl<Real> control_;  ///< Its end is the next stop.
  Real end_ = 1.0, next_output_ = infinity, piece_end_ = infinity;
  Real records_ = 0.0, unrecorded_steps_ = 0.0, travel_ = 0.0;
  EventWatch<Lanes> watch_;
};

}  // namespace chemlanes::detail::batch
