#pragma once

#include <string>

#include "chemlanes/compiled/cell_layout.hpp"
#include "chemlanes/reactor/plan/reactor_plan.hpp"

namespace chemlanes::detail::compiled {

/// What has only a float's digits. States, equilibrium constants and rates of progress are always doubles.
enum class InFloats {
  nothing,
  matrix,
  matrix_and_rate_constants,
  also_small_solves  ///< The solves too, if their factors stay in registers.
};

struct GeneratedCode {
  /// The definition of `struct Code`, as generated_kernels.hpp describes it. It depends on no tolerance and
  /// no multiplier, and holds no text from the mechanism.
  std::string source;
  CodeShape shape;
};

/// The settings give only the kind of reactor. With `multiplied`, the code takes rate multipliers.
[[nodiscard]] GeneratedCode generate_code(const mechanism::Model& model,
                                          const reactor::ReactorSettings& settings, InFloats in_floats,
                                          bool multiplied);

}  // namespace chemlanes::detail::compiled
