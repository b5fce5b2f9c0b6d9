#include "chemlanes/analysis/detail/arrhenius_plot.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "chemlanes/analysis/detail/curve_styles.hpp"
#include "chemlanes/analysis/detail/plot_axis.hpp"

namespace chemlanes::detail {
namespace {

constexpr Point page{760, 540};
constexpr double left = 85, right = 610, top = 105, bottom = 485;
constexpr std::size_t max_marked_points = 400, max_marked_per_curve = 40;

/// The delay by 1000/T, which is 0 if there is none.
using Curve = std::map<double, double>;

struct Frame {
  PlotAxis across, up;

  [[nodiscard]] double x(double inverse) const { return left + (right - left) * across.share(inverse); }
  [[nodiscard]] double y(double delay) const { return bottom - (bottom - top) * up.share(delay); }
};

/// Temperatures crowd together at the hot end, where only the roundest have room.
void draw_temperatures(const Frame& frame, Svg& svg) {
  constexpr double least_distance = 44;
  std::vector<double> taken;
  for (const int most : {2, 4, 8, 16, 32}) {
    for (const Tick& tick : round_ticks(1000 / frame.across.high, 1000 / frame.across.low, most)) {
      const double x = frame.x(1000 / tick.value);
      const auto is_near = [&](double other) { return std::abs(other - x) < least_distance; };
      if (std::any_of(taken.begin(), taken.end(), is_near)) continue;
      taken.push_back(x);
      svg.line({{x, top}, {x, top - 5}}, {"#555"});
      svg.text({x, top - 15}, tick.label, Anchor::middle, 12);
    }
  }
  svg.text({(left + right) / 2, top - 35}, "T (K)", Anchor::middle);
}

void draw_axes(const Frame& frame, Svg& svg) {
  for (const Tick& tick : frame.up.ticks) {
    const double y = frame.y(tick.value);
    svg.line({{left, y}, {right, y}}, {tick.label.empty() ? "#f1f1f1" : "#d8d8d8"});
    if (!tick.label.empty()) svg.text({left - 8, y}, tick.label, Anchor::end, 12);
  }
  for (const Tick& tick : frame.across.ticks) {
    const double x = frame.x(tick.value);
    svg.line({{x, top}, {x, bottom}}, {"#d8d8d8"});
    svg.text({x, bottom + 14}, tick.label, Anchor::middle, 12);
  }
  draw_temperatures(frame, svg);
  svg.line({{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}, {"#555"});
  svg.text({(left + right) / 2, bottom + 36}, "1000 K / T", Anchor::middle);
  svg.upright_text({18, (top + bottom) / 2}, "Ignition delay");
}

void draw_curve(const Curve& curve, const CurveStyle& style, bool marked, const Frame& frame, Svg& svg) {
  std::vector<std::vector<Point>> pieces(1);
  for (const auto& [inverse, delay] : curve) {
    if (delay > 0) {
      pieces.back().push_back({frame.x(inverse), frame.y(delay)});
    } else {
      pieces.emplace_back();
    }
  }
  for (const std::vector<Point>& piece : pieces) {
    if (piece.size() > 1) svg.line(piece, style.stroke);
    if (!marked && piece.size() > 1) continue;
    for (const Point& point : piece) svg.marker(point, style.corners, style.stroke.colour);
  }
}

void draw_legend(const CurveStyles& styles, bool marked, Svg& svg) {
  constexpr double x = right + 16, swatch = 36, row_height = 21;
  double y = top + 8;
  for (const auto& [label, style] : styles.legend()) {
    const bool has_swatch = !style.stroke.colour.empty();
    if (has_swatch) svg.line({{x, y}, {x + swatch, y}}, style.stroke);
    if (has_swatch && marked) svg.marker({x + swatch / 2, y}, style.corners, style.stroke.colour);
    if (!label.empty()) svg.text({has_swatch ? x + swatch + 8 : x, y}, label, Anchor::start);
    y += label.empty() ? row_height / 2 : row_height;
  }
}

/// In smaller letters if it would run off the page.
void draw_heading(double y, const std::string& words, int size, Svg& svg) {
  constexpr double width_of_a_letter = 0.52;
  const double fitting = (page.x - left) / (width_of_a_letter * static_cast<double>(words.size() + 1));
  svg.text({left, y}, words, Anchor::start, std::clamp(static_cast<int>(fitting), 8, size));
}

}  // namespace

std::string arrhenius_plot(const MixtureGrid& grid, const std::vector<std::optional<double>>& delays,
                           const PlotCaption& caption) {
  std::map<std::pair<double, double>, Curve> curves;
  double shortest = HUGE_VAL, longest = 0;
  for (std::size_t mixture = 0; mixture < delays.size(); ++mixture) {
    const auto [phi, temperature, pressure] = grid.conditions(static_cast<std::int64_t>(mixture));
    const double delay = delays[mixture].value_or(0);
    curves[{phi, pressure}][1000 / temperature] = delay;
    if (delay > 0) shortest = std::min(shortest, delay);
    longest = std::max(longest, delay);
  }
  const Curve& first = curves.begin()->second;
  Frame frame;
  frame.across = linear_axis(first.begin()->first, first.rbegin()->first);
  if (longest > 0) frame.up = time_axis(shortest, longest);
  const bool marked =
      first.size() == 1 || (delays.size() <= max_marked_points && first.size() <= max_marked_per_curve);

  Svg svg(page, caption.title);
  draw_heading(20, caption.title, 16, svg);
  draw_heading(42, caption.subtitle, 13, svg);
  draw_axes(frame, svg);
  const CurveStyles styles(grid);
  for (const auto& [key, curve] : curves)
    draw_curve(curve, styles.of(key.first, key.second), marked, frame, svg);
  draw_legend(styles, marked, svg);
  if (longest == 0)
    svg.text({(left + right) / 2, (top + bottom) / 2}, caption.when_empty, Anchor::middle, 16);
  return svg.document();
}

}  // namespace chemlanes::detail
