#pragma once

// The members of the public structs, listed once for everything that converts, prints or compares them.
//
// Each visitor calls visit(name, member...) for every member in turn. It takes one struct, or several that
// name their members alike, such as Cells and the C interface's chemlanes_cells.
namespace chemlanes::detail::batch {

#define CHEMLANES_VISIT(member) visit(#member, structs.member...)

/// Visits the members of Options that hold one value.
template <class Visit, class... Structs>
void for_each_scalar_option(const Visit& visit, Structs&... structs) {
  CHEMLANES_VISIT(reactor);
  CHEMLANES_VISIT(rtol);
  CHEMLANES_VISIT(atol);
  CHEMLANES_VISIT(max_steps);
  CHEMLANES_VISIT(min_temperature);
  CHEMLANES_VISIT(repair_limit);
  CHEMLANES_VISIT(lanes);
  CHEMLANES_VISIT(linear_solver);
  CHEMLANES_VISIT(threads);
  CHEMLANES_VISIT(fixed_temperature);
  CHEMLANES_VISIT(device);
  CHEMLANES_VISIT(precision);
}

/// Visits all members of Options.
template <class Visit, class... Structs>
void for_each_option(const Visit& visit, Structs&... structs) {
  for_each_scalar_option(visit, structs...);
  CHEMLANES_VISIT(species);
  CHEMLANES_VISIT(species_atol);
  CHEMLANES_VISIT(rate_multipliers);
  CHEMLANES_VISIT(lewis_numbers);
}

/// Visits the arrays of Cells.
template <class Visit, class... Structs>
void for_each_cell_array(const Visit& visit, Structs&... structs) {
  CHEMLANES_VISIT(temperature);
  CHEMLANES_VISIT(pressure);
  CHEMLANES_VISIT(density);
  CHEMLANES_VISIT(mass_fractions);
  CHEMLANES_VISIT(partial_densities);
  CHEMLANES_VISIT(enthalpy);
  CHEMLANES_VISIT(internal_energy);
  CHEMLANES_VISIT(dt);
  CHEMLANES_VISIT(mask);
  CHEMLANES_VISIT(step_size);
  CHEMLANES_VISIT(rate_multipliers);
  CHEMLANES_VISIT(species_sources);
  CHEMLANES_VISIT(energy_source);
  CHEMLANES_VISIT(status);
  CHEMLANES_VISIT(steps);
  CHEMLANES_VISIT(mean_rates);
  CHEMLANES_VISIT(heat_release_rate);
  CHEMLANES_VISIT(chemical_time);
  CHEMLANES_VISIT(zone);
}

/// Visits the members of Cells that are not arrays.
template <class Visit, class... Structs>
void for_each_cell_setting(const Visit& visit, Structs&... structs) {
  CHEMLANES_VISIT(given);
  CHEMLANES_VISIT(keep_state);
  CHEMLANES_VISIT(skip_value);
  CHEMLANES_VISIT(sources_per_volume);
}

/// Visits the arrays of Rates.
template <class Visit, class... Structs>
void for_each_rates_array(const Visit& visit, Structs&... structs) {
  CHEMLANES_VISIT(production_rates);
  CHEMLANES_VISIT(jacobian);
  CHEMLANES_VISIT(forward_rates);
  CHEMLANES_VISIT(reverse_rates);
}

/// Visits the arrays of Thermo.
template <class Visit, class... Structs>
void for_each_thermo_array(const Visit& visit, Structs&... structs) {
  CHEMLANES_VISIT(temperature);
  CHEMLANES_VISIT(pressure);
  CHEMLANES_VISIT(density);
  CHEMLANES_VISIT(enthalpy);
  CHEMLANES_VISIT(internal_energy);
  CHEMLANES_VISIT(cp);
  CHEMLANES_VISIT(cv);
  CHEMLANES_VISIT(mean_molecular_weight);
  CHEMLANES_VISIT(species_enthalpies);
  CHEMLANES_VISIT(entropy);
  CHEMLANES_VISIT(sound_speed);
  CHEMLANES_VISIT(species_cp);
  CHEMLANES_VISIT(mole_fractions);
}

/// Visits the arrays of Transport.
template <class Visit, class... Structs>
void for_each_transport_array(const Visit& visit, Structs&... structs) {
  CHEMLANES_VISIT(viscosity);
  CHEMLANES_VISIT(thermal_conductivity);
  CHEMLANES_VISIT(diffusion_coefficients);
  CHEMLANES_VISIT(diffusion_coefficients_mole);
  CHEMLANES_VISIT(diffusion_coefficients_mass);
  CHEMLANES_VISIT(thermal_diffusion_coefficients);
}

#undef CHEMLANES_VISIT

}  // namespace chemlanes::detail::batch
