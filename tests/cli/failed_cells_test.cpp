#include "chemlanes/runs/failed_cells.hpp"

#include <Kokkos_Core.hpp>

#include "chemlanes/error.hpp"
#include "cli/program.hpp"

namespace chemlanes::test {
namespace {

using testing::ElementsAre, testing::HasSubstr;

/// Two by two cells, with one array for each species, in an order of their own and with a passive scalar.
class FailedCells : public Program {
 protected:
  FailedCells() {
    options.lanes = Lanes::simd;
    options.species = {"O2", "", "H2", "N2", "H", "O", "OH", "HO2", "H2O"};
    for (int cell = 0; cell < 4; ++cell) {
      composition[0][cell] = 0.226;
      composition[1][cell] = 7;
      composition[2][cell] = 0.028;
      composition[3][cell] = 0.746;
    }
    for (auto& column : composition) pointers.push_back(column);
    cells.temperature = {temperature, axes};
    cells.pressure = PerCell<double>(bar, axes).scaled(1e5);
    cells.mass_fractions = {pointers.data(), axes, 9};
    cells.status = {statuses, axes};
    cells.steps = {steps, axes};
  }

  /// Advances and saves the cells, and returns the replay of the only one that must have failed.
  YAML::Node expect_to_fail_again(int cell, int status, double dt) {
    const Solver solver(mechanism, options);
    EXPECT_EQ(solver.advance(cells, dt).failed, 1);
    EXPECT_EQ(statuses[cell], status);
    EXPECT_EQ(save_failed_cells(folder.path("failed.h5"), solver, cells, dt), 1);
    const YAML::Node replayed = succeed("replay hydrogen.yaml failed.h5 --cell 0 --json").json();
    EXPECT_EQ(replayed["original_cell"].as<int>(), cell);
    EXPECT_EQ(replayed["status"].as<int>(), status);
    EXPECT_EQ(replayed["steps"].as<int>(), steps[cell]);
    return replayed;
  }

  const Mechanism mechanism = read_mechanism("tests/hard-cells/hydrogen.yaml");
  const Axes axes{{2, 1}, {2, 2}};
  Options options;
  Cells cells;
  double temperature[4] = {300, 300, 1200, 300}, bar[4] = {1, 1, 2, 1}, composition[9][4] = {};
  std::vector<double*> pointers;
  int statuses[4] = {}, steps[4] = {};
};

TEST_F(FailedCells, AreAFieldInTheMechanismsOrderAndInSi) {
  options.max_steps = 9;
  expect_to_fail_again(2, status::too_many_steps, 1e-3);
  EXPECT_THAT(open("failed.h5").numbers("pressure"), ElementsAre(2e5));
  EXPECT_THAT(open("failed.h5").numbers("mass_fractions"), ElementsAre(0.028, 0.226, 0.746, 0, 0, 0, 0, 0));
  succeed("run hydrogen.yaml failed.h5 -o out.h5");
}

TEST_F(FailedCells, KeepAllThatDecidesTheirSteps) {
  options.reactor = Reactor::constant_volume;
  options.rtol = 1e-7;
  options.species_atol = {1e-9, 0, 1e-8, 1e-9, 1e-12, 1e-13, 1e-11, 1e-14, 1e-9};
  options.rate_multipliers.assign(mechanism.reaction_count(), 3);
  Numbers multipliers(mechanism.reaction_count(), 0.5);
  cells.rate_multipliers = {multipliers.data(), {{2, 0}, {2, 0}}, {mechanism.reaction_count(), 1}};
  double sources[4][9] = {}, heating[4] = {0, 0, 1e8, 0}, first_step[4] = {0, 0, 1e-10, 0};
  sources[2][0] = -200;
  cells.species_sources = {&sources[0][0], {{2, 9}, {2, 18}}, {9, 1}};
  cells.energy_source = {heating, axes};
  cells.sources_per_volume = true;
  cells.step_size = {first_step, axes};
  EXPECT_EQ(expect_to_fail_again(2, status::negative_source, 1e-3)["trace"][0]["size"].as<double>(), 1e-10);
  EXPECT_EQ(open("failed.h5").text_attribute("species_sources", "units"), "kg/s/m^3");
  expect_refusal("replay h2o2 failed.h5 --cell 0", "give the mechanism that the file was made with");
}

TEST_F(FailedCells, NameTheSpeciesThatLimitsThem) {
  options.fixed_temperature = true;
  options.rtol = 1e-13;
  options.species_atol = {0.5, 0, 0.5, 0.5, 0.5, 1e-30, 0.5, 0.5, 0.5};
  options.max_steps = 12;
  const double dt[4] = {0, 0, 1e-7, 0};
  cells.dt = {dt, axes};
  const YAML::Node replayed = expect_to_fail_again(2, status::too_many_steps, 0);
  EXPECT_EQ(replayed["limiting_species"].as<std::string>(), "O");
  EXPECT_EQ(replayed["trace"][11]["temperature"].as<double>(), 1200);
}

TEST_F(FailedCells, KeepPartialDensitiesAndAnEnergy) {
  double energy[4] = {0, -1e9, 0, 0};
  cells.partial_densities = cells.mass_fractions;
  cells.mass_fractions = {};
  cells.internal_energy = {energy, axes};
  expect_to_fail_again(1, status::unusable_fits, 1e-9);
  EXPECT_THAT(open("failed.h5").numbers("density"), ElementsAre(testing::DoubleEq(1)));
  EXPECT_EQ(open("failed.h5").text_attribute("internal_energy", "units"), "J/m^3");
}

TEST_F(FailedCells, LeaveNoFileIfThereAreNone) {
  const Solver solver(mechanism, options);
  EXPECT_EQ(solver.advance(cells, 1e-6).failed, 0);
  EXPECT_EQ(save_failed_cells(folder.path("failed.h5"), solver, cells, 1e-6), 0);
  EXPECT_THAT(names_in(folder.path()), ElementsAre("hydrogen.yaml"));
  cells.status = {};
  EXPECT_THROW(save_failed_cells(folder.path("failed.h5"), solver, cells, 1e-6), InputError);
}

TEST_F(FailedCells, ComeFromTheMemoryOfTeamLanes) {
  const Kokkos::ScopeGuard kokkos;
  const Kokkos::View<double*> kelvin("T", 5), pascal("p", 5);
  const Kokkos::View<double**> fractions("Y", 5, 8);
  const Kokkos::View<int*> outcomes("status", 5);
  Kokkos::deep_copy(kelvin, 300);
  Kokkos::deep_copy(pascal, 1e5);
  Kokkos::deep_copy(fractions, 0.125);
  for (const int cell : {1, 3, 4}) Kokkos::deep_copy(Kokkos::subview(kelvin, cell), -cell);
  Cells views;
  views.temperature = kelvin;
  views.pressure = pascal;
  views.mass_fractions = fractions;
  views.status = outcomes;
  Options on_teams;
  on_teams.lanes = Lanes::team;
  const Solver solver(mechanism, on_teams);
  EXPECT_EQ(solver.advance(views, 1e-12).failed, 3);
  EXPECT_EQ(save_failed_cells(folder.path("failed.h5"), solver, views, 1e-12, 2), 2);
  EXPECT_THAT(open("failed.h5").numbers("cell"), ElementsAre(1, 3));
  EXPECT_THAT(open("failed.h5").numbers("mass_fractions"), testing::Each(0.125));
  EXPECT_THAT(run("replay hydrogen.yaml failed.h5 --cell 1").out, HasSubstr("the temperature is -3"));
}

}  // namespace
}  // namespace chemlanes::test
