#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "chemlanes/analysis/ignition/ignition.hpp"
#include "chemlanes/analysis/plot/arrhenius_plot.hpp"

namespace chemlanes::detail::runs {

/// The paths of what to write. Only the first is required.
struct IgnitionFiles {
  std::string delays, plot, history, sensitivities;
};

using IgnitionMixtures = std::variant<analysis::MixtureGrid, analysis::ShotTable>;

struct IgnitionPlan {
  Mechanism mechanism;
  IgnitionMixtures mixtures;
  Options options;
  analysis::IgnitionSearch search;
  IgnitionFiles files;
  analysis::PlotCaption caption;
};

struct Sensitivity {
  int reaction = 0;
  std::optional<double> value;  ///< d ln(delay) / d ln(k), unless a perturbed mixture failed or had no delay.
};

struct IgnitionRow {
  analysis::Conditions conditions;
  analysis::Ignition ignition;       ///< Its steps include those of the sensitivities.
  std::vector<Sensitivity> leading;  ///< The ten largest sensitivities.
};

struct IgnitionOutcome {
  Options options;  ///< The options, with every automatic choice made.
  std::vector<IgnitionRow> rows;
  std::int64_t lost_sensitivities = 0;  ///< How many sensitivities have no value.
  double solve_seconds = 0;
};

/// Finds the delays and writes the files. No file appears before all are complete.
[[nodiscard]] IgnitionOutcome run_ignition(const IgnitionPlan& plan, const analysis::Progress& progress);

}  // namespace chemlanes::detail::runs
