// Advances four cells of hydrogen and air, kept in plain arrays on the host.
#include <cmath>
#include <cstdio>
#include <vector>

#include "chemlanes/batch/solver.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "Usage: %s PATH/h2o2.yaml\n", argv[0]);
    return 2;
  }
  const int count = 4;
  const double dt = 1e-4;

  const chemlanes::Mechanism mechanism = chemlanes::read_mechanism(argv[1]);
  chemlanes::Options options;
  options.reactor = chemlanes::Reactor::constant_pressure;
  options.lanes = chemlanes::Lanes::simd;  // On the host, even in a GPU build.
  const chemlanes::Solver solver(mechanism, options);

  const int species = mechanism.species_count();
  std::vector<double> temperature = {1000, 1100, 1200, 1300}, mass_fractions(count * species);
  std::vector<double> pressure(count, 101325), step_size(count);
  std::vector<int> status(count);
  for (int cell = 0; cell < count; ++cell) {
    mass_fractions[cell * species + mechanism.species_index("H2")] = 0.0285;
    mass_fractions[cell * species + mechanism.species_index("O2")] = 0.2265;
    mass_fractions[cell * species + mechanism.species_index("N2")] = 0.745;
  }

  chemlanes::Cells cells;
  cells.temperature = {temperature.data(), count};
  cells.pressure = {pressure.data(), count};
  // Each axis is {extent, stride}: here the species of a cell are neighbours.
  cells.mass_fractions = {mass_fractions.data(), {count, species}, {species, 1}};
  cells.step_size = {step_size.data(), count};  // Optional; zeros at first.
  cells.status = {status.data(), count};        // Optional.

  const chemlanes::Report report = solver.advance(cells, dt);
  if (report.failed > 0) return 1;

  const double from_cantera[count] = {1000.001, 1941.292, 2419.523, 2546.099};
  bool agrees = true;
  for (int cell = 0; cell < count; ++cell) {
    std::printf("%.3f K, Cantera %.3f K\n", temperature[cell], from_cantera[cell]);
    agrees = agrees && std::abs(temperature[cell] - from_cantera[cell]) < 0.05;
  }
  return agrees ? 0 : 1;
}
