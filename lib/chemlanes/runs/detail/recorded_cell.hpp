#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chemlanes/batch/cells.hpp"
#include "chemlanes/batch/options.hpp"
#include "chemlanes/fields/detail/cell_block.hpp"
#include "chemlanes/fields/detail/field_layout.hpp"
#include "chemlanes/mechanism/mechanism.hpp"
#include "chemlanes/runs/detail/saved_cells.hpp"

namespace chemlanes::detail {

/// One cell of a field, with all that a result or a file of failed cells says of how it was advanced.
struct RecordedCell {
  CellBlock block;  ///< Its dt is empty if the file has none.
  FurtherInputs further;
  Given given = Given::automatic;
  Options options;

  std::optional<int> status, steps;
  std::optional<std::int64_t> original_number;  ///< Among the cells of the caller that saved it.
};

/// The phase that the file was made with, if it was made with a mechanism of that name.
[[nodiscard]] std::optional<std::string> recorded_phase(const FieldLayout& layout,
                                                        const std::string& mechanism);

/// Reads that cell alone, and adds its doubts to the layout's warnings. Throws InputError.
[[nodiscard]] RecordedCell read_recorded_cell(FieldLayout& layout, const Mechanism& mechanism,
                                              std::int64_t cell);

}  // namespace chemlanes::detail
