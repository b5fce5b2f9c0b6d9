#include "chemlanes/analysis/plot/stirred_plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "chemlanes/analysis/plot/chart.hpp"
#include "chemlanes/analysis/stirred/stirred.hpp"

namespace chemlanes::detail::analysis {
namespace {

/// The sweeps, from the one that runs slowest.
enum Variable : std::size_t { phi, temperature, pressure, residence_time, variables };

constexpr Marker blown_out_marker{0, true};

/// A reactor that oscillates has no value to mark, so it gets a dotted line across the frame.
Stroke oscillation_stroke(const std::string& colour) { return {colour, 1, "2 4"}; }

/// Sorts the reactors of a sweep into curves.
class Curves {
 public:
  explicit Curves(const StirredSweep& sweep)
      : feeds_(sweep.feeds),
        values_{&feeds_.phi.values, &feeds_.temperature.values, &feeds_.pressure.values,
                &sweep.residence_times} {
    for (const Variable other : {residence_time, phi, pressure}) {
      if (size(other) > size(along_)) along_ = other;
    }
  }

  [[nodiscard]] std::size_t points() const { return size(along_); }
  [[nodiscard]] std::size_t count() const { return stride(phi) * size(phi) / points(); }
  [[nodiscard]] std::size_t reactor(std::size_t curve, std::size_t point) const {
    const std::size_t step = stride(along_);
    return (curve / step * points() + point) * step + curve % step;
  }

  /// Where a point lies on the horizontal axis.
  [[nodiscard]] double position(std::size_t point) const {
    return (*values_.at(along_))[point] / (along_ == pressure ? 1e5 : 1);
  }

  [[nodiscard]] PlotAxis axis() const {
    double low = position(0), high = low;
    for (std::size_t point = 1; point < points(); ++point) {
      low = std::min(low, position(point));
      high = std::max(high, position(point));
    }
    return along_ == residence_time ? time_axis(low, high, 5) : linear_axis(low, high, 6);
  }

  [[nodiscard]] const char* axis_title() const {
    constexpr std::array titles{"Equivalence ratio", "Temperature of the feed (K)", "Pressure (bar)",
                                "Residence time"};
    return titles.at(along_);
  }

  /// Names the values that tell a curve from the others, or else those that all curves share.
  [[nodiscard]] std::vector<std::string> conditions(std::size_t curve, bool shared) const {
    std::vector<std::string> words;
    for (const Variable variable : {phi, temperature, pressure, residence_time}) {
      if (variable != along_ && (size(variable) == 1) == shared)
        words.push_back(describe(variable, reactor(curve, 0)));
    }
    return words;
  }

 private:
  [[nodiscard]] std::size_t size(std::size_t variable) const { return values_.at(variable)->size(); }
  [[nodiscard]] std::size_t stride(std::size_t variable) const {
    std::size_t step = 1;
    while (++variable < variables) step *= size(variable);
    return step;
  }

  [[nodiscard]] std::string describe(Variable variable, std::size_t number) const {
    const std::vector<double>& all = *values_.at(variable);
    const double value = all[number / stride(variable) % all.size()];
    if (variable == phi) return describe_phi(all.size() == 1 ? feeds_.conditions(0).phi : value);
    if (variable == temperature) return fmt::format("{:.5g} K", value);
    if (variable == residence_time) return "τ = " + describe_time(value);
    return describe_pressure(value, is_round_in_atm(all.front()) && is_round_in_atm(all.back()));
  }

  const MixtureGrid& feeds_;
  std::array<const std::vector<double>*, variables> values_;
  Variable along_ = temperature;
};

/// Gives the frame its vertical axis and its title, and returns the factor that brings values to that axis.
double draw_panel_frame(const StirredPanel& panel, Frame& frame, Svg& svg) {
  double low = HUGE_VAL, high = 0;
  for (const double value : panel.values) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  const bool is_species = !panel.species.empty();
  const double factor = !is_species ? 1 : high >= 1e-3 ? 1e2 : high >= 1e-6 ? 1e6 : 1e9;
  const char* unit = factor == 1e2 ? "mol %" : factor == 1e6 ? "ppm" : "ppb";
  constexpr double least_span = 1e-3;  // Less is noise, and its ticks would be too long.
  if (low <= high) frame.vertical = linear_axis(is_species ? 0 : low, std::max(factor * high, least_span), 6);
  draw_frame(frame, svg);
  svg.text({frame.left, frame.top - 12}, is_species ? panel.species + " (" + unit + ")" : "Temperature (K)",
           Anchor::start);
  return factor;
}

std::vector<LegendRow> make_legend(const Curves& curves, const std::vector<int>& status,
                                   const std::optional<Marker>& marker) {
  std::vector<std::string> labels;
  for (std::size_t curve = 0; curve < curves.count() && curves.count() > 1; ++curve)
    labels.push_back(fmt::format("{}", fmt::join(curves.conditions(curve, false), ", ")));
  std::vector<LegendRow> rows = colour_legend(labels, marker);
  if (!rows.empty()) rows.emplace_back();
  for (const std::string& shared : curves.conditions(0, true)) rows.push_back({shared});
  rows.emplace_back();
  const auto occurs = [&](int code) { return std::find(status.begin(), status.end(), code) != status.end(); };
  if (occurs(stirred_status::blown_out)) rows.push_back({"not burning", {{"#555", 0}, blown_out_marker}});
  if (occurs(stirred_status::oscillates)) rows.push_back({"oscillates", {oscillation_stroke("#555")}});
  return rows;
}

}  // namespace

std::string stirred_plot(const StirredSweep& sweep, const std::vector<StirredPanel>& panels,
                         const std::vector<int>& status, const PlotCaption& caption) {
  constexpr double left = 70, top = 90, width = 290, height = 160, across = 360, down = 215;
  constexpr std::size_t max_marked = 40;
  const Curves curves(sweep);
  const std::optional<Marker> marker = curves.points() <= max_marked ? std::optional(Marker()) : std::nullopt;
  const std::vector<LegendRow> legend = make_legend(curves, status, marker);
  const std::size_t columns = panels.size() > 1 ? 2 : 1, rows = (panels.size() + columns - 1) / columns;
  const double right = left + across * static_cast<double>(columns - 1) + width + 24;
  const Point page{right + legend_width(legend), top + std::max(down * static_cast<double>(rows),
                                                                21.0 * static_cast<double>(legend.size()))};

  Svg svg(page, caption.title);
  draw_headings(left, page.x, caption, svg);
  draw_legend({right, top + 8}, legend, svg);
  for (std::size_t number = 0; number < panels.size(); ++number) {
    const std::size_t row = number / columns;
    const double x = left + across * static_cast<double>(number % columns),
                 y = top + down * static_cast<double>(row);
    Frame frame{x, x + width, y, y + height, curves.axis()};
    const double factor = draw_panel_frame(panels[number], frame, svg);
    if (number + columns >= panels.size())
      svg.text({frame.centre().x, frame.bottom + 36}, curves.axis_title(), Anchor::middle);
    if (frame.vertical.ticks.empty()) svg.text(frame.centre(), caption.when_empty, Anchor::middle);
    for (std::size_t curve = 0; curve < curves.count(); ++curve) {
      const std::string colour = colour_of(static_cast<int>(curve), static_cast<int>(curves.count()));
      // No steady state lies between a burning reactor and one that is out, so no line joins them.
      std::vector<Sample> burning;
      for (std::size_t point = 0; point < curves.points(); ++point) {
        const std::size_t reactor = curves.reactor(curve, point);
        const double at = curves.position(point), value = factor * panels[number].values[reactor];
        const bool is_out = status[reactor] == stirred_status::blown_out;
        burning.push_back({at, std::isnan(value) || is_out ? std::nullopt : std::optional(value)});
        if (is_out) svg.marker({frame.x(at), frame.y(value)}, blown_out_marker, colour);
        if (status[reactor] == stirred_status::oscillates)
          svg.line({{frame.x(at), frame.top}, {frame.x(at), frame.bottom}}, oscillation_stroke(colour));
      }
      draw_curve(burning, {{colour, 1.8}, marker}, frame, svg);
    }
  }
  return svg.document();
}

}  // namespace chemlanes::detail::analysis
