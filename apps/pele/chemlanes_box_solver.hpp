// The part of the PelePhysics reactor that needs no AMReX: Pele's units, energy types and mask, and the check
// of its species. Every quantity here is in CGS units.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chemlanes/chemlanes.h"

namespace chemlanes::pele {

/// The value in Pele's mask that marks a covered cell.
inline constexpr int covered = -1;

/// The species that the case was compiled with, in its order.
struct CaseSpecies {
  std::vector<std::string> names;
  std::vector<double> molecular_weights;                              ///< g/mol
  std::function<std::vector<double>(double temperature)> enthalpies;  ///< erg/g
};

struct Settings {
  std::string mechanism, thermo_file, phase;
  bool holds_enthalpy = false;  ///< PeleLMeX's reactor holds the enthalpy, and PeleC's the internal energy.
  bool on_gpu = false;
  double rtol = 1e-6;
  double atol = 1e-10;  ///< On mass fractions.
  double repair_limit = 0.05;
  int max_steps = 100000;
};

/// The arrays of one call, whose scales are left zero.
struct BoxArrays {
  chemlanes_array partial_densities{};  ///< g/cm^3
  chemlanes_array temperature{};        ///< K; on entry it is only a first guess.
  chemlanes_array energy{};             ///< erg/cm^3
  chemlanes_array species_sources{};    ///< g/cm^3/s; optional.
  chemlanes_array energy_source{};      ///< erg/cm^3/s; optional.
  chemlanes_array mask{};               ///< Optional.
  chemlanes_array status{}, steps{};    ///< Optional outputs.
};

/// Describes Pele's flat arrays, in which each cell's partial densities are followed by its temperature.
BoxArrays flat_arrays(double* state, const double* species_sources, double* energy,
                      const double* energy_source, std::int64_t cells, std::int64_t species);

/// Says why a cell with this status failed, and which input may help.
const char* cause_of_failure(int status);

/// Advances boxes in place. Threads may share it. Its errors are std::runtime_error.
class BoxSolver {
 public:
  /// Refuses a mechanism whose species differ from the case's in name, weight or enthalpy.
  BoxSolver(const Settings& settings, const CaseSpecies& species);

  /// Covered and failed cells keep their state. On a GPU the work is queued on `stream`, and is done on
  /// return.
  chemlanes_report advance(const BoxArrays& box, double dt, void* stream = nullptr) const;

  /// What the reader tolerated in the mechanism's files.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::unique_ptr<chemlanes_solver, void (*)(chemlanes_solver*)> solver_{nullptr, chemlanes_solver_destroy};
  bool holds_enthalpy_;
  std::vector<std::string> warnings_;
};

}  // namespace chemlanes::pele
