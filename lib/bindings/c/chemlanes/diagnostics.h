/* What happened in a call of the C API, beyond its report. The rules of chemlanes.h hold here too. */
#ifndef CHEMLANES_DIAGNOSTICS_H
#define CHEMLANES_DIAGNOSTICS_H

#include "chemlanes/chemlanes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the last call that it was given to. Keep it from call to call; it serves one at a time. */
typedef struct chemlanes_diagnostics chemlanes_diagnostics;

/* Of a group of cells. */
typedef struct chemlanes_statistics {
  size_t size;
  int64_t cells;
  int64_t advanced; /* Repaired cells included. */
  int64_t repaired, skipped;
  int64_t invalid_state, too_many_steps, step_underflow, unusable_fits, negative_source;
  int64_t steps, rejections, factorisations;

  /* All that follows is of the advanced cells. If there are none, the numbers are 0 and the cells -1. */
  double lowest_temperature, highest_temperature; /* K */
  double mean_heat_release_rate;                  /* W/m^3, with equal weight for each cell. */
  /* The worst before the solver restored them: the atoms gained or lost over all atoms; the energy's error
   * over cp T. Then the first cell that has each. */
  double element_residual, energy_residual;
  int64_t element_residual_cell, energy_residual_cell;
} chemlanes_statistics;

/* A failed cell keeps its state, so that is still in the caller's arrays. */
typedef struct chemlanes_failed_cell {
  size_t size;
  int64_t cell; /* Its number, from 0; -1 if there is no such failure. */
  int64_t status, steps, rejections;
} chemlanes_failed_cell;

/* It will keep the first `failures_to_keep` cells that fail. After an error, *diagnostics is NULL. */
int chemlanes_diagnostics_create(int64_t failures_to_keep, chemlanes_diagnostics** diagnostics);
/* NULL is ignored. */
void chemlanes_diagnostics_destroy(chemlanes_diagnostics* diagnostics);

/* As chemlanes_advance, and replaces what `diagnostics` held. */
int chemlanes_advance_with_diagnostics(const chemlanes_solver* solver, const chemlanes_cells* cells,
                                       double dt, chemlanes_diagnostics* diagnostics,
                                       chemlanes_report* report);

int chemlanes_diagnostics_get_total(const chemlanes_diagnostics* diagnostics,
                                    chemlanes_statistics* statistics);
/* Of the cells with this label in `zone`, which may be none. */
int chemlanes_diagnostics_get_zone(const chemlanes_diagnostics* diagnostics, int label,
                                   chemlanes_statistics* statistics);
/* Counts from 0, in the order of the cells. */
int chemlanes_diagnostics_get_failure(const chemlanes_diagnostics* diagnostics, int64_t index,
                                      chemlanes_failed_cell* failure);

#ifdef __cplusplus
}
#endif

#endif
