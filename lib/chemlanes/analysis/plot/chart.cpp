#include "chemlanes/analysis/plot/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace chemlanes::detail::analysis {
namespace {

constexpr double swatch = 36, row_height = 21;  ///< The sizes of a legend's parts, in pixels.
constexpr double width_of_a_letter = 0.52;      ///< The mean width, as a share of the font size.

}  // namespace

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

std::vector<LegendRow> colour_legend(const std::vector<std::string>& labels,
                                     const std::optional<Marker>& marker) {
  constexpr int max_listed = 10;
  std::vector<LegendRow> rows;
  const int count = static_cast<int>(labels.size()), listed = std::min(count, max_listed);
  for (int row = 0; row < listed; ++row) {
    const int index = listed == 1 ? 0 : static_cast<int>(std::int64_t{row} * (count - 1) / (listed - 1));
    rows.push_back({labels[index], {{colour_of(index, count), 1.8}, marker}});
  }
  if (listed < count) rows.push_back({fmt::format("({} in all)", count)});
  return rows;
}

void draw_frame(const Frame& frame, Svg& svg) {
  const double left = frame.left, right = frame.right, top = frame.top, bottom = frame.bottom;
  const auto stroke_of = [](const Tick& tick) { return Stroke{tick.label.empty() ? "#f1f1f1" : "#d8d8d8"}; };
  for (const Tick& tick : frame.vertical.ticks) {
    const double y = frame.y(tick.value);
    svg.line({{left, y}, {right, y}}, stroke_of(tick));
    if (!tick.label.empty()) svg.text({left - 8, y}, tick.label, Anchor::end, 12);
  }
  for (const Tick& tick : frame.horizontal.ticks) {
    const double x = frame.x(tick.value);
    svg.line({{x, top}, {x, bottom}}, stroke_of(tick));
    if (!tick.label.empty()) svg.text({x, bottom + 14}, tick.label, Anchor::middle, 12);
  }
  svg.line({{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}, {"#555"});
}

void draw_curve(std::vector<Sample> samples, const CurveStyle& style, const Frame& frame, Svg& svg) {
  std::stable_sort(samples.begin(), samples.end(),
                   [](const Sample& left, const Sample& right) { return left.at < right.at; });
  std::vector<std::vector<Point>> pieces(1);
  for (const auto& [at, value] : samples) {
    if (value) {
      pieces.back().push_back({frame.x(at), frame.y(*value)});
    } else {
      pieces.emplace_back();
    }
  }
  for (const std::vector<Point>& piece : pieces) {
    if (piece.size() > 1 && style.stroke.width > 0) svg.line(piece, style.stroke);
    if (!style.marker && piece.size() > 1) continue;
    for (const Point& point : piece) svg.marker(point, style.marker.value_or(Marker()), style.stroke.colour);
  }
}

double legend_width(const std::vector<LegendRow>& rows) {
  std::size_t letters = 12;
  for (const LegendRow& row : rows) letters = std::max(letters, row.label.size());
  return std::ceil(swatch + 16 + width_of_a_letter * Svg::usual_size * static_cast<double>(letters));
}

void draw_legend(Point corner, const std::vector<LegendRow>& rows, Svg& svg) {
  const double x = corner.x;
  double y = corner.y;
  for (const auto& [label, style] : rows) {
    const bool has_swatch = !style.stroke.colour.empty();
    if (has_swatch && style.stroke.width > 0) svg.line({{x, y}, {x + swatch, y}}, style.stroke);
    if (has_swatch && style.marker) svg.marker({x + swatch / 2, y}, *style.marker, style.stroke.colour);
    if (!label.empty()) svg.text({has_swatch ? x + swatch + 8 : x, y}, label, Anchor::start);
    y += label.empty() ? row_height / 2 : row_height;
  }
}

void draw_headings(double left, double page_width, const PlotCaption& caption, Svg& svg) {
  // A heading gets smaller letters if it would run off the page.
  const auto draw = [&](double y, const std::string& words, int size) {
    const double fitting = (page_width - left) / (width_of_a_letter * static_cast<double>(words.size() + 1));
    svg.text({left, y}, words, Anchor::start, std::clamp(static_cast<int>(fitting), 8, size));
  };
  draw(20, caption.title, 16);
  draw(42, caption.subtitle, 13);
}

}  // namespace chemlanes::detail::analysis
