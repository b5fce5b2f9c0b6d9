#pragma once

#include "chemlanes/batch/passes/cell_access.hpp"
#include "chemlanes/integrator/diagonal_step.hpp"

// A guess, from a few of a cell's inputs, at whether a step with no Jacobian will succeed. It decides the
// cost alone: the step has its own tests.
namespace chemlanes::detail::batch {

/// Roughly the kmol/m^3 of a cell as the caller gives it.
CHEMLANES_INLINE double rough_concentration(const Problem& problem, const CellData& data,
                                            const CellIndex& cell, double temperature) {
  constexpr double usual_total = 1.0 / 28;
  double given = data.per_volume ? 0 : data.given.read(cell);
  for (int k = 0; data.per_volume && k < problem.columns.size; ++k) {
    if (problem.columns[k] >= 0) given += data.composition.read(cell, problem.columns[k]);
  }
  return usual_total * reactor::gas_state(temperature, usual_total, given, data.reads_pressure).density;
}

CHEMLANES_INLINE bool has_radicals(const Problem& problem, const CellData& data, const CellIndex& cell) {
  constexpr double trace = 1e-18;
  for (int i = 0; i < problem.radical_columns.size; ++i) {
    if (data.composition.read(cell, problem.radical_columns[i]) > trace) return true;
  }
  return false;
}

/// Whether the cell with this argument of CellData::cell_number() is worth the try. The fastest reactions
/// take a few collisions, so the step is measured in those: by its length times the concentration.
CHEMLANES_INLINE bool looks_nonstiff(const Problem& problem, const CellData& data, std::int64_t index) {
  const CellIndex cell = data.place(data.cell_number(index));
  const double interval = interval_of(data, cell), advice = data.step_size ? data.step_size.read(cell) : 0;
  if (!(interval > 0) || (advice > 0 && advice < interval) || is_skipped(problem, data, cell)) return false;
  const double temperature = usable_guess(data.temperature.read(cell));
  const double collisions = interval * rough_concentration(problem, data, cell, temperature);
  if (collisions < problem.nonstiff_collisions) return true;
  if (temperature < reactor::dormant_temperature && collisions < 20 * problem.nonstiff_collisions)
    return true;
  return temperature < 900 &&
         integrator::is_short_enough(reactor::is_dormant(temperature, interval), interval) &&
         !has_radicals(problem, data, cell);
}

}  // namespace chemlanes::detail::batch
