#pragma once

#include <vector>

#include "chemlanes/batch/arguments/cell_data.hpp"
#include "chemlanes/batch/passes/job.hpp"

namespace chemlanes::detail::batch {

class Engine;

/// A step is accepted, or rejected for the first of these causes that applies.
enum class Verdict { accepted, not_finite, unresolved, negative_amount, large_error, no_heat_capacity };

struct TracedStep {
  double time = 0, size = 0;   ///< The time is that of its start.
  Pass pass = Pass::diagonal;  ///< It tells the method.
  double error = 0;            ///< The error, in tolerances.
  Verdict verdict = Verdict::accepted;
  double temperature = 0;     ///< The temperature at its end.
  int limiting_species = -1;  ///< The species with most of the error; -1 if that is 0 or not finite.
};

/// Advances the first cell with the solver's own passes, and returns each attempted step. The engine is one
/// of serial or simd lanes, whose bits these are.
[[nodiscard]] std::vector<TracedStep> trace_cell(const Engine& engine, const CellData& data);

}  // namespace chemlanes::detail::batch
