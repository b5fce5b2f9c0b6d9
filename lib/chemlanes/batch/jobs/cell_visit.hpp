#pragma once

#include "chemlanes/batch/passes/load_cells.hpp"

namespace chemlanes::detail::batch {

/// What becomes of the outputs of a skipped or failed cell. Where they may be its state, they must be kept.
enum class Unevaluated { zeroed, kept };

/// Whether Options::min_temperature applies.
enum class ColdCells { evaluated, skipped };

/// The loop of a job that visits each cell once: fills a pack or tile from the queue, loads its cells, and
/// writes their outputs and statuses.
template <class Lanes, class Queue>
class CellVisit {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;

 public:
  CHEMLANES_INLINE CellVisit(const Lanes& lanes, const Problem& problem, const CellData& data, Queue& queue,
                             Unevaluated unevaluated, ColdCells cold = ColdCells::evaluated)
      : lanes_(lanes),
        problem_(problem),
        data_(data),
        queue_(queue),
        keeps_outputs_(unevaluated == Unevaluated::kept),
        skips_cold_(cold == ColdCells::skipped) {}

  /// Loads the next cells, with their repaired amounts in the workspace's state. Returns false at the end.
  CHEMLANES_INLINE bool take() {
    if (!take_from_queue()) return false;
    arrival_ = load_cells(lanes_, problem_, data_, cells_, cells_ >= 0.0);
    if (data_.temperature_is_pressure) find_temperature();
    status_ = select(status_ == status::skipped, status_,
                     skips_cold_ ? arrival_.status_unless_cold(problem_) : arrival_.status);
    return true;
  }

  [[nodiscard]] CHEMLANES_INLINE const Arrival<Real>& arrival() const { return arrival_; }

  /// The slots that have a cell which is neither skipped nor has failed.
  [[nodiscard]] CHEMLANES_INLINE Mask evaluated() const {
    return cells_ >= 0.0 && status_ >= 0.0 && !(status_ == status::skipped);
  }

  CHEMLANES_INLINE void fail_unless(const Mask& usable, int failure = status::unusable_fits) {
    status_ = select(usable || !evaluated(), status_, failure);
  }

  /// Calls body(slot, cell) for each cell whose outputs are written.
  template <class Body>
  CHEMLANES_INLINE void for_written_cells(const Body& body) const {
    for_slots(keeps_outputs_ ? evaluated() : cells_ >= 0.0, cells_,
              [&](int slot, std::int64_t cell) CHEMLANES_BODY { body(slot, data_.place(cell)); });
  }

  /// A slot's value, or zero for a skipped or failed cell.
  [[nodiscard]] CHEMLANES_INLINE double result(const Real& value, int slot) const {
    const double ending = slot_of(status_, slot);
    return ending >= 0 && ending != status::skipped ? slot_of(value, slot) : 0;
  }

  CHEMLANES_PHASE void write(const Strided<double>& array, const Real& value) const {
    if (!array) return;
    lanes_.single([&]() CHEMLANES_BODY {
      for_written_cells([&](int slot, const CellIndex& cell)
                            CHEMLANES_BODY { array.write(result(value, slot), cell); });
    });
  }

  /// Lane i of for_each() reads values[i], so a barrier is needed first only if another lane has written it.
  CHEMLANES_PHASE void write_species(const Strided<double>& array, typename Lanes::Vector values) const {
    if (!array) return;
    for_written_cells([&](int slot, const CellIndex& cell) CHEMLANES_BODY {
      batch::write_species(lanes_, problem_.columns, array, cell,
                           [&](int k) CHEMLANES_BODY { return result(values[k], slot); });
    });
  }

  /// Writes the statuses, and counts the cells. A job that writes the state leaves it whole in every cell.
  CHEMLANES_INLINE void finish(const Real& heat_release_rate = 0.0, const Real& steps = 0.0) const {
    lanes_.single([&]() CHEMLANES_BODY {
      for_slots(cells_ >= 0.0, cells_, [&](int slot, std::int64_t cell) CHEMLANES_BODY {
        const Outcome outcome{static_cast<int>(slot_of(status_, slot)), slot_of(steps, slot), 0,
                              result(heat_release_rate, slot)};
        if (data_.new_composition && (outcome.status < 0 || outcome.status == status::skipped)) {
          leave_unchanged(problem_.columns, problem_.reactor.species, data_, cell, outcome, queue_);
        } else {
          write_outcome(data_, data_.place(cell), outcome, queue_);
        }
      });
    });
  }

 private:
  CHEMLANES_INLINE bool take_from_queue() {
    Real taken = -1.0, statuses = 0.0;
    lanes_.single([&]() CHEMLANES_BODY {
      for (int slot = 0; slot < slot_count<Real>; ++slot) {
        const std::int64_t next = queue_.next().cell;
        if (next < 0) break;
        const std::int64_t cell = data_.cell_number(next);
        slot_of(taken, slot) = static_cast<double>(cell);
        const CellIndex index = data_.place(cell);
        if (skips_cold_ && !data_.temperature_is_pressure ? is_skipped(problem_, data_, index)
                                                          : is_masked(data_, index))
          slot_of(statuses, slot) = status::skipped;
      }
    });
    cells_ = lanes_.broadcast(taken);
    status_ = lanes_.broadcast(statuses);
    return lanes_.any(cells_ >= 0.0);
  }

  /// The cells were loaded with their pressure in the place of the temperature.
  CHEMLANES_INLINE void find_temperature() {
    arrival_.pressure = arrival_.temperature;
    arrival_.temperature = reactor::temperature_at(arrival_.pressure, arrival_.density, arrival_.total);
    arrival_.status = select(is_positive(arrival_.temperature), arrival_.status, status::invalid_state);
    const reactor::ReactorTables& tables = problem_.reactor;
    lanes_.single([&]() CHEMLANES_BODY {
      lanes_[tables.step.state][tables.kinetics.temperature_index()] = arrival_.temperature;
    });
    lanes_.sync();
  }

  const Lanes& lanes_;
  const Problem& problem_;
  const CellData& data_;
  Queue& queue_;
  const bool keeps_outputs_, skips_cold_;

  Real cells_ = -1.0, status_ = 0.0;
  Arrival<Real> arrival_{};
};

}  // namespace chemlanes::detail::batch
