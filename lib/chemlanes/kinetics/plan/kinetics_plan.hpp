#pragma once

#include <vector>

#include "chemlanes/kinetics/plan/thermo_plan.hpp"
#include "chemlanes/kinetics/tables.hpp"
#include "chemlanes/linear/plan/sparse_product_builder.hpp"

namespace chemlanes::detail::kinetics {

/// The derivative of one species' rate per kg by one unknown is a sum of such terms.
struct JacobianTerm {
  int row, column;
  double weight;
  Offset source;
  int channel = -1;  ///< The channel that it comes from, if any.
};

struct KineticsSettings {
  bool constant_pressure = true;
  std::vector<double> rate_multipliers;  ///< One for each reaction, or none.
};

struct KineticsPlan {
  KineticsTables tables;
  std::vector<JacobianTerm> jacobian;
  std::vector<int> low_orders;  ///< The species that have an order under 1 in some reaction.
};

[[nodiscard]] KineticsPlan plan_kinetics(const mechanism::Model& model, const ThermoPlan& thermo,
                                         const KineticsSettings& settings, TableContext& context);

/// What one direction of a channel takes of a species. The weight is its coefficient times its order, so that
/// the loss over the amount is the Jacobian's diagonal.
struct Loss {
  int species;
  bool is_forward;
  double weight;
};

struct Channel;
[[nodiscard]] std::vector<Loss> losses_of(const Channel& channel);

}  // namespace chemlanes::detail::kinetics
