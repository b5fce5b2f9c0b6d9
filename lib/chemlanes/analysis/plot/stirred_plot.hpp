#pragma once

#include <string>
#include <vector>

#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/analysis/plot/plot_caption.hpp"

namespace chemlanes::detail::analysis {

/// A stirred reactor for each feed and residence time. They are numbered with the time running fastest.
struct StirredSweep {
  MixtureGrid feeds;
  std::vector<double> residence_times;
};

/// One quantity of every reactor of a sweep. It is NaN in one that has no steady state.
struct StirredPanel {
  std::string species;  ///< The values are its mole fractions, or if it is empty the temperatures.
  std::vector<double> values;
};

/// An SVG document with a small chart for each panel. The sweep that has the most values runs along the
/// horizontal axis, and the others make the curves. `status` has each reactor's.
[[nodiscard]] std::string stirred_plot(const StirredSweep& sweep, const std::vector<StirredPanel>& panels,
                                       const std::vector<int>& status, const PlotCaption& caption);

}  // namespace chemlanes::detail::analysis
