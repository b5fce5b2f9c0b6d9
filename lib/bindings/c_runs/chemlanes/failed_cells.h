/* Saves failed cells for `chemlanes replay` (C99). docs/replay.md is its manual. */
#ifndef CHEMLANES_FAILED_CELLS_H
#define CHEMLANES_FAILED_CELLS_H

#include "chemlanes/chemlanes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Call it after an advance, with the same cells and dt, and with `status` among the cells' arrays. It writes
 * the first `most` cells that failed as an HDF5 field, and gives their number in `saved`, which may be NULL.
 * If none failed, it does not touch the path. */
int chemlanes_save_failed_cells(const char* path, const chemlanes_solver* solver,
                                const chemlanes_cells* cells, double dt, int64_t most, int64_t* saved);

#ifdef __cplusplus
}
#endif

#endif
