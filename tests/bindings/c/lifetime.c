/* A host without Kokkos: the library starts it, and ends it safely with solvers still alive. With an
 * argument, the end comes at exit, and the host destroys its solvers only after that. */
#include <stdlib.h>

#include "checks.h"

static chemlanes_solver *team = NULL, *simd = NULL;
static chemlanes_diagnostics* diagnostics = NULL;

static void destroy_handles(void) {
  chemlanes_solver_destroy(team);
  chemlanes_solver_destroy(simd);
  chemlanes_diagnostics_destroy(diagnostics);
}

int main(int count, char** arguments) {
  (void)arguments;
  atexit(destroy_handles);
  chemlanes_mechanism* mechanism = read_hydrogen();
  SUCCEEDS(chemlanes_solver_create(mechanism, NULL, &simd));
  SUCCEEDS(chemlanes_finalize()); /* Nothing has started Kokkos yet, so it can still start. */

  Field field = fresh_field();
  const chemlanes_cells cells = cells_of(&field);
  chemlanes_options options = default_options();
  options.lanes = CHEMLANES_LANES_TEAM;
  if (chemlanes_solver_create(mechanism, &options, &team) == CHEMLANES_OK) {
    SUCCEEDS(chemlanes_diagnostics_create(1, &diagnostics));
    SUCCEEDS(chemlanes_advance_with_diagnostics(team, &cells, 1e-3, diagnostics, NULL));
    CHECK(field.temperature[0] > 2000);
  } else { /* A build for a GPU. */
    options.memory = CHEMLANES_MEMORY_DEVICE;
    SUCCEEDS(chemlanes_solver_create(mechanism, &options, &team));
  }

  if (count == 1) {
    chemlanes_solver* late = NULL;
    SUCCEEDS(chemlanes_finalize());
    SUCCEEDS(chemlanes_finalize());
    REFUSED(chemlanes_advance(team, &cells, 1e-3, NULL), "finalised");
    REFUSED(chemlanes_solver_create(mechanism, &options, &late), "finalised");
    SUCCEEDS(chemlanes_advance(simd, &cells, 1e-3, NULL));
  }
  chemlanes_mechanism_destroy(mechanism);
  return failures > 0;
}
