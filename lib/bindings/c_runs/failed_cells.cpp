#include "chemlanes/failed_cells.h"

#include "bindings/c/support/handles.hpp"
#include "chemlanes/runs/failed_cells.hpp"

using namespace chemlanes;
using namespace chemlanes::detail::c;

int chemlanes_save_failed_cells(const char* path, const chemlanes_solver* solver,
                                const chemlanes_cells* cells, double dt, int64_t most, int64_t* saved) {
  return guard(__func__, [&] {
    const int64_t count = save_failed_cells(non_null(path, "path"), non_null(solver, "solver")->solver(),
                                            to_cells(cells).cells, dt, most);
    if (saved != nullptr) *saved = count;
    return CHEMLANES_OK;
  });
}
