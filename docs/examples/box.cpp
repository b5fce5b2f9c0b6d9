// Advances a box as AMReX stores it, with ghost cells, in the state and the CGS units of PeleC.
#include <cmath>
#include <cstdio>
#include <vector>

#include "chemlanes/batch/solver.hpp"

namespace {

constexpr int nx = 4, ny = 3, nz = 2, ghosts = 2;
constexpr int jstride = nx + 2 * ghosts, kstride = jstride * (ny + 2 * ghosts);
constexpr int nstride = kstride * (nz + 2 * ghosts);
enum Component { rho_e, temp, first_species };

// Cell (0, 0, 0) is the first that is not a ghost.
int at(int i, int j, int k, int component) {
  return (i + ghosts) + (j + ghosts) * jstride + (k + ghosts) * kstride + component * nstride;
}

chemlanes::Cells describe(double* state, int species) {
  const chemlanes::Axes interior({nx, 1}, {ny, jstride}, {nz, kstride});
  const chemlanes::PerSpecies<double> rho_y(state + at(0, 0, 0, first_species), interior, {species, nstride});
  const chemlanes::PerCell<double> energy(state + at(0, 0, 0, rho_e), interior);
  chemlanes::Cells cells;
  cells.partial_densities = rho_y.scaled(1e3);                // g/cm^3
  cells.internal_energy = energy.scaled(0.1);                 // erg/cm^3
  cells.temperature = {state + at(0, 0, 0, temp), interior};  // A first guess, in and out.
  return cells;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "Usage: %s PATH/h2o2.yaml\n", argv[0]);
    return 2;
  }
  const chemlanes::Mechanism mechanism = chemlanes::read_mechanism(argv[1]);
  chemlanes::Options options;
  options.reactor = chemlanes::Reactor::constant_volume;
  options.lanes = chemlanes::Lanes::simd;
  const chemlanes::Solver solver(mechanism, options);

  // Hydrogen and air at 1 atm, and at 1000 to 1300 K along x. The values are Cantera's.
  const double density[nx] = {2.54900025e-04, 2.31727295e-04, 2.12416687e-04, 1.96076942e-04};
  const double energy[nx] = {1597287.04, 1720457.13, 1827602.34, 1922153.17};
  const double from_cantera[nx] = {1000.001, 2511.275, 2928.093, 2960.216};
  const int species = mechanism.species_count();
  std::vector<double> state((first_species + species) * nstride);
  for (int cell = 0; cell < nx * ny * nz; ++cell) {
    const int i = cell % nx, j = cell / nx % ny, k = cell / (nx * ny);
    state[at(i, j, k, rho_e)] = energy[i];
    state[at(i, j, k, temp)] = 800;
    state[at(i, j, k, first_species + mechanism.species_index("H2"))] = 0.0285 * density[i];
    state[at(i, j, k, first_species + mechanism.species_index("O2"))] = 0.2265 * density[i];
    state[at(i, j, k, first_species + mechanism.species_index("N2"))] = 0.745 * density[i];
  }

  const chemlanes::Report report = solver.advance(describe(state.data(), species), 1e-4);

  // The ghost cells hold zeros, and would have failed.
  bool agrees = report.advanced == nx * ny * nz && report.failed == 0;
  for (int cell = 0; cell < nx * ny * nz; ++cell) {
    const int i = cell % nx, j = cell / nx % ny, k = cell / (nx * ny);
    const double temperature = state[at(i, j, k, temp)];
    if (cell < nx) std::printf("%.3f K, Cantera %.3f K\n", temperature, from_cantera[i]);
    agrees = agrees && std::abs(temperature - from_cantera[i]) < 0.05;
  }
  return agrees ? 0 : 1;
}
