// Advances each cell inside the caller's own Kokkos kernel, with the caller's team. This is experimental.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdio>

#include "chemlanes/batch/experimental/team_solver.hpp"

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  if (argc != 2) {
    std::fprintf(stderr, "Usage: %s PATH/h2o2.yaml\n", argv[0]);
    return 2;
  }
  const chemlanes::Mechanism mechanism = chemlanes::read_mechanism(argv[1]);
  chemlanes::Options options;
  options.lanes = chemlanes::Lanes::team;
  const chemlanes::Solver solver(mechanism, options);

  const int count = 4, teams = 2;
  const double dt = 1e-4;
  const Kokkos::View<double*> temperature("temperature", count), pressure("pressure", count);
  const Kokkos::View<double**> mass_fractions("mass fractions", count, mechanism.species_count());
  const Kokkos::View<int*> status("status", count);
  for (int cell = 0; cell < count; ++cell)
    Kokkos::deep_copy(Kokkos::subview(temperature, cell), 1000 + 100 * cell);
  Kokkos::deep_copy(pressure, 101325);
  for (const auto& [name, fraction] : {std::pair("H2", 0.0285), {"O2", 0.2265}, {"N2", 0.745}})
    Kokkos::deep_copy(Kokkos::subview(mass_fractions, Kokkos::ALL, mechanism.species_index(name)), fraction);
  chemlanes::Cells cells;
  cells.temperature = temperature;
  cells.pressure = pressure;
  cells.mass_fractions = mass_fractions;
  cells.status = status;

  using Policy = Kokkos::TeamPolicy<>;
  const chemlanes::experimental::TeamSolver chemistry(solver, cells, dt);
  const Kokkos::View<double**, Kokkos::LayoutRight> workspace("workspace", teams, chemistry.workspace_size());
  Policy policy(teams, Kokkos::AUTO);
  policy.set_scratch_size(0, Kokkos::PerTeam(chemistry.scratch_bytes()));
  Kokkos::parallel_for(
      "flow and chemistry", policy, KOKKOS_LAMBDA(const Policy::member_type& team) {
        for (int cell = team.league_rank(); cell < count; cell += teams) {
          // The team's own work on the cell goes before and after this.
          chemistry.advance(team, cell, &workspace(team.league_rank(), 0));
        }
      });

  const auto found = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), temperature);
  const auto outcome = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), status);
  const double from_cantera[count] = {1000.001, 1941.292, 2419.523, 2546.099};
  bool agrees = true;
  for (int cell = 0; cell < count; ++cell) {
    std::printf("%.3f K, Cantera %.3f K\n", found(cell), from_cantera[cell]);
    agrees = agrees && outcome(cell) >= 0 && std::abs(found(cell) - from_cantera[cell]) < 0.05;
  }
  return agrees ? 0 : 1;
}
