#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chemlanes {

/// What stays constant in a cell. All are closed and adiabatic.
enum class Reactor { constant_pressure, constant_volume, constant_density_enthalpy };

/// Who shares the work on a cell. `automatic` is `team` on a GPU and `simd` on a CPU.
enum class Lanes { automatic, serial, simd, team };

/// `kokkos_kernels` runs on team lanes only.
enum class LinearSolver { automatic, dense, sparse, kokkos_kernels };

/// Set members by name: later releases may add more.
struct Options {
  Reactor reactor = Reactor::constant_pressure;
  double rtol = 1e-6;
  double atol = 1e-10;  ///< On mass fractions.
  std::int64_t max_steps = 100000;
  double min_temperature = 0;  ///< Colder cells are skipped.
  double repair_limit = 0.05;  ///< The largest sum of |change in Y| that a repair may make.
  Lanes lanes = Lanes::automatic;
  LinearSolver linear_solver = LinearSolver::automatic;
  int threads = 1;  ///< OpenMP threads for serial and simd lanes; 0 for all that the process may use.

  bool fixed_temperature = false;  ///< In place of the reactor's energy; it still holds pressure or density.
  /// The names of the columns of every per-species array; by default the mechanism's, in its order. A column
  /// with an empty name is left alone. A species that no reaction changes may be left out, and is then zero.
  std::vector<std::string> species = {};
  std::vector<double> species_atol = {};      ///< By column, in place of `atol`.
  std::vector<double> rate_multipliers = {};  ///< By reaction.
};

}  // namespace chemlanes
