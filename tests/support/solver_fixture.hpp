#pragma once

#include <string>
#include <utility>
#include <vector>

#include "chemlanes/batch/options.hpp"
#include "chemlanes/batch/status.hpp"
#include "chemlanes/mechanism/mechanism.hpp"

namespace chemlanes::testing {

/// Starts Kokkos on the first call, and stops it when the tests end.
void start_kokkos();

/// Cells in host memory. An empty array is left out of the call; the outputs are sized by the call.
struct Batch {
  std::vector<double> temperature, pressure;
  std::vector<double> mass_fractions;  ///< By cell, then species.
  std::vector<double> dt, step_size;
  std::vector<double> rate_multipliers, species_sources, energy_source;
  std::vector<int> mask;

  std::vector<double> density, heat_release_rate, production_rates, chemical_time;
  std::vector<double> mean_rates, jacobian;  ///< Wanted if the caller sizes them.
  std::vector<int> status, steps;
  Report report;

  /// Adds a cell with these mass fractions, by name; the other species are zero.
  void add(const Mechanism& mechanism, double kelvin, double pascal,
           const std::vector<std::pair<std::string, double>>& fractions);
  [[nodiscard]] int size() const { return static_cast<int>(temperature.size()); }
  [[nodiscard]] int species() const { return static_cast<int>(mass_fractions.size()) / size(); }
  [[nodiscard]] double fraction(int cell, int species_index) const {
    return mass_fractions[cell * species() + species_index];
  }
};

/// Each makes a Solver, moves the cells to wherever it runs, and returns them afterwards.
[[nodiscard]] Batch advance(const Mechanism& mechanism, const Options& options, Batch batch, double dt);
[[nodiscard]] Batch rates(const Mechanism& mechanism, const Options& options, Batch batch);
[[nodiscard]] Batch equilibrate(const Mechanism& mechanism, const Options& options, Batch batch);

/// Whether there is an NVIDIA GPU, and an NVRTC for it.
[[nodiscard]] bool has_nvidia_gpu();

/// Serial, SIMD and team lanes, and with such a GPU, compiled lanes.
[[nodiscard]] std::vector<Lanes> every_lanes();
/// The same as options, with that GPU's team lanes too.
[[nodiscard]] std::vector<Options> every_lanes_type(const Options& base = {});
/// Each lanes type with each linear solver that this build offers for it.
[[nodiscard]] std::vector<Options> every_lanes_and_solver(const Options& base = {});
[[nodiscard]] std::string describe(const Options& options);

}  // namespace chemlanes::testing
