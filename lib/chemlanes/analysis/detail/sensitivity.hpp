#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "chemlanes/analysis/detail/ignition.hpp"

namespace chemlanes::detail {

struct Sensitivity {
  int reaction = 0;
  /// d ln(delay) / d ln(k), with both directions scaled. Empty if a perturbed mixture failed or had no delay.
  std::optional<double> value;
};

struct Ranking {
  std::vector<Sensitivity> reactions;  ///< By falling magnitude, and those without a value last.
  std::int64_t steps = 0;
};

/// Takes central differences, with every reaction a little faster and a little slower. `delay` is the
/// unperturbed mixture's, and above zero. `progress` hears how many reactions are done.
[[nodiscard]] Ranking rank_reactions(const LegSolver& legs, const Snapshot& start, Criterion criterion,
                                     double delay, const std::function<void(int reactions)>& progress);

}  // namespace chemlanes::detail
