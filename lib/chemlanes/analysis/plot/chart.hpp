#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chemlanes/analysis/plot/plot_axis.hpp"
#include "chemlanes/analysis/plot/plot_caption.hpp"
#include "chemlanes/analysis/plot/svg.hpp"

// What all plots are made of: frames with axes, curves, a legend and headings.
namespace chemlanes::detail::analysis {

struct CurveStyle {
  Stroke stroke;  ///< With a width of 0 there is no line.
  std::optional<Marker> marker = {};
};

struct LegendRow {
  std::string label;
  CurveStyle style = {};  ///< Without a colour, the row is text alone.
};

/// A rectangle of the page, with an axis along each side.
struct Frame {
  double left = 0, right = 0, top = 0, bottom = 0;
  PlotAxis horizontal = {}, vertical = {};

  [[nodiscard]] double x(double value) const { return left + (right - left) * horizontal.fraction(value); }
  [[nodiscard]] double y(double value) const { return bottom - (bottom - top) * vertical.fraction(value); }
  [[nodiscard]] Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
};

/// A point of a curve, in the units of the axes. Without a value it leaves a gap.
struct Sample {
  double at = 0;
  std::optional<double> value;
};

/// The colours run from dark blue through red to amber. The lightness rises, so the order shows without
/// colour vision too.
[[nodiscard]] std::string colour_of(int index, int count);

/// The legend of curves that differ by colour. It lists only a few of many.
[[nodiscard]] std::vector<LegendRow> colour_legend(const std::vector<std::string>& labels,
                                                   const std::optional<Marker>& marker);

/// Draws the grid, the labels of the ticks and the border.
void draw_frame(const Frame& frame, Svg& svg);

/// Joins the samples from left to right. One that stands alone gets a marker, whatever the style.
void draw_curve(std::vector<Sample> samples, const CurveStyle& style, const Frame& frame, Svg& svg);

/// The room that a legend needs, to the edge of the page.
[[nodiscard]] double legend_width(const std::vector<LegendRow>& rows);
void draw_legend(Point corner, const std::vector<LegendRow>& rows, Svg& svg);

/// Starts a page with the caption's title and subtitle.
void draw_headings(double left, double page_width, const PlotCaption& caption, Svg& svg);

}  // namespace chemlanes::detail::analysis
