#pragma once

#include <cstdint>

#include "chemlanes/batch/arguments/cell_data.hpp"
#include "chemlanes/batch/status.hpp"
#include "chemlanes/reactor/tables.hpp"

namespace chemlanes::detail::batch {

/// advance() visits the cells up to three times, so that the cells of a pack or tile all run the same method.
enum class Pass {
  diagonal,  ///< One step with no Jacobian, over the whole interval, for the cells that look nonstiff.
  quick,     ///< One step of a cheap implicit method, over the whole interval. In a flow, it does for most
             ///< cells.
  adaptive,  ///< The cells that were deferred, with the high-order method.
  job        ///< Any call but advance(), which visits each cell once.
};

/// The part of a kernel's input that a solver fixes once.
struct Problem {
  reactor::ReactorTables reactor;
  Table<integrator::Tableau> methods;  ///< The methods of the quick and the adaptive pass.
  Table<int> columns;                  ///< The caller's column of each species; -1 if it has none.
  int column_count = 0;
  bool has_ignored_columns = false;
  double max_steps = 0, min_temperature = 0, repair_limit = 0;
  // These two are for looks_nonstiff().
  Table<int> radical_columns;
  double nonstiff_collisions = 0;

  [[nodiscard]] CHEMLANES_INLINE const integrator::Tableau& method_of(Pass pass) const {
    return methods[pass == Pass::quick ? 0 : 1];
  }
};

/// A cell that waits for the adaptive pass.
struct Deferred {
  std::int64_t cell;
  double first_step;
  int attempts;
  /// A class under `costs`, which is higher for a shorter first step. Costly cells are taken first, so that
  /// no worker is left alone with one at the end.
  int cost = 0;

  static constexpr int costs = 24;
};

// A Queue hands a pass its cells, and hears how they end:
//   next()                    a Deferred; its cell is negative when there are no more, and but for the
//                             adaptive pass is the argument of CellData::cell_number()
//   pass_on(index, attempts)  keeps a cell of the diagonal pass for the quick one
//   defer(deferred)           keeps a cell for the adaptive pass
//   attempted(step, attempt, accepted)   hears of each step, while the workspace has its state and its trial
//   hand_over(cell)           leaves a cell to the tables; only Kernels with `hands_over` call it
//   count(status, attempts)   adds a cell that has ended to the report

}  // namespace chemlanes::detail::batch
