#include "chemlanes/analysis/detail/ignition_trace.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace chemlanes::detail {

using Kind = Criterion::Kind;

void IgnitionTrace::add(Snapshot sample) {
  // The length of a shorter interval is lost in the rounding of its ends.
  constexpr double time_resolution = 1e-13;
  const std::size_t earlier = temperatures_.size();
  if (earlier > 0 && sample.time <= signal_.times.back() * (1 + time_resolution)) return;
  signal_.times.push_back(sample.time);
  signal_.values.push_back(criterion_.kind == Kind::temperature_rise ? sample.temperature
                           : criterion_.kind == Kind::pressure_rise
                               ? sample.pressure
                               : sample.mass_fractions[criterion_.species]);
  temperatures_.push_back(sample.temperature);
  if (earlier == 0 || sample.temperature < coldest_) coldest_ = sample.temperature;
  rise_ = std::max(rise_, sample.temperature - coldest_);
  if (earlier % keep_every_ == 0) kept_.push_back(std::move(sample));
}

bool IgnitionTrace::has_peak() const {
  if (criterion_.kind != Kind::mass_fraction) return true;
  constexpr double least_prominence = 1e-4;
  const std::vector<double>& values = signal_.values;
  const auto top = std::max_element(values.begin(), values.end());
  const double shoulder =
      std::max(*std::min_element(values.begin(), top + 1), *std::min_element(top, values.end()));
  return *top - shoulder > least_prominence * *top;
}

Peak IgnitionTrace::rough_peak() const {
  if (criterion_.kind == Kind::mass_fraction) return peak();
  // T jumps a little where the fits do, which over a very short leg would pass for the steepest rise.
  constexpr double least_change = least_rise / 10;
  Series thinned;
  double last_temperature = 0;
  for (std::size_t i = 0; i < temperatures_.size(); ++i) {
    const bool at_end = i == 0 || i + 1 == temperatures_.size();
    if (!at_end && std::abs(temperatures_[i] - last_temperature) < least_change) continue;
    thinned.times.push_back(signal_.times[i]);
    thinned.values.push_back(signal_.values[i]);
    last_temperature = temperatures_[i];
  }
  return peak_of(thinned);
}

const Snapshot& IgnitionTrace::kept_before(double time) const {
  const auto is_earlier = [](double wanted, const Snapshot& kept) { return wanted < kept.time; };
  return *(std::upper_bound(kept_.begin(), kept_.end(), time, is_earlier) - 1);
}

Peak IgnitionTrace::peak_of(const Series& series) const {
  return criterion_.kind == Kind::mass_fraction ? highest_value(series) : steepest_rise(series);
}

}  // namespace chemlanes::detail
