// A premixed flame of hydrogen and air at 1 atm, with mixture-averaged transport. chemlanes gives every
// property of the gas. With a Kokkos for a GPU, all of the time loop runs there; with any other, the argument
// `gpu` sends the solver's calls to an NVIDIA GPU.
//
// The cells hold equal masses and move with the gas, so there is no convection. Each mass fraction and the
// enthalpy change by what diffuses through the cell's two faces, and then by the chemistry.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdio>
#include <string>
#include <utility>

#include "chemlanes/batch/solver.hpp"

constexpr int count = 240;
constexpr double cell_mass = 6e-6;  // kg/m^2
constexpr double dt = 1.25e-7;      // H atoms set the limit of the explicit diffusion.

struct Flame {
  Kokkos::DefaultExecutionSpace space;
  Kokkos::View<double**> state, flux;  // (cell or face, the species and then the enthalpy)
  Kokkos::View<double*> temperature{"temperature", count}, pressure{"pressure", count};
  Kokkos::View<double*> density{"density", count};
  Kokkos::View<double*> weight{"weight", count}, conductivity{"conductivity", count};
  Kokkos::View<double**> enthalpies, diffusivities;  // (cell, species)

  explicit Flame(int species)
      : state("state", count, species + 1),
        flux("flux", count + 1, species + 1),
        enthalpies("enthalpies", count, species),
        diffusivities("diffusivities", count, species) {}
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
  Kokkos::deep_copy(Kokkos::subview(flame.temperature, std::pair(0, 16)), 1500);

  chemlanes::Cells cells = describe(flame, solver.mechanism().species_count());
  chemlanes::Thermo thermo;
  thermo.enthalpy = std::exchange(cells.enthalpy, {});
  thermo.density = std::exchange(cells.density, {});
  if (solver.thermo(flame.space, cells, thermo).failed > 0) Kokkos::abort("the first state is invalid");
}

void update_properties(const Flame& flame, const chemlanes::Solver& solver, const chemlanes::Cells& cells) {
  chemlanes::Thermo thermo;
  thermo.mean_molecular_weight = flame.weight;
  thermo.species_enthalpies = flame.enthalpies;
  if (solver.thermo(flame.space, cells, thermo).failed > 0) Kokkos::abort("a state is invalid");

  chemlanes::Transport transport;
  transport.thermal_conductivity = flame.conductivity;
  transport.diffusion_coefficients = flame.diffusivities;
  if (solver.transport(flame.space, cells, transport).failed > 0) Kokkos::abort("a state is invalid");
}

// Nothing crosses the two ends.
void diffuse(const Flame& flame) {
  const auto state = flame.state, flux = flame.flux;
  const auto enthalpies = flame.enthalpies, diffusivities = flame.diffusivities;
  const auto temperature = flame.temperature, density = flame.density;
  const auto weight = flame.weight, conductivity = flame.conductivity;
  const int columns = state.extent_int(1), species = columns - 1;
  Kokkos::parallel_for(
      "flux", Kokkos::RangePolicy<>(flame.space, 1, count), KOKKOS_LAMBDA(int face) {
        const int left = face - 1, right = face;
        const double distance = cell_mass * (1 / density(left) + 1 / density(right)) / 2;
        // j = -rho D (W_k / W) dX/dx, where X = Y W / W_k.
        double net = 0;
        for (int k = 0; k < species; ++k) {
          const double factor = (density(left) * diffusivities(left, k) / weight(left) +
                                 density(right) * diffusivities(right, k) / weight(right)) /
                                2;
          flux(face, k) =
              factor * (state(left, k) * weight(left) - state(right, k) * weight(right)) / distance;
          net += flux(face, k);
        }
        // A correction makes the species' fluxes add up to zero. Each carries its enthalpy.
        const double lambda = (conductivity(left) + conductivity(right)) / 2;
        double heat = lambda * (temperature(left) - temperature(right)) / distance;
        for (int k = 0; k < species; ++k) {
          flux(face, k) -= net * (state(left, k) + state(right, k)) / 2;
          heat += flux(face, k) * (enthalpies(left, k) + enthalpies(right, k)) / 2;
        }
        flux(face, species) = heat;
      });
  Kokkos::parallel_for(
      "diffuse", Kokkos::RangePolicy<>(flame.space, 0, count), KOKKOS_LAMBDA(int cell) {
        for (int k = 0; k < columns; ++k)
          state(cell, k) += dt * (flux(cell, k) - flux(cell + 1, k)) / cell_mass;
      });
}

void burn(const Flame& flame, const chemlanes::Solver& solver, int steps) {
  const chemlanes::Cells cells = describe(flame, solver.mechanism().species_count());
  for (int step = 0; step < steps; ++step) {
    update_properties(flame, solver, cells);
    diffuse(flame);
    const chemlanes::Report report = solver.advance(flame.space, cells, dt);
    if (report.failed > 0) Kokkos::abort("the chemistry failed");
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
  const bool on_gpu = argc == 3 && std::string(argv[2]) == "gpu";
  if (argc != 2 && !on_gpu) {
    std::fprintf(stderr, "Usage: %s PATH/h2o2.yaml [gpu]\n", argv[0]);
    return 2;
  }
  chemlanes::Options options;
  if (on_gpu) options.device = chemlanes::DeviceKind::gpu;
  const chemlanes::Solver solver(chemlanes::read_mechanism(argv[1]), options);
  const int species = solver.mechanism().species_count();
  const Flame flame(species);
  light(flame, solver);
  double fresh_density = 0;
  Kokkos::deep_copy(fresh_density, Kokkos::subview(flame.density, count - 1));
  const double enthalpy = total(flame, species);

  burn(flame, solver, 2800);  // Until the flame has forgotten how it was lit.
  const double burnt = burnt_mass(flame);
  burn(flame, solver, 800);
  const double speed = (burnt_mass(flame) - burnt) / (800 * dt * fresh_density);
  const double drift = total(flame, species) / enthalpy - 1;

  const double from_cantera = 2.330;  // A FreeFlame with mixture-averaged transport.
  std::printf("flame speed %.3f m/s, Cantera %.3f m/s; enthalpy drift %.1e\n", speed, from_cantera, drift);
  return std::abs(speed / from_cantera - 1) < 0.02 && std::abs(drift) < 1e-9 ? 0 : 1;
}
