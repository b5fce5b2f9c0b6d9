#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chemlanes/fields/reading/field_layout.hpp"
#include "chemlanes/mechanism/mechanism.hpp"

namespace chemlanes::detail::fields {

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
  std::vector<std::vector<double>> outputs;  ///< Whatever else is computed for these cells.
};

/// Calls visit(array) for each array of the block, empty or not.
template <class Block, class Visit>
void for_each_array(Block& block, const Visit& visit) {
  for (auto* array : {&block.temperature, &block.pressure, &block.density, &block.mass_fractions, &block.dt,
                      &block.step_size, &block.heat_release_rate, &block.chemical_time})
    visit(*array);
  for (auto* array : {&block.mask, &block.zone, &block.status, &block.steps}) visit(*array);
  for (auto& array : block.outputs) visit(array);
}

/// How a file's species become the columns of a CellBlock. Other columns are zero.
struct SpeciesMap {
  int width = 0;
  std::vector<int> columns;          ///< The column of each species in the file.
  std::vector<double> weights = {};  ///< The molecular weights, if mole fractions are to be converted.
};

/// Matches the species by name. If the file has no names, it goes by position and adds a warning to the
/// layout. Throws InputError.
[[nodiscard]] SpeciesMap match_species(FieldLayout& layout, const Mechanism& mechanism);

/// Reads all that the field holds for a range of its cells. Throws InputError.
[[nodiscard]] CellBlock read_cells(const FieldLayout& layout, const SpeciesMap& species, CellRange range);

/// Reads one row for each cell of the range, from an array whose species are on that side of the cell axes.
[[nodiscard]] std::vector<double> read_species_rows(const Variable& array, Side side, const Shape& cells,
                                                    CellRange range);

/// A warning if the pressures have no units and are all so low that they may be in bar. It reads on only
/// until it finds a higher one.
[[nodiscard]] std::optional<std::string> low_pressure_warning(const FieldLayout& layout);

}  // namespace chemlanes::detail::fields
