#pragma once

#include "chemlanes/batch/arguments/call.hpp"

namespace chemlanes::detail::batch {

/// Turns the caller's Cells into what the kernels read. A call takes the parts that it uses, and the rest are
/// ignored. Throws InputError.
class CellCheck {
 public:
  const ArrayCheck check;
  const Columns species, reactions;
  CellData data;

  /// Takes the state as an input, with the mask and the status.
  CellCheck(const Solver& solver, const Cells& cells);

  void take_multipliers();
  /// Takes the steps, the heat release rate and the chemical time.
  void take_rate_outputs();
  /// Takes the interval, the step size, the sources and the mean rates.
  void take_step(double dt);
  /// Takes the state as an output too. Only what can change is written, so that the rest keeps its bits, and
  /// may be constant or shared.
  void take_new_state();

 private:
  [[nodiscard]] const char* composition_name() const {
    return data.per_volume ? "partial_densities" : "mass_fractions";
  }
  [[nodiscard]] const PerSpecies<double>& composition() const {
    return data.per_volume ? cells_.partial_densities : cells_.mass_fractions;
  }
  [[nodiscard]] const char* energy_name() const {
    return data.energy_is_enthalpy ? "enthalpy" : "internal_energy";
  }
  [[nodiscard]] const PerCell<double>& energy() const {
    return data.energy_is_enthalpy ? cells_.enthalpy : cells_.internal_energy;
  }

  void require(bool holds, const char* message) const;
  void require_temperature() const;
  void read_composition();
  void read_energy();

  const Cells& cells_;
  const Options& options_;
};

}  // namespace chemlanes::detail::batch
