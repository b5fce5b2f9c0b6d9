// Rank 0 owns all the cells that ignite, and lends some of them to the other ranks. Run it with mpirun.
#include <mpi.h>

#include <cmath>
#include <cstdio>
#include <vector>

#include "chemlanes/distributed/balancer.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "Usage: %s PATH/h2o2.yaml\n", argv[0]);
    return 2;
  }
  MPI_Init(&argc, &argv);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const chemlanes::Mechanism mechanism = chemlanes::read_mechanism(argv[1]);
  chemlanes::Options options;
  options.lanes = chemlanes::Lanes::simd;
  const chemlanes::Solver solver(mechanism, options);

  const int count = 1000, species = mechanism.species_count(), steps = 10;
  const double dt = 1e-5;
  std::vector<double> temperature(count, rank == 0 ? 1200 : 300), pressure(count, 101325);
  std::vector<double> mass_fractions(count * species);
  for (int cell = 0; cell < count; ++cell) {
    mass_fractions[cell * species + mechanism.species_index("H2")] = 0.0285;
    mass_fractions[cell * species + mechanism.species_index("O2")] = 0.2265;
    mass_fractions[cell * species + mechanism.species_index("N2")] = 0.745;
  }
  chemlanes::Cells cells;
  cells.temperature = {temperature.data(), count};
  cells.pressure = {pressure.data(), count};
  cells.mass_fractions = {mass_fractions.data(), {count, species}, {species, 1}};

  long moved = 0;
  chemlanes::Balancer balancer(solver, MPI_COMM_WORLD);  // Keep it: it learns each cell's cost.
  for (int step = 0; step < steps; ++step) {
    const chemlanes::Report report = balancer.advance(cells, dt);  // On all ranks together.
    if (report.failed > 0) MPI_Abort(MPI_COMM_WORLD, 1);
    moved += balancer.balance().lent + balancer.balance().borrowed;
  }
  MPI_Finalize();

  const double from_cantera = rank == 0 ? 2419.523 : 300;
  std::printf("rank %d: %.3f K, Cantera %.3f K; %ld cells moved\n", rank, temperature[0], from_cantera,
              moved);
  bool agrees = moved > 0;
  for (const double found : temperature) agrees = agrees && std::abs(found - from_cantera) < 0.05;
  return agrees ? 0 : 1;
}
