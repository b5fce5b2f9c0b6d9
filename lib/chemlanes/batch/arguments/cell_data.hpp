#pragma once

#include <cstdint>
#include <initializer_list>

#include "chemlanes/batch/arguments/array.hpp"

namespace chemlanes::detail::batch {

/// What a call does with an array.
enum class Use { in, out, in_out };

/// The checked arguments of one call: what all passes read.
struct CellData {
  std::int64_t count = 0;            ///< How many cells to visit.
  std::int64_t extents[2] = {0, 1};  ///< The extents of the first two axes.
  /// The numbers of the cells to visit, where the lanes run. If null, they are those from 0 on.
  const std::int64_t* selection = nullptr;

  double common_dt = 0;
  int skip_value = 0;
  bool reads_pressure = true;
  bool per_volume = false;  ///< The composition is partial densities, and the energy is per volume.
  bool sources_per_volume = false;
  bool energy_is_enthalpy = false;
  /// The one of pressure and density that is not read is an input all the same, which a failed cell keeps.
  bool keeps_other = false;
  /// `temperature` is the caller's pressure, from which a job finds the temperature.
  bool temperature_is_pressure = false;

  /// The state as it arrives. `given` is the pressure or the density, and absent with partial densities.
  Strided<const double> temperature, given, composition, energy;
  Strided<const double> dt, species_sources, energy_source, rate_multipliers;
  Strided<const int> mask;
  Strided<double> step_size;

  /// Where the state goes, as a rule the same arrays. A part that cannot change, or is to be kept, has none.
  /// A skipped or failed cell leaves them alone.
  Strided<double> new_temperature, new_pressure, new_density, new_composition, new_energy;

  Strided<int> status, steps, rejections;
  Strided<double> mean_rates, heat_release_rate, chemical_time;
  /// The errors before the projection: the atoms gained or lost over all atoms, and the energy's error over
  /// cp T.
  Strided<double> element_residual, energy_residual;

  [[nodiscard]] CHEMLANES_INLINE std::int64_t cell_number(std::int64_t i) const {
    return selection ? selection[i] : i;
  }

  [[nodiscard]] CHEMLANES_INLINE CellIndex place(std::int64_t cell) const {
    return cell < extents[0] ? CellIndex{{cell, 0, 0}} : place_in_box(cell, extents[0], extents[1]);
  }

  static CHEMLANES_CALLED CellIndex place_in_box(std::int64_t cell, std::int64_t length, std::int64_t rows) {
    const std::int64_t row = cell / length;
    return {{cell - row * length, row % rows, row / rows}};
  }

  /// Calls visit(array, use) for each array, present or not.
  template <class Visit>
  void for_each_array(const Visit& visit) {
    const auto each = [&](Use use, auto&... arrays) { (visit(arrays, use), ...); };
    each(Use::in, temperature, given, composition, energy, dt, species_sources, energy_source,
         rate_multipliers, mask);
    each(Use::in_out, step_size, new_temperature, new_pressure, new_density, new_composition, new_energy);
    each(Use::out, status, steps, rejections, mean_rates, heat_release_rate, chemical_time, element_residual,
         energy_residual);
  }
};

}  // namespace chemlanes::detail::batch
