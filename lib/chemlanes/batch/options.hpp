#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chemlanes {

/// What stays constant while a cell reacts. All three reactors are closed and adiabatic.
enum class Reactor {
  constant_pressure,         ///< Holds pressure and enthalpy.
  constant_volume,           ///< Holds density and internal energy.
  constant_density_enthalpy  ///< Holds density and enthalpy, as some low-Mach codes do.
};

/// How the work on the cells is mapped onto the hardware.
enum class Lanes {
  automatic,  ///< `simd` on a CPU. On a GPU, `compiled` where that is faster, and otherwise `team`.
  serial,     ///< A CPU thread advances one cell at a time.
  simd,       ///< A CPU thread advances several cells at once in its vector registers, with the same results.
  team,       ///< Several threads share each cell. This is meant for a GPU, and also runs on a CPU.
  compiled    ///< A GPU runs kernels that were generated for the mechanism.
};

/// How the linear systems of an implicit step are solved.
enum class LinearSolver {
  automatic,      ///< The same as `sparse`.
  dense,          ///< One pivoted LU of the whole matrix.
  sparse,         ///< A sparse LU, which ends in a small dense one.
  kokkos_kernels  ///< The batched dense LU of Kokkos Kernels, on team lanes only.
};

/// Where the cells are advanced.
enum class DeviceKind {
  automatic,  ///< On a GPU if Kokkos was built for one, unless the lanes are `serial` or `simd`.
  cpu,
  gpu  ///< On Kokkos' GPU, or if it was built for none, on an NVIDIA GPU that is found at run time.
};

/// The precision of an implicit step's matrix and rate constants. States and results are always double.
enum class Precision {
  automatic,  ///< They have fewer digits where the tolerance allows.
  double_precision
};

/// The settings that a Solver is built with. Set members by name: later releases may add more.
struct Options {
  Reactor reactor = Reactor::constant_pressure;
  double rtol = 1e-6;               ///< The relative tolerance of each step.
  double atol = 1e-10;              ///< The absolute tolerance, on mass fractions.
  std::int64_t max_steps = 100000;  ///< A cell that needs more steps in one call fails.
  double min_temperature = 0;       ///< Colder cells are skipped.
  double repair_limit = 0.05;       ///< The largest sum of |change in Y| that a repair may make.
  Lanes lanes = Lanes::automatic;
  LinearSolver linear_solver = LinearSolver::automatic;
  int threads = 1;  ///< OpenMP threads for serial and simd lanes; 0 for all that the process may use.

  /// Holds the temperature in place of the reactor's energy. The reactor still holds pressure or density.
  bool fixed_temperature = false;
  /// The names of the columns of every per-species array; by default the mechanism's, in its order. A column
  /// with an empty name is left alone. A species that no reaction changes may be left out, and is then zero.
  std::vector<std::string> species = {};
  std::vector<double> species_atol = {};      ///< One tolerance for each column, in place of `atol`.
  std::vector<double> rate_multipliers = {};  ///< One factor for each reaction's rate.

  DeviceKind device = DeviceKind::automatic;
  Precision precision = Precision::automatic;

  /// Constant Lewis numbers, in place of mixture-averaged diffusion: one for all species, or one for each
  /// column.
  std::vector<double> lewis_numbers = {};
};

}  // namespace chemlanes
