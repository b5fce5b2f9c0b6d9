#pragma once

#include <cstdint>
#include <vector>

namespace chemlanes::detail {

/// Consecutive cells of a field in host memory, in SI units. An array that does not apply is empty.
struct CellBlock {
  std::int64_t cells = 0;
  int species = 0;

  std::vector<double> temperature, pressure, density;
  std::vector<double> mass_fractions;  ///< One row of species for each cell.
  std::vector<double> dt, step_size;
  std::vector<int> mask, zone;

  std::vector<int> status, steps;
  std::vector<double> heat_release_rate, chemical_time;
  std::vector<double> production_rates;  ///< Laid out like the mass fractions.
};

/// Calls visit(array) for each array of the block, empty or not.
template <class Block, class Visit>
void for_each_array(Block& block, const Visit& visit) {
  for (auto* array :
       {&block.temperature, &block.pressure, &block.density, &block.mass_fractions, &block.dt,
        &block.step_size, &block.heat_release_rate, &block.chemical_time, &block.production_rates})
    visit(*array);
  for (auto* array : {&block.mask, &block.zone, &block.status, &block.steps}) visit(*array);
}

}  // namespace chemlanes::detail
