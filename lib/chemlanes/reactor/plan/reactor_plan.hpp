#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/kinetics/plan/kinetics_plan.hpp"
#include "chemlanes/linear/plan/lu_plan.hpp"
#include "chemlanes/linear/plan/sparse_product_builder.hpp"
#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/reactor/tables.hpp"

namespace chemlanes::detail::reactor {

struct ReactorSettings {
  bool constant_pressure = true;
  bool holds_enthalpy = true;
  bool sparse = true;
  bool fixed_temperature = false;
  double rtol = 0;
  bool float_matrix = false;  ///< Steps try their matrix in floats first.
  Digits step_digits = Digits::all;
  std::vector<double> atol;              ///< Each mass fraction's absolute tolerance; if empty, 0.
  std::vector<double> rate_multipliers;  ///< One for each reaction, or none.
};

struct ReactorPlan {
  ReactorTables tables;
  std::vector<kinetics::JacobianTerm>
      matrix_terms;  ///< The terms of shift M - J, from which code is generated.
  std::int64_t jacobian_entries = 0, factor_entries = 0, multiply_adds = 0;
};

/// The tables live as long as the context's store.
[[nodiscard]] ReactorPlan plan_reactor(const mechanism::Model& model, const ReactorSettings& settings,
                                       TableContext& context);

}  // namespace chemlanes::detail::reactor
