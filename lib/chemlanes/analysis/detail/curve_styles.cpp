#include "chemlanes/analysis/detail/curve_styles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "chemlanes/constants.hpp"

namespace chemlanes::detail {
namespace {

constexpr std::array dash_patterns{"none", "7 4", "2 3", "9 3 2 3"};
constexpr std::array marker_corners{0, 3, 4, 5};
constexpr int patterns = dash_patterns.size(), max_colours_listed = 10;

std::vector<double> distinct(const Sweep& sweep) {
  const std::set<double> values(sweep.values.begin(), sweep.values.end());
  return {values.begin(), values.end()};
}

/// From dark blue through red to amber. The lightness rises, so the order shows without colour vision too.
std::string colour_of(int index, int count) {
  constexpr double stops[][3] = {{20, 50, 130}, {120, 55, 165}, {210, 65, 90}, {240, 165, 30}};
  const double place = count == 1 ? 0 : 3.0 * index / (count - 1);
  const int below = std::min(static_cast<int>(place), 2);
  std::string colour = "#";
  for (int channel = 0; channel < 3; ++channel) {
    const double from = stops[below][channel], to = stops[below + 1][channel];
    colour += fmt::format("{:02x}", std::lround(from + (to - from) * (place - below)));
  }
  return colour;
}

}  // namespace

int CurveStyles::Parameter::index(double value) const {
  return static_cast<int>(std::lower_bound(values.begin(), values.end(), value) - values.begin());
}

std::string CurveStyles::Parameter::label(int index) const {
  if (!is_pressure) return fmt::format("φ = {:.4g}", values[index]);
  const auto is_round = [](double pascal) {
    return pascal >= one_atmosphere / 100 && std::abs(std::remainder(pascal, one_atmosphere / 100)) < 1e-3;
  };
  return is_round(values.front()) && is_round(values.back())
             ? fmt::format("{:.4g} atm", values[index] / one_atmosphere)
             : fmt::format("{:.4g} bar", values[index] / 1e5);
}

CurveStyles::CurveStyles(const MixtureGrid& grid)
    : coloured_{distinct(grid.pressure), true}, dashed_{distinct(grid.phi), false} {
  if (dashed_.size() > coloured_.size()) std::swap(coloured_, dashed_);
}

CurveStyle CurveStyles::style(const std::string& colour, int pattern) const {
  if (dashed_.size() > patterns) return {{colour, 0.8}};
  return {{colour, 1.8, dash_patterns.at(pattern)}, marker_corners.at(pattern)};
}

CurveStyle CurveStyles::of(double phi, double pressure) const {
  const auto index = [&](const Parameter& axis) { return axis.index(axis.is_pressure ? pressure : phi); };
  return style(colour_of(index(coloured_), coloured_.size()), index(dashed_));
}

std::vector<LegendRow> CurveStyles::legend() const {
  std::vector<LegendRow> rows;
  const int count = coloured_.size(), listed = std::min(count, max_colours_listed);
  for (int row = 0; row < listed; ++row) {
    const int index = listed == 1 ? 0 : static_cast<int>(std::int64_t{row} * (count - 1) / (listed - 1));
    rows.push_back({coloured_.label(index), style(colour_of(index, count), 0)});
  }
  if (listed < count) rows.push_back({fmt::format("({} in all)", count), {}});
  if (count > 1) rows.emplace_back();
  if (dashed_.size() == 1) {
    rows.push_back({dashed_.label(0), {}});
  } else if (dashed_.size() <= patterns) {
    for (int i = 0; i < dashed_.size(); ++i) rows.push_back({dashed_.label(i), style("#555", i)});
  } else {
    for (const std::string& text : {fmt::format("{} curves each:", dashed_.size()),
                                    "from " + dashed_.label(0), "to " + dashed_.label(dashed_.size() - 1)})
      rows.push_back({text, {}});
  }
  return rows;
}

}  // namespace chemlanes::detail
