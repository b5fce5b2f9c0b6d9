#pragma once

#include "chemlanes/batch/jobs/trajectory_data.hpp"
#include "chemlanes/batch/passes/cell_access.hpp"
#include "chemlanes/integrator/events.hpp"
#include "chemlanes/integrator/step_control.hpp"

namespace chemlanes::detail::batch {

/// What one step did to a cell, as far as its event needs it.
template <class Real>
struct StepChange {
  Real signal;   ///< The signal at the step's end.
  Real warming;  ///< The change of T.
  Real heating;  ///< The part of that change that the reactions made.
};

/// Watches the cells of a TrajectoryPass for their event.
///
/// A peak is first found among the ends of the steps. The cell then goes back to a saved state, and crosses
/// the peak's bracket in even steps, round after round, until a parabola locates it.
template <class Lanes>
class EventWatch {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;

  // A peak's search goes through these stages. Each further one is another round of refinement.
  static constexpr double searching = 0, looking_ahead = 1, refining = 2, last_round = refining + 9;
  static constexpr int steps_per_round = 12;

 public:
  CHEMLANES_INLINE EventWatch(const Lanes& lanes, const reactor::ReactorTables& tables,
                              const TrajectoryData& trajectory)
      : lanes_(lanes),
        tables_(tables),
        trajectory_(trajectory),
        event_(trajectory.event),
        peak_(event_.kind == Event::Kind::steepest_rise) {}

  [[nodiscard]] CHEMLANES_INLINE bool seeks_crossing() const { return event_.kind == Event::Kind::crossing; }
  [[nodiscard]] CHEMLANES_INLINE bool seeks_peak() const {
    return event_.kind == Event::Kind::peak || event_.kind == Event::Kind::steepest_rise;
  }

  /// The cells' states must be in the workspace.
  CHEMLANES_INLINE void start(const Mask& starting, const Real& cells, const Real& signal) {
    if (trajectory_.levels) {
      for_slots(starting, cells, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
        slot_of(level_, slot) = trajectory_.levels[cell];
      });
    }
    set(starting, signal, signal_, initial_signal_, lowest_);
    set(starting, 0.0, found_, reacted_, warmth_, coldest_, warming_, rise_, fall_, release_at_peak_,
        hidden_release_);
    set(starting, searching, stage_);
    set(starting, infinity, next_sample_, burnt_at_);
    if (seeks_crossing()) crossing_.start(starting, signal, level_, tables_.step.rtol);
    if (seeks_peak()) start_sampling(starting, 0.0);
  }

  /// No step may end after this time.
  [[nodiscard]] CHEMLANES_INLINE Real next_stop() const {
    return seeks_crossing() ? crossing_.aim() : next_sample_;
  }

  /// Hears of a step that has passed its error test. Returns whether it may stand.
  CHEMLANES_INLINE Mask allows(const Mask& passed, const integrator::Step<Real>& step,
                               const StepChange<Real>& change) {
    Mask allowed = passed;
    if (seeks_crossing())
      allowed = passed && !crossing_.overshoots(passed, step.time, step.size, change.signal);
    signal_ = select(allowed, change.signal, signal_);
    change_ = change;
    release_ = change.heating / step.size;
    return allowed;
  }

  /// Follows the accepted steps, once their states are in the workspace.
  CHEMLANES_INLINE void sample(const Mask& accepted, const Real& time, const Real& end) {
    if (!seeks_peak()) return;
    const Mask rough = accepted && stage_ < refining;
    warmth_ = select(rough, warmth_ + change_.heating, warmth_);
    coldest_ = min(coldest_, warmth_);
    warming_ = max(warming_, warmth_ - coldest_);
    set(rough && warmth_ >= level_, min(burnt_at_, time), burnt_at_);

    // The slope over a sliver of time is the error of the step before, or rounding. So a sample waits for a
    // change far above those, or but for the first, for a tenth of the time.
    const double least_change = min(max(100 * tables_.step.rtol, 1e-7), 2e-4);
    const Real wait = time - peak_.last_sample_time();
    const Mask is_apart = abs(signal_ - peak_.last_sample_value()) > least_change * signal_ ||
                          (wait > 0.1 * time && wait < time);
    const Mask due =
        (rough && wait > 1e-10 * time && (is_apart || time >= end)) || (accepted && time >= next_sample_);
    // A compression by itself makes no peak of T or p.
    const Mask is_chemical =
        Mask(watches_species() || trajectory_.work.unknowns == 0) || change_.heating >= 0.5 * change_.warming;
    // What a drift makes of the burnt gas must not displace the ignition's peak.
    const Mask is_late = Mask(event_.ends_when_burnt && event_.kind == Event::Kind::peak) && is_distinct() &&
                         time >= burnt_at_ && change_.heating < 0.1 * change_.warming;
    const Mask counts =
        !rough || (is_chemical && !is_late && (is_apart || Mask(event_.kind == Event::Kind::peak)));
    const Mask highest = peak_.add(due, time, signal_, counts);
    set(highest, release_, release_at_peak_);
    set(rough && is_apart && !is_chemical, max(hidden_release_, release_), hidden_release_);
    next_sample_ = select(due, next_sample_ + spacing_, next_sample_);
    lowest_ = select(rough, min(lowest_, signal_), lowest_);
    rise_ = select(rough, max(rise_, signal_ - lowest_), rise_);
    fall_ = select(rough, select(highest, 0.0, max(fall_, peak_.height() - signal_)), fall_);

    const auto state = lanes_[trajectory_.step.state];
    lanes_.for_each(trajectory_.step.unknowns, [&](int i) CHEMLANES_BODY {
      before_peak()[i] = select(highest, last_but_one()[i], before_peak()[i]);
      last_but_one()[i] = select(due, last()[i], last_but_one()[i]);
      last()[i] = select(due, state[i], last()[i]);
    });
  }

  /// Whether the event ends a cell's way before its time.
  [[nodiscard]] CHEMLANES_INLINE Mask stops(const Real& time) const {
    if (seeks_crossing()) return crossing_.has_arrived();
    if (!event_.ends_when_burnt) return Mask(false);
    return stage_ < refining && time >= burnt_at_ && change_.heating < 0.0 &&
           (is_distinct() || time > 2.0 * burnt_at_);
  }

  /// Decides about the cells that have come to a stop. Returns those that are done. The others have a new
  /// `end`, and may have gone back in time.
  CHEMLANES_INLINE Mask review(const Mask& stopped, integrator::StepControl<Real>& control, Real& end) {
    if (seeks_crossing()) {
      set(stopped && crossing_.has_arrived(), 1.0, found_);
      time_ = select(stopped, control.time, time_);
      value_ = select(stopped, signal_, value_);
    }
    if (!seeks_peak() || !lanes_.any(stopped)) return stopped;

    const Mask searched = stopped && stage_ == searching;
    set((has_reacted() || Mask(event_.is_certain)) && searched, 1.0, reacted_);
    const Real horizon = event_.look_ahead * peak_.time();
    const Mask goes_on = searched && reacted_ > 0.0 && control.time >= end && horizon > end;
    set(goes_on, horizon, end);
    set(goes_on, looking_ahead, stage_);

    const Mask ended = stopped && !goes_on, rough = stage_ < refining;
    set(ended && rough && reacted_ > 0.0 && is_distinct(), 1.0, found_);
    set(ended, peak_.time(), time_);
    set(ended, peak_.value(), value_);
    set(ended, peak_.height(), height_);

    // A peak at the very start is looked at once more.
    const Mask at_start = peak_.is_first() && peak_.earliest() == 0.0;
    const Mask located = peak_.latest() - peak_.earliest() <= 1e-6 * time_ ||
                         (!rough && (peak_.is_located() || at_start || stage_ >= last_round));
    const Mask refines = ended && found_ > 0.0 && !located;
    if (lanes_.any(refines)) go_back(refines, control, end);
    return ended && !refines;
  }

  /// The signal of the workspace's state is needed once review() has sent cells back.
  CHEMLANES_INLINE void resume(const Mask& sent_back, const Real& time, const Real& signal) {
    set(sent_back, signal, signal_);
    start_sampling(sent_back, time);
  }

  CHEMLANES_INLINE void report(int slot, TrajectoryEnd& end) const {
    end.reacted = slot_of(reacted_, slot) > 0;
    end.found = slot_of(found_, slot) > 0;
    end.event = {slot_of(time_, slot), slot_of(value_, slot),
                 event_.kind == Event::Kind::steepest_rise ? slot_of(height_, slot) : 0};
    end.initial_signal = slot_of(initial_signal_, slot);
  }

 private:
  template <class... Members>
  static CHEMLANES_INLINE void set(const Mask& mask, const Real value, Members&... members) {
    ((members = select(mask, value, members)), ...);
  }

  [[nodiscard]] CHEMLANES_INLINE bool watches_species() const {
    return event_.signal == Event::Signal::mass_fraction;
  }

  // The states at the last two samples, and at the start of the peak's bracket.
  [[nodiscard]] CHEMLANES_INLINE typename Lanes::Vector last() const { return saved(0); }
  [[nodiscard]] CHEMLANES_INLINE typename Lanes::Vector last_but_one() const { return saved(1); }
  [[nodiscard]] CHEMLANES_INLINE typename Lanes::Vector before_peak() const { return saved(2); }
  [[nodiscard]] CHEMLANES_INLINE typename Lanes::Vector saved(int number) const {
    return lanes_[trajectory_.saved_states] + number * trajectory_.step.unknowns;
  }

  CHEMLANES_PHASE void start_sampling(const Mask& starting, const Real& time) {
    peak_.start(starting, time, signal_);
    const auto state = lanes_[trajectory_.step.state];
    lanes_.for_each(trajectory_.step.unknowns, [&](int i) CHEMLANES_BODY {
      set(starting, state[i], last()[i], last_but_one()[i], before_peak()[i]);
    });
  }

  [[nodiscard]] CHEMLANES_PHASE Mask has_reacted() const {
    const Mask warm = warming_ >= event_.least_warming;
    if (!watches_species()) return warm;
    const auto amounts = lanes_[trajectory_.step.state] + trajectory_.work.unknowns;
    const Real used_up = lanes_.sum(tables_.species.size, [&](int k) CHEMLANES_BODY {
      const Real initial = tables_.species[k].inverse_weight * lanes_[tables_.initial_fractions][k];
      return select(amounts[k] < 0.9 * initial - 100 * tables_.step.tolerances[k].atol, 1.0, 0.0);
    });
    return warm || used_up > 0.0;
  }

  /// A peak at the search's end lies beyond it. A species that only falls has no rise, and one that only
  /// rises has no peak; errors must not make one.
  [[nodiscard]] CHEMLANES_INLINE Mask is_distinct() const {
    if (!watches_species() || event_.is_certain) {
      // If a compression has hidden the fastest release of heat, the peak that is left is no ignition.
      const Mask stands_out =
          Mask(trajectory_.work.unknowns == 0 || event_.is_certain) || release_at_peak_ > hidden_release_;
      return is_finite(peak_.height()) && !peak_.is_last() && stands_out;
    }
    const double share = max(1e-4, tables_.step.rtol);
    if (event_.kind == Event::Kind::steepest_rise) {
      const Real noise = mul_add(share, abs(peak_.value()), 1e-4 * tolerance_of_signal());
      return peak_.height() > 0.0 && rise_ > noise && !peak_.is_last();
    }
    return !peak_.is_first() && min(rise_, fall_) > share * peak_.height();
  }

  [[nodiscard]] CHEMLANES_INLINE double tolerance_of_signal() const {
    return tables_.step.tolerances[event_.species].atol * tables_.species[event_.species].weight;
  }

  CHEMLANES_PHASE void go_back(const Mask& refining_now, integrator::StepControl<Real>& control, Real& end) {
    const auto state = lanes_[trajectory_.step.state];
    lanes_.for_each(trajectory_.step.unknowns,
                    [&](int i) CHEMLANES_BODY { set(refining_now, before_peak()[i], state[i]); });
    lanes_.sync();
    set(refining_now, max(stage_ + 1.0, refining), stage_);
    set(refining_now, (peak_.latest() - peak_.earliest()) * (1.0 / steps_per_round), spacing_);
    set(refining_now, peak_.earliest(), control.time);
    set(refining_now, spacing_, control.proposal);
    set(refining_now, control.time + spacing_, next_sample_);
    // The end is the last sample's time to the bit.
    Real last_sample = control.time;
    for (int i = 0; i < steps_per_round; ++i) last_sample = last_sample + spacing_;
    set(refining_now, last_sample, end);
  }

  const Lanes& lanes_;
  const reactor::ReactorTables& tables_;
  const TrajectoryData& trajectory_;
  const Event& event_;

  Real signal_ = 0.0, initial_signal_ = 0.0, level_ = 0.0;
  StepChange<Real> change_{0.0, 0.0, 0.0};        ///< What the last attempt did.
  Real found_ = 0.0, reacted_ = 0.0;              ///< Each is 1 or 0.
  Real time_ = 0.0, value_ = 0.0, height_ = 0.0;  ///< The best estimate of the event.

  integrator::CrossingFinder<Real> crossing_;
  integrator::PeakFinder<Real> peak_;
  Real stage_ = searching;
  Real next_sample_ = infinity, spacing_ = 0.0;  ///< They are finite in a round of refinement.
  /// The sum of the reactions' heating, its lowest value, and its greatest rise.
  Real warmth_ = 0.0, coldest_ = 0.0, warming_ = 0.0;
  /// The reactions' heating per second: in the last attempt, at the peak, and the most that a compression
  /// hid.
  Real release_ = 0.0, release_at_peak_ = 0.0, hidden_release_ = 0.0;
  Real burnt_at_ = infinity;  ///< When that sum reached the level.
  /// The signal's lowest value, its greatest rise, and its greatest fall since its peak.
  Real lowest_ = 0.0, rise_ = 0.0, fall_ = 0.0;
};

}  // namespace chemlanes::detail::batch
