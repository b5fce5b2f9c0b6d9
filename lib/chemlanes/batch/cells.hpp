#pragma once

#include "chemlanes/batch/arrays.hpp"

namespace chemlanes {

/// Which of pressure and density is read; the other, if present, is only written.
enum class Given {
  automatic,  ///< The one that is present; with both, the one that the reactor holds constant.
  pressure,
  density,
  /// Both are read, and the temperature follows from them and is not read. Only for the calls that leave the
  /// state as it is.
  pressure_and_density
};

/// The arguments of a Solver's call: references to the caller's own arrays, which all have the same number of
/// cells along each axis. Only a state is required. Set members by name: later releases may add more.
struct Cells {
  // The state, which advance() changes in place. It is the temperature, with either the mass fractions and
  // one of pressure and density, or the partial densities.
  PerCell<double> temperature;        ///< K. With an energy it is only a first guess, in and out.
  PerCell<double> pressure, density;  ///< Pa, kg/m^3. With partial densities they are only written.
  PerSpecies<double> mass_fractions;
  PerSpecies<double> partial_densities;  ///< kg/m^3
  /// At most one energy is given, and it includes the enthalpy of formation: J/kg, or with partial densities
  /// J/m^3.
  PerCell<double> enthalpy, internal_energy;
  Given given = Given::automatic;
  bool keep_state = false;  ///< advance() leaves the state as it is; mean_rates then has the answer.

  // The step. All that follows is optional.
  PerCell<const double> dt;  ///< Replaces the argument of advance(). 0 leaves a cell as it is.
  PerCell<const int> mask;   ///< Cells where this equals `skip_value` are skipped.
  int skip_value = 0;
  PerCell<double> step_size;  ///< In: the first step to try, or <= 0 to choose. Out: the next proposal.
  PerReaction<const double>
      rate_multipliers;  ///< Factors for each cell, on top of Options::rate_multipliers.

  // Sources, constant over the step, per kg or per m^3 of the cell as it arrives.
  PerSpecies<const double> species_sources;  ///< kg/s. Their sum adds to the cell's mass.
  PerCell<const double> energy_source;       ///< W, of the energy that the reactor holds.
  bool sources_per_volume = false;           ///< With partial densities, sources are always per m^3.

  // Outputs.
  PerCell<int> status;                ///< How the cell ended; see status.hpp.
  PerCell<int> steps;                 ///< How many steps were attempted, which is the cell's cost.
  PerSpecies<double> mean_rates;      ///< kg/m^3/s that the reactions made, over dt.
  PerCell<double> heat_release_rate;  ///< W/m^3: the mean over dt, or from rates() the present value.
  PerCell<double> chemical_time;      ///< s, of the state as it arrives.

  PerCell<const int> zone;  ///< A label, by which Diagnostics are grouped.
};

/// The outputs of Solver::rates(), each optional. They are zero in a skipped or failed cell.
struct Rates {
  PerSpecies<double> production_rates;  ///< kmol/m^3/s
  /// The derivative of (dY/dt, dT/dt) by (Y, T) in the solver's reactor. With n species it has (n + 1)^2
  /// columns, and that of rate i by unknown j is number i (n + 1) + j.
  ArrayRef<double, true> jacobian;
  PerReaction<double> forward_rates, reverse_rates;  ///< Rates of progress, kmol/m^3/s
};

/// The outputs of Solver::thermo(), each optional. A masked or failed cell leaves them as they are.
struct Thermo {
  PerCell<double> temperature, pressure, density;  ///< K, Pa, kg/m^3
  PerCell<double> enthalpy, internal_energy;       ///< J/kg
  PerCell<double> cp, cv;                          ///< J/kg/K
  PerCell<double> mean_molecular_weight;           ///< kg/kmol
  PerSpecies<double> species_enthalpies;           ///< J/kg
  PerCell<double> entropy;                         ///< J/kg/K, with that of mixing
  PerCell<double> sound_speed;                     ///< m/s, at frozen composition
  PerSpecies<double> species_cp;                   ///< J/kg/K
  PerSpecies<double> mole_fractions;
};

/// The outputs of Solver::transport(), each optional. A masked or failed cell leaves them as they are.
struct Transport {
  PerCell<double> viscosity;             ///< Pa s
  PerCell<double> thermal_conductivity;  ///< W/m/K
  /// m^2/s, for the mass flux from a mole fraction's gradient. Cantera calls them mix_diff_coeffs.
  PerSpecies<double> diffusion_coefficients;
  PerSpecies<double> diffusion_coefficients_mole;     ///< For the molar flux from the same gradient.
  PerSpecies<double> diffusion_coefficients_mass;     ///< For the mass flux from a mass fraction's gradient.
  PerSpecies<double> thermal_diffusion_coefficients;  ///< kg/m/s
};

}  // namespace chemlanes
