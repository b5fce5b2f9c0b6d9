#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "chemlanes/analysis/plot/stirred_plot.hpp"
#include "chemlanes/analysis/stirred/stirred.hpp"

namespace chemlanes::detail::runs {

struct StirredPlan {
  Mechanism mechanism;
  analysis::StirredSweep sweep;
  Options options;
  analysis::StirredStart start = analysis::StirredStart::equilibrium;
  std::string table = {}, plot = {};      ///< The paths to write. The plot is optional.
  std::vector<int> plotted_species = {};  ///< If there are none, it shows those that change most.
  analysis::PlotCaption caption = {};
};

struct StirredRow {
  analysis::Conditions feed;
  double residence_time = 0;
  double temperature = 0;  ///< It is NaN if the reactor has no steady state.
  int status = 0;
};

struct StirredOutcome {
  Options options;  ///< The options, with every automatic choice made.
  std::vector<StirredRow> rows;
  std::int64_t steps = 0;
  double solve_seconds = 0;
};

/// Finds the steady states and writes the files. No file appears before all are complete.
[[nodiscard]] StirredOutcome run_stirred(const StirredPlan& plan, const analysis::Progress& progress);

}  // namespace chemlanes::detail::runs
