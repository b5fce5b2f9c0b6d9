#pragma once

#include <optional>
#include <string>
#include <vector>

namespace chemlanes::detail::analysis {

struct Tick {
  double value = 0;
  std::string label;  ///< A minor tick has no label.
};

struct PlotAxis {
  double low = 0, high = 1;
  bool logarithmic = false;
  std::vector<Tick> ticks;

  /// Where a value lies on the axis: 0 at the low end, and 1 at the high end.
  [[nodiscard]] double fraction(double value) const;
};

/// Ticks at the multiples of a round step. There are at most `most` + 1.
[[nodiscard]] std::vector<Tick> round_ticks(double low, double high, int most);

/// These axes hold the values from `low` to `high`, which may be equal, with some room around them. No value
/// is negative, and no time is 0.
[[nodiscard]] PlotAxis linear_axis(double low, double high, int most_ticks = 10);
[[nodiscard]] PlotAxis time_axis(double low, double high, int most_labels = 14);

/// A time with a fitting unit, such as "200 µs".
[[nodiscard]] std::string describe_time(double seconds);
/// Whether a pressure was probably given in atm, being a whole number of hundredths of one.
[[nodiscard]] bool is_round_in_atm(double pascal);
/// A pressure in atm or in bar.
[[nodiscard]] std::string describe_pressure(double pascal, bool in_atm);
[[nodiscard]] std::string describe_phi(std::optional<double> phi);

}  // namespace chemlanes::detail::analysis
