#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chemlanes/fields/detail/cell_block.hpp"
#include "chemlanes/fields/detail/field_layout.hpp"
#include "chemlanes/fields/detail/species_map.hpp"

namespace chemlanes::detail {

/// Everything that the field holds for a range of its cells. Throws InputError.
[[nodiscard]] CellBlock read_cells(const FieldLayout& layout, const SpeciesMap& species, CellRange range);

/// One row for each cell of the range, from an array whose species are on that side of the cell axes.
[[nodiscard]] std::vector<double> read_species_rows(const Variable& array, Side side, const Shape& cells,
                                                    CellRange range);

/// A warning if the pressures have no units and are all so low that they may be in bar. It reads on only
/// until it finds a higher one.
[[nodiscard]] std::optional<std::string> doubt_pressure(const FieldLayout& layout);

}  // namespace chemlanes::detail
