#pragma once

#include "chemlanes/lanes/math.hpp"

// Finds events in one signal, from its values at the ends of steps. Each function changes only the slots of
// its mask.
namespace chemlanes::detail::integrator {

/// Takes a cell to where its signal first reaches a level. Each step aims where the secant of the last one
/// meets the level, and a step that goes too far is taken again.
template <class Real>
class CrossingFinder {
 public:
  using Mask = MaskOf<Real>;

  CHEMLANES_INLINE void start(const Mask& starting, const Real& value, const Real& level, double rtol) {
    const Real gap = abs(level - value);
    level_ = select(starting, level, level_);
    direction_ = select(starting, select(level < value, -1.0, 1.0), direction_);
    gap_ = select(starting, gap, gap_);
    tolerance_ = select(starting, max(0.1 * rtol * min(gap, abs(level)), 1e-14 * abs(level)), tolerance_);
    aim_ = select(starting, infinity, aim_);
  }

  /// Hears of a step of `size` from `time` that has passed its error test. Returns whether it must be
  /// dropped.
  CHEMLANES_INLINE Mask overshoots(const Mask& passed, const Real& time, const Real& size,
                                   const Real& value) {
    constexpr double time_resolution = 1e-13;
    const Real gap = direction_ * (level_ - value), rate = (gap_ - gap) / size;
    const Mask too_far = passed && gap < -tolerance_ && size > time_resolution * time;
    gap_ = select(passed && !too_far, gap, gap_);
    const Real now = select(too_far, time, time + size);
    const Real aim = now + max(gap_ / rate, (0.5 * time_resolution) * now);
    aim_ = select(passed, select(rate > 0.0, aim, infinity), aim_);
    return too_far;
  }

  /// No step may end after this time.
  [[nodiscard]] CHEMLANES_INLINE Real aim() const { return aim_; }
  [[nodiscard]] CHEMLANES_INLINE Mask has_arrived() const { return gap_ <= tolerance_; }

 private:
  Real level_ = 0.0, direction_ = 1.0, gap_ = 1.0, tolerance_ = 0.0, aim_ = infinity;
};

/// Keeps the highest of a signal's samples, or of the slopes between them, with the heights on either side.
/// Differences are safe where the rates are not: those magnify a step's error by the fastest mode.
template <class Real>
class PeakFinder {
 public:
  using Mask = MaskOf<Real>;

  CHEMLANES_INLINE explicit PeakFinder(bool of_slope) : of_slope_(of_slope) {}

  CHEMLANES_INLINE void start(const Mask& starting, const Real& time, const Real& value) {
    const auto set = [&](const Real& to, auto&... members)
                         CHEMLANES_BODY { ((members = select(starting, to, members)), ...); };
    set(time, last_but_one_, last_, earliest_, from_, to_, latest_);
    set(value, last_value_, value_);
    set(of_slope_ ? Real(-infinity) : value, last_height_, height_);
  }

  /// Returns whether the sample makes the highest peak so far. One that does not `count` is only a neighbour.
  CHEMLANES_INLINE Mask add(const Mask& adding, const Real& time, const Real& value, const Mask& counts) {
    const Real height = of_slope_ ? (value - last_value_) / (time - last_) : value;
    const Mask highest = adding && counts && height > height_;
    const Mask follows = adding && is_last();
    right_ = select(follows, height, right_);
    latest_ = select(follows || highest, time, latest_);
    earliest_ = select(highest, last_but_one_, earliest_);
    from_ = select(highest, last_, from_);
    to_ = select(highest, time, to_);
    left_ = select(highest, last_height_, left_);
    height_ = select(highest, height, height_);
    value_ = select(highest, of_slope_ ? 0.5 * (value + last_value_) : value, value_);

    last_but_one_ = select(adding, last_, last_but_one_);
    last_ = select(adding, time, last_);
    last_value_ = select(adding, value, last_value_);
    last_height_ = select(adding, height, last_height_);
    return highest;
  }

  [[nodiscard]] CHEMLANES_INLINE Real last_sample_time() const { return last_; }
  [[nodiscard]] CHEMLANES_INLINE Real last_sample_value() const { return last_value_; }
  [[nodiscard]] CHEMLANES_INLINE Real height() const { return height_; }

  /// The times of two samples, up to three intervals apart, between which the true peak lies.
  [[nodiscard]] CHEMLANES_INLINE Real earliest() const { return earliest_; }
  [[nodiscard]] CHEMLANES_INLINE Real latest() const { return latest_; }

  /// Whether the peak lacks a neighbour on that side.
  [[nodiscard]] CHEMLANES_INLINE Mask is_first() const { return from_ == (of_slope_ ? earliest_ : to_); }
  [[nodiscard]] CHEMLANES_INLINE Mask is_last() const { return latest_ == to_; }

  /// The top of the parabola through the three heights, or else the end at which the peak is.
  [[nodiscard]] CHEMLANES_INLINE Real time() const {
    const Real before = of_slope_ ? 0.5 * (to_ - earliest_) : to_ - from_;
    const Real after = of_slope_ ? 0.5 * (latest_ - from_) : latest_ - to_;
    const Real left_drop = max(height_ - left_, 0.0), right_drop = max(height_ - right_, 0.0);
    const Real bend = left_drop * after + right_drop * before;
    const Real offset = (left_drop * after * after - right_drop * before * before) / (2.0 * bend);
    return select(is_first(), earliest_,
                  select(is_last(), latest_, middle() + select(bend > 0.0, offset, 0.0)));
  }

  /// The signal at time().
  [[nodiscard]] CHEMLANES_INLINE Real value() const {
    return of_slope_ ? mul_add(height_, time() - middle(), value_) : value_;
  }

  /// Whether evenly spaced samples give time() to about a millionth, as sensitivities need. The parabola's
  /// error is a small part of the bracket's width times the root of its bend. Much closer samples would show
  /// only rounding.
  [[nodiscard]] CHEMLANES_INLINE Mask is_located() const {
    const Real width = latest_ - earliest_, bend = abs((2.0 * height_ - left_ - right_) / height_);
    return !is_first() && !is_last() && width <= 3e-3 * to_ && width * sqrt(min(bend, 1.0)) <= 1e-5 * to_;
  }

 private:
  [[nodiscard]] CHEMLANES_INLINE Real middle() const { return of_slope_ ? 0.5 * (from_ + to_) : to_; }

  bool of_slope_;
  Real last_but_one_ = 0.0, last_ = 0.0, last_value_ = 0.0, last_height_ = 0.0;
  /// The four samples around the peak. It is the slope between the middle two, or the value at `to_`.
  Real earliest_ = 0.0, from_ = 0.0, to_ = 0.0, latest_ = 0.0;
  Real left_ = 0.0, height_ = 0.0, right_ = 0.0, value_ = 0.0;
};

}  // namespace chemlanes::detail::integrator
