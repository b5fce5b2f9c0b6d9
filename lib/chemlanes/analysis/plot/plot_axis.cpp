#include "chemlanes/analysis/plot/plot_axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "chemlanes/constants.hpp"

namespace chemlanes::detail::analysis {

double PlotAxis::fraction(double value) const {
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

std::vector<Tick> round_ticks(double low, double high, int most) {
  const double least_step = (high - low) / most, decade = std::pow(10, std::floor(std::log10(least_step)));
  double step = 10 * decade;
  for (const double leading : {5, 2, 1}) {
    if (leading * decade >= least_step) step = leading * decade;
  }
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
  std::vector<Tick> ticks;
  const double first = std::ceil(low / step);
  for (int i = 0; i <= most && (first + i) * step <= high; ++i) {
    ticks.push_back({(first + i) * step, fmt::format("{:.{}f}", (first + i) * step, decimals)});
  }
  return ticks;
}

PlotAxis linear_axis(double low, double high, int most_ticks) {
  const double room = high - low > 1e-6 * high ? 0.04 * (high - low) : high > 0 ? 0.1 * high : 1;
  const double start = low > 0 ? std::max(low - room, low / 2) : -room;
  return {start, high + room, false, round_ticks(std::max(start, 0.0), high + room, most_ticks)};
}

PlotAxis time_axis(double low, double high, int most_labels) {
  // The axis spans at least a decade, so that three ticks have labels.
  const double room = std::max(std::pow(high / low, 0.05), std::sqrt(10 * low / high));
  PlotAxis axis{low / room, high * room, true, {}};
  const double decades = std::log10(axis.high / axis.low);
  const int decades_per_label = 1 + static_cast<int>(decades / most_labels);
  for (int power = static_cast<int>(std::floor(std::log10(axis.low))); power <= std::log10(axis.high);
       ++power) {
    for (int leading = 1; leading <= (decades < 9 ? 9 : 1); ++leading) {
      const double value = leading * std::pow(10, power);
      const bool labelled = leading == 1 ? power % decades_per_label == 0
                                         : 4.5 * decades < most_labels && (leading == 2 || leading == 5);
      if (value >= axis.low && value <= axis.high)
        axis.ticks.push_back({value, labelled ? describe_time(value) : ""});
    }
  }
  return axis;
}

std::string describe_time(double seconds) {
  constexpr std::array units{"s", "ms", "µs", "ns", "ps"};
  std::size_t unit = 0;
  for (; std::abs(seconds) < 0.9995 && unit + 1 < units.size(); ++unit) seconds *= 1000;
  return fmt::format("{:.4g} {}", seconds, units[unit]);
}

bool is_round_in_atm(double pascal) {
  return pascal >= one_atmosphere / 100 && std::abs(std::remainder(pascal, one_atmosphere / 100)) < 1e-3;
}

std::string describe_pressure(double pascal, bool in_atm) {
  return in_atm ? fmt::format("{:.4g} atm", pascal / one_atmosphere)
                : fmt::format("{:.4g} bar", pascal / 1e5);
}

std::string describe_phi(std::optional<double> phi) {
  return phi ? fmt::format("φ = {:.4g}", *phi) : "no oxidizer";
}

}  // namespace chemlanes::detail::analysis
