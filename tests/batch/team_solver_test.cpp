#include "chemlanes/batch/experimental/team_solver.hpp"

#include <gtest/gtest.h>

#include "support/solver_fixture.hpp"

namespace chemlanes::testing {
namespace {

using Policy = Kokkos::TeamPolicy<>;
using Numbers = Kokkos::View<double*>;

template <class T>
Kokkos::View<T*> on_device(std::vector<T>& values) {
  return Kokkos::create_mirror_view_and_copy(
      Kokkos::DefaultExecutionSpace::memory_space(),
      Kokkos::View<T*, Kokkos::HostSpace>(values.data(), values.size()));
}

/// Two teams take the cells in turn, each in its own workspace.
struct UsersKernel {
  experimental::TeamSolver chemistry;
  Kokkos::View<double**, Kokkos::LayoutRight> workspace;
  Kokkos::View<int*> statuses;

  KOKKOS_INLINE_FUNCTION void operator()(const Policy::member_type& team) const {
    for (int cell = team.league_rank(); cell < statuses.extent_int(0); cell += team.league_size()) {
      const int status = chemistry.advance(team, cell, &workspace(team.league_rank(), 0));
      if (team.team_rank() == team.team_size() - 1) statuses(cell) = status;
    }
  }
};

TEST(TeamSolver, DoesInAUsersKernelWhatAdvanceDoes) {
  start_kokkos();
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  Batch batch;
  for (const double kelvin : {300, 1100, -1, 1500, 2000})
    batch.add(mechanism, kelvin, 1e5, {{"H2", 0.03}, {"O2", 0.22}, {"N2", 0.75}});
  Options options;
  options.lanes = Lanes::team;
  const Batch wanted = advance(mechanism, options, batch, 1e-3);

  const Solver solver(mechanism, options);
  const Numbers temperature = on_device(batch.temperature), pressure = on_device(batch.pressure);
  const Numbers fractions = on_device(batch.mass_fractions);
  Cells cells;
  cells.temperature = temperature;
  cells.pressure = pressure;
  cells.mass_fractions = {fractions.data(), {batch.size(), batch.species()}, {batch.species(), 1}};
  const experimental::TeamSolver chemistry(solver, cells, 1e-3);
  const UsersKernel kernel{chemistry,
                           decltype(UsersKernel::workspace)("workspace", 2, chemistry.workspace_size()),
                           Kokkos::View<int*>("statuses", batch.size())};
  Kokkos::parallel_for(
      Policy(2, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(experimental::TeamSolver::scratch_bytes())),
      kernel);

  const auto statuses = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), kernel.statuses);
  const auto kelvin = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), temperature);
  for (int cell = 0; cell < batch.size(); ++cell) {
    EXPECT_EQ(statuses(cell), wanted.status[cell]);
    // The user's compiler settings decide the last bits.
    EXPECT_NEAR(kelvin(cell), wanted.temperature[cell], 1e-6);
  }
  EXPECT_EQ(statuses(2), status::invalid_state);
  EXPECT_GT(kelvin(1), 2500);
}

}  // namespace
}  // namespace chemlanes::testing
