#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/analysis/mixtures/shot_table.hpp"
#include "chemlanes/analysis/plot/plot_caption.hpp"

// SVG documents of log delay against 1000/T. There is a delay for each mixture; one that is absent leaves a
// gap.
namespace chemlanes::detail::analysis {

using Delays = std::vector<std::optional<double>>;

/// Draws a curve for each pressure and equivalence ratio.
[[nodiscard]] std::string arrhenius_plot(const MixtureGrid& grid, const Delays& delays,
                                         const PlotCaption& caption);

/// Draws a curve for each series of shots, which have one mixture and about one pressure, and the measured
/// delays beside it.
[[nodiscard]] std::string arrhenius_plot(const ShotTable& table, const Delays& delays,
                                         const PlotCaption& caption);

}  // namespace chemlanes::detail::analysis
