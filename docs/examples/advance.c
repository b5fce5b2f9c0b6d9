/* Advances four cells of hydrogen and air. Each species has an array of its own, in the caller's order. */
#include <chemlanes/chemlanes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 4, SPECIES = 9 };

static void check(int code) {
  if (code == CHEMLANES_OK) return;
  fprintf(stderr, "%s\n", chemlanes_last_error());
  exit(1);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: %s PATH/h2o2.yaml\n", argv[0]);
    return 2;
  }
  const double dt = 1e-4;

  /* Argon is left out: no reaction changes it. */
  const char* names[SPECIES] = {"N2", "O2", "H2", "H2O", "H", "O", "OH", "HO2", "H2O2"};
  chemlanes_mechanism* mechanism;
  check(chemlanes_mechanism_read(argv[1], NULL, &mechanism));
  chemlanes_options options;
  check(chemlanes_options_init(&options, sizeof options));
  options.species = names;
  options.species_count = SPECIES;
  chemlanes_solver* solver;
  check(chemlanes_solver_create(mechanism, &options, &solver));
  chemlanes_mechanism_destroy(mechanism);

  const double mixture[SPECIES] = {0.745, 0.2265, 0.0285};
  double temperature[COUNT] = {1000, 1100, 1200, 1300}, pressure[COUNT] = {101325, 101325, 101325, 101325};
  double storage[SPECIES][COUNT], *fields[SPECIES];
  for (int k = 0; k < SPECIES; ++k) {
    fields[k] = storage[k];
    for (int cell = 0; cell < COUNT; ++cell) fields[k][cell] = mixture[k];
  }

  chemlanes_cells cells = {.size = sizeof cells};
  cells.temperature = chemlanes_per_cell(temperature, COUNT);
  cells.pressure = chemlanes_per_cell(pressure, COUNT);
  cells.mass_fractions = chemlanes_by_pointers(fields, COUNT, SPECIES);
  check(chemlanes_advance(solver, &cells, dt, NULL));
  chemlanes_solver_destroy(solver);

  const double from_cantera[COUNT] = {1000.001, 1941.292, 2419.523, 2546.099};
  int agrees = 1;
  for (int cell = 0; cell < COUNT; ++cell) {
    printf("%.3f K, Cantera %.3f K\n", temperature[cell], from_cantera[cell]);
    agrees = agrees && fabs(temperature[cell] - from_cantera[cell]) < 0.05;
  }
  return agrees ? 0 : 1;
}
