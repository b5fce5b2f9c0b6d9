/* What the tests in C share. */
#ifndef CHEMLANES_TESTS_CHECKS_H
#define CHEMLANES_TESTS_CHECKS_H

#include <stdio.h>
#include <string.h>

#include "chemlanes/diagnostics.h"

static int failures = 0;

static inline void check(int holds, const char* what, int line) {
  if (holds) return;
  ++failures;
  printf("line %d: not true: %s\n  last error: %s\n", line, what, chemlanes_last_error());
}

#define CHECK(condition) check(condition, #condition, __LINE__)
#define SUCCEEDS(call) CHECK((call) == CHEMLANES_OK)
#define REFUSED(call, words) CHECK((call) == CHEMLANES_INPUT_ERROR && strstr(chemlanes_last_error(), words))

enum { CELLS = 5, SPECIES = 10 };

/* Hydrogen and air, in the order of mechanisms/h2o2.yaml. All ignite within a millisecond. */
typedef struct Field {
  double temperature[CELLS], pressure[CELLS], fractions[CELLS][SPECIES];
} Field;

static inline Field fresh_field(void) {
  Field field;
  memset(&field, 0, sizeof field);
  for (int i = 0; i < CELLS; ++i) {
    field.temperature[i] = 1200 + 50 * i;
    field.pressure[i] = 101325;
    field.fractions[i][0] = 0.03;
    field.fractions[i][3] = 0.22;
    field.fractions[i][9] = 0.75;
  }
  return field;
}

static inline chemlanes_cells cells_of(Field* field) {
  chemlanes_cells cells = {.size = sizeof cells};
  cells.temperature = chemlanes_per_cell(field->temperature, CELLS);
  cells.pressure = chemlanes_per_cell(field->pressure, CELLS);
  cells.mass_fractions = chemlanes_by_cell(field->fractions[0], CELLS, SPECIES);
  return cells;
}

static inline chemlanes_mechanism* read_hydrogen(void) {
  chemlanes_mechanism* mechanism = NULL;
  SUCCEEDS(chemlanes_mechanism_read("mechanisms/h2o2.yaml", NULL, &mechanism));
  return mechanism;
}

static inline chemlanes_options default_options(void) {
  chemlanes_options options;
  SUCCEEDS(chemlanes_options_init(&options, sizeof options));
  return options;
}

#endif
