#pragma once

#include <string>
#include <vector>

#include "chemlanes/analysis/detail/mixture_grid.hpp"
#include "chemlanes/analysis/detail/svg.hpp"

namespace chemlanes::detail {

struct CurveStyle {
  Stroke stroke;
  int corners = 0;  ///< Of its markers.
};

struct LegendRow {
  std::string label;
  CurveStyle style;  ///< Without a colour, the row is text alone.
};

/// Of pressure and equivalence ratio, the one with more values sets a curve's colour, and the other its
/// dashes and markers.
class CurveStyles {
 public:
  explicit CurveStyles(const MixtureGrid& grid);

  [[nodiscard]] CurveStyle of(double phi, double pressure) const;
  /// Of many values it lists a few.
  [[nodiscard]] std::vector<LegendRow> legend() const;

 private:
  struct Parameter {
    std::vector<double> values;  ///< Distinct and ascending.
    bool is_pressure;

    [[nodiscard]] int size() const { return static_cast<int>(values.size()); }
    [[nodiscard]] int index(double value) const;
    [[nodiscard]] std::string label(int index) const;
  };

  [[nodiscard]] CurveStyle style(const std::string& colour, int pattern) const;

  Parameter coloured_, dashed_;
};

}  // namespace chemlanes::detail
