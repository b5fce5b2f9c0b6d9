#pragma once

#include "chemlanes/batch/cells.hpp"
#include "chemlanes/chemlanes.h"

// The C API's arrays as those of C++. These check what only C can get wrong, and the Solver checks the rest.
namespace chemlanes::detail::c {

struct CellsOnStream {
  Cells cells;
  void* stream;
};

/// Each throws InputError, also for a null pointer.
[[nodiscard]] CellsOnStream to_cells(const chemlanes_cells* source);
[[nodiscard]] Rates to_rates(const chemlanes_rate_outputs* source);
[[nodiscard]] chemlanes::Thermo to_thermo(const chemlanes_thermo_outputs* source);

}  // namespace chemlanes::detail::c
