#pragma once

#include <vector>

namespace chemlanes::detail {

/// A quantity over time. The times ascend, and there are at least two.
struct Series {
  std::vector<double> times, values;
};

struct Peak {
  double time = 0;  ///< At the top of a parabola, or at the end of the series that is highest.
  double earliest = 0, latest = 0;  ///< The two of the series' times between which the true peak lies.
  double bend = 0;                  ///< By how much its neighbours are lower, relative to its height.
};

[[nodiscard]] Peak highest_value(const Series& series);
[[nodiscard]] Peak steepest_rise(const Series& series);

}  // namespace chemlanes::detail
