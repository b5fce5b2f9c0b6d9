// A premixed flame of hydrogen and air at 1 atm, by Strang splitting. All of its time loop runs on the
// device.
//
// The cells hold equal masses and move with the gas, so there is no convection. With Lewis numbers of 1, each
// mass fraction and the enthalpy diffuse alike: dq/dt = d/dm (rho lambda / cp dq/dm).
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdio>
#include <utility>

#include "chemlanes/batch/solver.hpp"

constexpr int count = 240;
constexpr double cell_mass = 8e-6;  // kg/m^2
constexpr double dt = 1e-6;

struct Flame {
  Kokkos::DefaultExecutionSpace space;
  Kokkos::View<double**> state, flux;  // (cell or face, the species and then the enthalpy)
  Kokkos::View<double*> temperature{"temperature", count}, pressure{"pressure", count};
  Kokkos::View<double*> density{"density", count};

  explicit Flame(int species) : state("state", count, species + 1), flux("flux", count + 1, species + 1) {}
};

chemlanes::Cells describe(const Flame& flame, int species) {
  chemlanes::Cells cells;
  cells.mass_fractions = Kokkos::subview(flame.state, Kokkos::ALL, std::pair(0, species));
  cells.enthalpy = Kokkos::subview(flame.state, Kokkos::ALL, species);
  cells.temperature = flame.temperature;  // With an enthalpy, a first guess, in and out.
  cells.pressure = flame.pressure;
  cells.density = flame.density;  // At constant pressure, only written.
  return cells;
}

// Fresh gas everywhere, and hot at the left end.
void light(const Flame& flame, const chemlanes::Solver& solver) {
  for (const auto& [name, fraction] : {std::pair("H2", 0.0285), {"O2", 0.2265}, {"N2", 0.745}})
    Kokkos::deep_copy(Kokkos::subview(flame.state, Kokkos::ALL, solver.mechanism().species_index(name)),
                      fraction);
  Kokkos::deep_copy(flame.pressure, 101325);
  Kokkos::deep_copy(flame.temperature, 300);
  Kokkos::deep_copy(Kokkos::subview(flame.temperature, std::pair(0, 12)), 1500);

  chemlanes::Cells cells = describe(flame, solver.mechanism().species_count());
  chemlanes::Thermo thermo;
  thermo.enthalpy = std::exchange(cells.enthalpy, {});
  thermo.density = std::exchange(cells.density, {});
  if (solver.thermo(flame.space, cells, thermo).failed > 0) Kokkos::abort("the first state is invalid");
}

// Nothing crosses the two ends.
void diffuse(const Flame& flame, double time) {
  const auto state = flame.state, flux = flame.flux;
  const auto temperature = flame.temperature, density = flame.density;
  const int columns = state.extent_int(1);
  Kokkos::parallel_for(
      "flux", Kokkos::RangePolicy<>(flame.space, 1, count), KOKKOS_LAMBDA(int face) {
        // A fit to Cantera's lambda / cp in this flame, good to 6 %.
        const double lambda_by_cp = 4.18e-5 * pow((temperature(face - 1) + temperature(face)) / 600, 0.523);
        const double rho = 2 / (1 / density(face - 1) + 1 / density(face));
        for (int k = 0; k < columns; ++k)
          flux(face, k) = rho * lambda_by_cp * (state(face - 1, k) - state(face, k)) / cell_mass;
      });
  Kokkos::parallel_for(
      "diffuse", Kokkos::RangePolicy<>(flame.space, 0, count), KOKKOS_LAMBDA(int cell) {
        for (int k = 0; k < columns; ++k)
          state(cell, k) += time * (flux(cell, k) - flux(cell + 1, k)) / cell_mass;
      });
}

void burn(const Flame& flame, const chemlanes::Solver& solver, int steps) {
  const chemlanes::Cells cells = describe(flame, solver.mechanism().species_count());
  for (int step = 0; step < steps; ++step) {
    diffuse(flame, dt / 2);
    const chemlanes::Report report = solver.advance(flame.space, cells, dt);
    if (report.failed > 0) Kokkos::abort("the chemistry failed");
    diffuse(flame, dt / 2);
  }
}

// The mass of a species, or the enthalpy, of the whole tube.
double total(const Flame& flame, int column) {
  const auto state = flame.state;
  double sum = 0;
  Kokkos::parallel_reduce(
      "total", Kokkos::RangePolicy<>(flame.space, 0, count),
      KOKKOS_LAMBDA(int cell, double& part) { part += cell_mass * state(cell, column); }, sum);
  return sum;
}

// Counts the cells of the front in part, so that it grows smoothly.
double burnt_mass(const Flame& flame) {
  const auto temperature = flame.temperature;
  double sum = 0;
  Kokkos::parallel_reduce(
      "burnt mass", Kokkos::RangePolicy<>(flame.space, 0, count),
      KOKKOS_LAMBDA(int cell, double& part) {
        part += cell_mass * fmin(1.0, (temperature(cell) - 300) / 1000);
      },
      sum);
  return sum;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  if (argc != 2) {
    std::fprintf(stderr, "Usage: %s PATH/h2o2.yaml\n", argv[0]);
    return 2;
  }
  const chemlanes::Solver solver(chemlanes::read_mechanism(argv[1]));
  const int species = solver.mechanism().species_count();
  const Flame flame(species);
  light(flame, solver);
  double fresh_density = 0;
  Kokkos::deep_copy(fresh_density, Kokkos::subview(flame.density, count - 1));
  const double enthalpy = total(flame, species);

  burn(flame, solver, 500);  // Until the flame has forgotten how it was lit.
  const double burnt = burnt_mass(flame);
  burn(flame, solver, 300);
  const double speed = (burnt_mass(flame) - burnt) / (300 * dt * fresh_density);
  const double drift = total(flame, species) / enthalpy - 1;

  const double from_cantera = 1.641;  // A FreeFlame with unity-Lewis-number transport.
  std::printf("flame speed %.3f m/s, Cantera %.3f m/s; enthalpy drift %.1e\n", speed, from_cantera, drift);
  return std::abs(speed / from_cantera - 1) < 0.05 && std::abs(drift) < 1e-9 ? 0 : 1;
}
