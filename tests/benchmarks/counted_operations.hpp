#pragma once

#include "benchmarks/sample_field.hpp"

namespace chemlanes::benchmarks {

/// The floating-point operations that advancing the field takes for each cell, counted by running the solver
/// on a number type that counts. A multiply-add is two; comparisons, selections and signs are none.
[[nodiscard]] double operations_per_cell(const Solver& solver, Field field);

/// The same for the viscosity, the conductivity and the diffusion coefficients of a cell that is loaded, and
/// if `thermal` for thermal diffusion too. Each pair of species counts once.
[[nodiscard]] double transport_operations(const Mechanism& mechanism, bool thermal);

/// What one core does of independent multiply-adds on full vectors, in operations per second.
[[nodiscard]] double core_peak();

}  // namespace chemlanes::benchmarks
