#pragma once

#include "chemlanes/integrator/tableau.hpp"
#include "chemlanes/lanes/scalar.hpp"
#include "chemlanes/lanes/workspace.hpp"

namespace chemlanes::detail::integrator {

/// The least amount whose growth is followed, in kmol/kg. Initiation renews a smaller pool long before it
/// matters.
inline constexpr double smallest_pool = 1e-19;

/// How closely one amount is followed.
struct AmountTolerance {
  double atol, inverse_atol;
  double trace;        ///< An error below this never matters, even if the amount grows.
  bool has_low_order;  ///< Some rate goes as a power under 1 of this amount.
};

/// The unknowns of a system: amounts, which have differential equations and cannot be negative, then the
/// rest, which have constraints.
struct StepLayout {
  int amounts = 0, unknowns = 0;
  double rtol = 0;
  Table<AmountTolerance> tolerances;
  bool has_low_orders = false;  ///< Whether any amount has.
  double heaviest_atol =
      infinity;  ///< The atol of the heaviest amount, which has the fewest molecules in it.
  Offset state, trial, slope, stages;

  /// Later stages take the places of the first ones; see combine_stages().
  static constexpr int stored_stages = Tableau::general_stages - 1;

  void take_workspace(WorkspaceSize& workspace) {
    state = workspace.take(unknowns);
    trial = workspace.take(unknowns);
    slope = workspace.take(unknowns);
    stages = workspace.take(stored_stages * unknowns);
  }

  template <class Lanes>
  [[nodiscard]] CHEMLANES_INLINE typename Lanes::Vector stage(const Lanes& lanes, int s) const {
    return lanes[stages] + (s < stored_stages ? s : s - stored_stages) * unknowns;
  }
};

}  // namespace chemlanes::detail::integrator
