#include "chemlanes/analysis/plot/arrhenius_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "chemlanes/analysis/plot/chart.hpp"

namespace chemlanes::detail::analysis {
namespace {

struct Curve {
  std::vector<Sample> samples;  ///< The delays, by 1000/T.
  CurveStyle style;
};

Sample sample_of(const Conditions& conditions, std::optional<double> delay) {
  return {1000 / conditions.temperature, delay > 0.0 ? delay : std::nullopt};
}

/// Temperatures crowd together at the hot end, where only the roundest have room.
void draw_temperatures(const Frame& frame, Svg& svg) {
  constexpr double least_distance = 44;
  std::vector<double> taken;
  for (const int most : {2, 4, 8, 16, 32}) {
    for (const Tick& tick : round_ticks(1000 / frame.horizontal.high, 1000 / frame.horizontal.low, most)) {
      const double x = frame.x(1000 / tick.value);
      const auto is_near = [&](double other) { return std::abs(other - x) < least_distance; };
      if (std::any_of(taken.begin(), taken.end(), is_near)) continue;
      taken.push_back(x);
      svg.line({{x, frame.top}, {x, frame.top - 5}}, {"#555"});
      svg.text({x, frame.top - 15}, tick.label, Anchor::middle, 12);
    }
  }
  svg.text({frame.centre().x, frame.top - 35}, "T (K)", Anchor::middle);
}

std::string draw(const std::vector<Curve>& curves, const std::vector<LegendRow>& legend,
                 const PlotCaption& caption) {
  double hottest = HUGE_VAL, coldest = 0, shortest = HUGE_VAL, longest = 0;
  for (const Curve& curve : curves) {
    for (const auto& [inverse, delay] : curve.samples) {
      hottest = std::min(hottest, inverse);
      coldest = std::max(coldest, inverse);
      shortest = std::min(shortest, delay.value_or(HUGE_VAL));
      longest = std::max(longest, delay.value_or(0));
    }
  }
  Frame frame{85, 610, 105, 485, linear_axis(hottest, coldest)};
  if (longest > 0) frame.vertical = time_axis(shortest, longest);

  const double page_width = frame.right + 16 + legend_width(legend);
  Svg svg({page_width, 540}, caption.title);
  draw_headings(frame.left, page_width, caption, svg);
  draw_frame(frame, svg);
  draw_temperatures(frame, svg);
  svg.text({frame.centre().x, frame.bottom + 36}, "1000 K / T", Anchor::middle);
  svg.vertical_text({18, frame.centre().y}, "Ignition delay");
  for (const Curve& curve : curves) draw_curve(curve.samples, curve.style, frame, svg);
  draw_legend({frame.right + 16, frame.top + 8}, legend, svg);
  if (longest == 0) svg.text(frame.centre(), caption.when_empty, Anchor::middle, 16);
  return svg.document();
}

/// The distinct values of a grid's pressure or equivalence ratio, in ascending order.
struct Parameter {
  Parameter(const MixtureGrid& grid, bool of_pressure) : is_pressure(of_pressure) {
    const std::vector<double>& sweep = is_pressure ? grid.pressure.values : grid.phi.values;
    const std::set<double> distinct(sweep.begin(), sweep.end());
    values.assign(distinct.begin(), distinct.end());
    const bool in_atm = is_round_in_atm(values.front()) && is_round_in_atm(values.back());
    for (const double value : values) {
      labels.push_back(is_pressure ? describe_pressure(value, in_atm)
                                   : describe_phi(size() == 1 ? grid.conditions(0).phi : value));
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(values.size()); }
  [[nodiscard]] int index(const Conditions& conditions) const {
    const double value = is_pressure ? conditions.pressure : conditions.phi.value_or(0);
    return static_cast<int>(std::lower_bound(values.begin(), values.end() - 1, value) - values.begin());
  }

  bool is_pressure;
  std::vector<double> values;
  std::vector<std::string> labels;
};

constexpr std::array dash_patterns{"none", "7 4", "2 3", "9 3 2 3"};
constexpr std::array marker_corners{0, 3, 4, 5};
constexpr int patterns = dash_patterns.size();

/// Sorts shots into series. No two are fired at quite the same pressure, so a series ends at a gap.
std::vector<std::vector<std::size_t>> find_series(const std::vector<Shot>& shots) {
  constexpr double pressure_gap = 1.25;
  std::vector<std::size_t> order(shots.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::size_t index) {
    const Shot& shot = shots[index];
    return std::tie(shot.conditions.phi, shot.mass_fractions, shot.conditions.pressure);
  };
  std::stable_sort(order.begin(), order.end(), [&](auto left, auto right) { return key(left) < key(right); });
  std::vector<std::vector<std::size_t>> series;
  const Shot* previous = nullptr;
  for (const std::size_t index : order) {
    const Shot& shot = shots[index];
    if (previous == nullptr || shot.mass_fractions != previous->mass_fractions ||
        shot.conditions.pressure > pressure_gap * previous->conditions.pressure)
      series.emplace_back();
    series.back().push_back(index);
    previous = &shot;
  }
  return series;
}

/// The pressures of a series, such as "1.9 to 2.3 bar".
std::string describe_pressures(double lowest, double highest) {
  if (highest < 1.005 * lowest) return describe_pressure(lowest, is_round_in_atm(lowest));
  return fmt::format("{:.3g} to {:.3g} bar", lowest / 1e5, highest / 1e5);
}

}  // namespace

std::string arrhenius_plot(const MixtureGrid& grid, const Delays& delays, const PlotCaption& caption) {
  // Whichever parameter has more values sets the colour, and the other sets the dashes and markers.
  Parameter coloured(grid, true), dashed(grid, false);
  if (dashed.size() > coloured.size()) std::swap(coloured, dashed);
  constexpr std::size_t max_marked_points = 400, max_marked_per_curve = 40;
  const std::size_t per_curve = grid.temperature.values.size();
  const bool marked =
      per_curve == 1 || (delays.size() <= max_marked_points && per_curve <= max_marked_per_curve);
  const auto style = [&](const std::string& colour, int pattern) {
    const bool has_pattern = dashed.size() <= patterns;
    CurveStyle made{has_pattern ? Stroke{colour, 1.8, dash_patterns.at(pattern)} : Stroke{colour, 0.8}};
    if (marked) made.marker = Marker{has_pattern ? marker_corners.at(pattern) : 0};
    return made;
  };

  std::vector<Curve> curves(coloured.values.size() * dashed.values.size());
  for (std::size_t mixture = 0; mixture < delays.size(); ++mixture) {
    const Conditions conditions = grid.conditions(static_cast<std::int64_t>(mixture));
    const int colour = coloured.index(conditions), pattern = dashed.index(conditions);
    Curve& curve = curves[colour * dashed.values.size() + pattern];
    if (curve.samples.empty()) curve.style = style(colour_of(colour, coloured.size()), pattern);
    curve.samples.push_back(sample_of(conditions, delays[mixture]));
  }

  std::vector<LegendRow> legend = colour_legend(coloured.labels, style("", 0).marker);
  if (coloured.size() > 1) legend.emplace_back();
  if (dashed.size() == 1) {
    legend.push_back({dashed.labels.front()});
  } else if (dashed.size() <= patterns) {
    for (int i = 0; i < dashed.size(); ++i) legend.push_back({dashed.labels[i], style("#555", i)});
  } else {
    for (const std::string& text : {fmt::format("{} curves each:", dashed.size()),
                                    "from " + dashed.labels.front(), "to " + dashed.labels.back()})
      legend.push_back({text});
  }
  return draw(curves, legend, caption);
}

std::string arrhenius_plot(const ShotTable& table, const Delays& delays, const PlotCaption& caption) {
  constexpr int max_series = 10;
  constexpr Marker computed, measured{4, true};
  const std::vector<std::vector<std::size_t>> series = find_series(table.shots);
  const int count = static_cast<int>(series.size());
  // Shots that form no series get one colour, and a stalk that joins each pair of delays.
  const bool scattered = count > max_series;
  std::vector<Curve> curves, measurements;
  std::vector<LegendRow> legend;
  for (int number = 0; number < count; ++number) {
    const std::string colour = colour_of(scattered ? 0 : number, count);
    Curve ours{{}, {{colour, scattered ? 0 : 1.8}, computed}}, theirs{{}, {{colour, 0}, measured}};
    for (const std::size_t index : series[number]) {
      const Shot& shot = table.shots[index];
      ours.samples.push_back(sample_of(shot.conditions, delays[index]));
      theirs.samples.push_back(sample_of(shot.conditions, shot.measured_delay));
      if (scattered && shot.measured_delay)
        curves.push_back({{ours.samples.back(), theirs.samples.back()}, {{"#aaa"}}});
    }
    curves.push_back(ours);
    measurements.push_back(theirs);
    if (scattered) continue;
    const Shot &first = table.shots[series[number].front()], &last = table.shots[series[number].back()];
    legend.push_back(
        {first.mixture + ", " + describe_pressures(first.conditions.pressure, last.conditions.pressure),
         {{colour, 1.8}}});
  }
  curves.insert(curves.end(), measurements.begin(), measurements.end());
  legend.emplace_back();
  legend.push_back({"computed", {{"#555", scattered ? 0 : 1.8}, computed}});
  const auto was_measured = [](const Shot& shot) { return shot.measured_delay.has_value(); };
  if (std::any_of(table.shots.begin(), table.shots.end(), was_measured))
    legend.push_back({"measured", {{"#555", 0}, measured}});
  return draw(curves, legend, caption);
}

}  // namespace chemlanes::detail::analysis
