/* The C API on real ranks: the last has the flame, and with three or more the first has no cells. */
#include <stdio.h>
#include <string.h>

#include "chemlanes/distributed.h"

enum { CELLS = 100, SPECIES = 10, H2 = 0, O2 = 3, N2 = 9 };

typedef struct Field {
  double temperature[CELLS], pressure[CELLS], fractions[CELLS][SPECIES];
  int status[CELLS];
} Field;

static int rank, ranks, failures;

#define CHECK(condition) check(condition, #condition, __LINE__)
static void check(int holds, const char* condition, int line) {
  if (holds) return;
  ++failures;
  fprintf(stderr, "rank %d, line %d: not %s; last error: %s\n", rank, line, condition,
          chemlanes_last_error());
}

static chemlanes_cells fill(Field* field) {
  const int count = rank == 0 && ranks > 2 ? 0 : CELLS;
  memset(field, 0, sizeof *field);
  for (int cell = 0; cell < count; ++cell) {
    field->temperature[cell] = (rank == ranks - 1 ? 1400 : 300) + cell;
    field->pressure[cell] = rank == ranks - 1 && cell == 5 ? -1 : 1e5;
    field->fractions[cell][H2] = 0.03;
    field->fractions[cell][O2] = 0.22;
    field->fractions[cell][N2] = 0.75;
  }
  const chemlanes_cells cells = {.size = sizeof cells,
                                 .temperature = chemlanes_per_cell(field->temperature, count),
                                 .pressure = chemlanes_per_cell(field->pressure, count),
                                 .mass_fractions = chemlanes_by_cell(field->fractions[0], count, SPECIES),
                                 .status = chemlanes_per_cell_int(field->status, count)};
  return cells;
}

static void compare_with_the_solver(const chemlanes_solver* solver, chemlanes_balancer* balancer) {
  static Field alone, shared;
  const chemlanes_cells alone_cells = fill(&alone), shared_cells = fill(&shared);
  chemlanes_report expected = {.size = sizeof expected}, report = expected;
  const int code = rank == ranks - 1 ? CHEMLANES_CELLS_FAILED : CHEMLANES_OK;
  CHECK(chemlanes_advance(solver, &alone_cells, 3e-5, &expected) == code);
  CHECK(chemlanes_balancer_advance(balancer, &shared_cells, 3e-5, &report) == code);
  CHECK(memcmp(&report, &expected, sizeof report) == 0);
  CHECK(memcmp(&shared, &alone, sizeof shared) == 0);
}

static void spoil_the_arguments_of_rank_0(chemlanes_balancer* balancer) {
  static Field field;
  const chemlanes_cells cells = fill(&field);
  CHECK(chemlanes_balancer_advance(balancer, rank == 0 ? NULL : &cells, 1e-6, NULL) == CHEMLANES_INPUT_ERROR);
  CHECK(strcmp(chemlanes_last_error(), "chemlanes_balancer_advance: rank 0: cells is a null pointer") == 0);
  chemlanes_report report = {.size = rank == 0 ? 1 : sizeof report};
  CHECK(chemlanes_balancer_advance(balancer, &cells, 1e-6, &report) == CHEMLANES_INPUT_ERROR);
  CHECK(strstr(chemlanes_last_error(), "chemlanes_report") != NULL);
  CHECK(chemlanes_balancer_advance(NULL, &cells, 1e-6, NULL) == CHEMLANES_INPUT_ERROR);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  chemlanes_mechanism* mechanism = NULL;
  chemlanes_solver* solver = NULL;
  chemlanes_balancer* balancer = NULL;
  CHECK(chemlanes_mechanism_read("mechanisms/h2o2.yaml", NULL, &mechanism) == CHEMLANES_OK);
  CHECK(chemlanes_solver_create(mechanism, NULL, &solver) == CHEMLANES_OK);

  CHECK(chemlanes_balancer_create(rank == 0 ? NULL : solver, MPI_COMM_WORLD, &balancer) ==
        CHEMLANES_INPUT_ERROR);
  CHECK(strcmp(chemlanes_last_error(), "chemlanes_balancer_create: rank 0: solver is a null pointer") == 0);
  CHECK(balancer == NULL);
  CHECK(chemlanes_balancer_create(solver, MPI_COMM_WORLD, &balancer) == CHEMLANES_OK);

  compare_with_the_solver(solver, balancer);
  spoil_the_arguments_of_rank_0(balancer);
  compare_with_the_solver(solver, balancer);
  chemlanes_balance balance = {.size = sizeof balance};
  CHECK(chemlanes_balancer_get_balance(balancer, &balance) == CHEMLANES_OK);
  CHECK(balance.partners == (rank == ranks - 1 ? ranks - 1 : 1));
  CHECK((rank == ranks - 1 ? balance.lent : balance.borrowed) >= balance.partners);

  /* One on team lanes outlives Kokkos, and both outlive MPI and their solvers. */
  chemlanes_options options;
  chemlanes_solver* team_solver = NULL;
  chemlanes_balancer* team_balancer = NULL;
  CHECK(chemlanes_options_init(&options, sizeof options) == CHEMLANES_OK);
  options.lanes = CHEMLANES_LANES_TEAM;
  if (chemlanes_solver_create(mechanism, &options, &team_solver) == CHEMLANES_OK) { /* Not so with a GPU. */
    CHECK(chemlanes_balancer_create(team_solver, MPI_COMM_WORLD, &team_balancer) == CHEMLANES_OK);
    compare_with_the_solver(team_solver, team_balancer);
  }
  CHECK(chemlanes_finalize() == CHEMLANES_OK);
  MPI_Finalize();
  chemlanes_solver_destroy(team_solver);
  chemlanes_solver_destroy(solver);
  chemlanes_balancer_destroy(team_balancer);
  chemlanes_balancer_destroy(balancer);
  chemlanes_mechanism_destroy(mechanism);
  return failures != 0;
}
