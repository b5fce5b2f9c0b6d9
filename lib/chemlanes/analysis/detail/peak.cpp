#include "chemlanes/analysis/detail/peak.hpp"

#include <algorithm>
#include <cmath>

#include "chemlanes/collectives/adjacent_difference.hpp"
#include "chemlanes/collectives/calling_thread.hpp"

namespace chemlanes::detail {
namespace {

/// Height i belongs to the span from times[i] to times[i + width].
Peak highest(const std::vector<double>& heights, const std::vector<double>& times, int width) {
  const int last = static_cast<int>(heights.size()) - 1;
  const int top = static_cast<int>(std::max_element(heights.begin(), heights.end()) - heights.begin());
  const int left = std::max(top - 1, 0), right = std::min(top + 1, last);
  const double left_drop = heights[top] - heights[left], right_drop = heights[top] - heights[right];
  Peak peak{top == 0 ? times.front() : times.back(), times[left], times[right + width],
            (left_drop + right_drop) / std::abs(heights[top])};
  if (top == 0 || top == last) return peak;

  const auto middle = [&](int i) { return (times[i] + times[i + width]) / 2; };
  const double before = middle(top) - middle(left), after = middle(right) - middle(top);
  peak.time = middle(top) + (left_drop * after * after - right_drop * before * before) /
                                (2 * (left_drop * after + right_drop * before));
  return peak;
}

std::vector<double> differences(std::vector<double> values) {
  Buffer<CallingThread> scratch;
  const Difference<double> in_place{values.data(), values.data(), static_cast<std::int64_t>(values.size())};
  adjacent_difference(CallingThread(), "chemlanes::steepest_rise", in_place, scratch);
  values.erase(values.begin());
  return values;
}

}  // namespace

Peak highest_value(const Series& series) { return highest(series.values, series.times, 0); }

Peak steepest_rise(const Series& series) {
  std::vector<double> slopes = differences(series.values);
  const std::vector<double> intervals = differences(series.times);
  for (std::size_t i = 0; i < slopes.size(); ++i) slopes[i] /= intervals[i];
  return highest(slopes, series.times, 1);
}

}  // namespace chemlanes::detail
