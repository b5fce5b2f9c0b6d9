// The part of the PelePhysics reactor that needs no AMReX. The expected values are from Cantera 3.2.
#include <gmock/gmock.h>

#include <numeric>
#include <stdexcept>

#include "chemlanes_box_solver.hpp"

namespace chemlanes::pele {
namespace {

using testing::HasSubstr;
using Values = std::vector<double>;

// The case's order, which is not the file's.
enum { n2, o2, h2, h2o, species = 10 };
constexpr int stride = species + 1;
constexpr double dt = 1e-4, density = 2.3e-4, heating = 2e9;

CaseSpecies hydrogen_case() {
  return {{"N2", "O2", "H2", "H2O", "OH", "H", "O", "HO2", "H2O2", "AR"},
          {28.014, 31.998, 2.016, 18.015, 17.007, 1.008, 15.999, 33.006, 34.014, 39.95},
          [](double temperature) -> Values {
            if (temperature == 500)
              return {2.1137942e9,  1.9020526e9,  2.9243380e10, -1.3039123e11, 2.6650186e10,
                      2.2042944e12, 1.5845615e11, 6.0770705e9,  -3.7200180e10, 1.0502342e9};
            EXPECT_EQ(temperature, 2500);
            return {2.6524883e10, 2.4495746e10, 3.4963385e11, -7.8876164e10, 6.5188244e10,
                    2.6167181e12, 1.8457756e11, 3.7178912e10, 2.5633876e9,   1.1456320e10};
          }};
}

Settings hydrogen_settings(bool holds_enthalpy = false) {
  Settings settings;
  settings.mechanism = "mechanisms/h2o2.yaml";
  settings.holds_enthalpy = holds_enthalpy;
  settings.rtol = 1e-8;
  settings.atol = 1e-14;
  return settings;
}

/// Three equal cells of hydrogen and air, with sources, in Pele's flat arrays.
struct FlatCells {
  static constexpr int count = 3;

  explicit FlatCells(double initial_energy) : energy(count, initial_energy) {
    for (int cell = 0; cell < count; ++cell) {
      state[cell * stride + n2] = 0.745 * density;
      state[cell * stride + o2] = 0.2265 * density;
      state[cell * stride + h2] = 0.0285 * density;
      state[cell * stride + species] = 700;  // A poor guess: the energy is that of 1100 K.
      sources[cell * species + h2] = 0.01;
      sources[cell * species + n2] = -0.1;
    }
  }

  BoxArrays arrays() {
    BoxArrays box = flat_arrays(state.data(), sources.data(), energy.data(), heat.data(), count, species);
    box.status = chemlanes_per_cell_int(status, count);
    box.steps = chemlanes_per_cell_int(steps, count);
    return box;
  }
  [[nodiscard]] Values of(std::ptrdiff_t cell) const {
    return {state.begin() + cell * stride, state.begin() + (cell + 1) * stride};
  }

  Values state = Values(std::size_t{count} * stride), sources = Values(std::size_t{count} * species);
  Values energy, heat = Values(count, heating);
  int status[count] = {}, steps[count] = {-1, -1, -1};
};

/// An ignition with those sources: Cantera's rates in Pele's equations, integrated by SciPy's Radau.
struct Ignition {
  bool holds_enthalpy;
  double initial_energy, temperature, water;
};
constexpr Ignition ignitions[] = {{false, 1.7076328379e6, 2880.66126, 4.70044446e-5},
                                  {true, 2.7133300720e6, 2576.09372, 4.79988762e-5}};

std::string refusal(const CaseSpecies& in_case, const Settings& settings = hydrogen_settings()) {
  try {
    const BoxSolver solver(settings, in_case);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(PeleBoxSolver, AdvancesBothEnergyTypesWithSourcesInCgsUnits) {
  for (const Ignition& expected : ignitions) {
    const BoxSolver solver(hydrogen_settings(expected.holds_enthalpy), hydrogen_case());
    FlatCells cells(expected.initial_energy);
    EXPECT_EQ(solver.advance(cells.arrays(), dt).advanced, FlatCells::count);
    for (int cell = 0; cell < FlatCells::count; ++cell) {
      const Values state = cells.of(cell);
      EXPECT_NEAR(state[species], expected.temperature, 1e-3);
      EXPECT_NEAR(state[h2o] / expected.water, 1, 1e-6);
      EXPECT_NEAR(std::accumulate(state.begin(), state.end() - 1, 0.0), density + dt * (0.01 - 0.1), 1e-16);
      EXPECT_NEAR(cells.energy[cell], expected.initial_energy + dt * heating, 1e-6);
    }
  }
}

TEST(PeleBoxSolver, LeavesCoveredAndFailedCellsAlone) {
  const BoxSolver solver(hydrogen_settings(), hydrogen_case());
  FlatCells cells(ignitions[0].initial_energy);
  const Values before = cells.of(0);
  const int mask[] = {covered, 0, 1};
  cells.sources[2 * species + n2] = -2;  // Over dt, that is more nitrogen than the cell has.
  BoxArrays box = cells.arrays();
  box.mask = chemlanes_per_cell_int(mask, FlatCells::count);

  EXPECT_EQ(solver.advance(box, dt).failed, 1);
  for (const int cell : {0, 2}) {
    EXPECT_EQ(cells.of(cell), before);
    EXPECT_EQ(cells.energy[cell], ignitions[0].initial_energy);
  }
  EXPECT_EQ(cells.steps[0], 0);
  EXPECT_NEAR(cells.of(1)[species], ignitions[0].temperature, 1e-3);
  EXPECT_EQ(cells.status[2], CHEMLANES_STATUS_NEGATIVE_SOURCE);
}

TEST(PeleBoxSolver, WithoutSourcesRepairsASmallNegativeDensityAndRefusesALargeOne) {
  const BoxSolver solver(hydrogen_settings(), hydrogen_case());
  FlatCells cells(ignitions[0].initial_energy);
  cells.state[h2o] = -1e-4 * density;
  cells.state[stride + h2o] = -0.1 * density;
  BoxArrays box = cells.arrays();
  box.species_sources = box.energy_source = {};

  EXPECT_EQ(solver.advance(box, dt).failed, 1);
  const Values repaired = cells.of(0);
  EXPECT_GT(repaired[h2o], 0);
  EXPECT_NEAR(std::accumulate(repaired.begin(), repaired.end() - 1, 0.0), (1 - 1e-4) * density, 1e-16);
  EXPECT_NEAR(cells.energy[0], ignitions[0].initial_energy, 1e-6);
  EXPECT_THAT(cause_of_failure(cells.status[1]), HasSubstr("chemlanes.repair_limit"));
}

TEST(PeleBoxSolver, RefusesOtherSpeciesThanTheCases) {
  CaseSpecies renamed = hydrogen_case();
  renamed.names.back() = "HE";
  EXPECT_THAT(refusal(renamed), testing::AllOf(HasSubstr("h2o2.yaml"), HasSubstr("the file has no HE")));

  CaseSpecies fewer = hydrogen_case();
  fewer.names.pop_back();
  EXPECT_THAT(refusal(fewer), HasSubstr("the case has no AR"));

  CaseSpecies heavier = hydrogen_case();
  heavier.molecular_weights[h2] = 4.028;
  EXPECT_THAT(refusal(heavier), HasSubstr("H2 weighs 2.016 g/mol in the file, and 4.028 in the case"));

  CaseSpecies refitted = hydrogen_case();
  refitted.enthalpies = [](double temperature) {
    Values enthalpies = hydrogen_case().enthalpies(temperature);
    if (temperature > 1000) enthalpies[h2o] *= 1.001;
    return enthalpies;
  };
  EXPECT_THAT(refusal(refitted), HasSubstr("at 2500 K the enthalpy of H2O"));
}

TEST(PeleBoxSolver, ForgivesTheCaseOfNames) {
  CaseSpecies in_case = hydrogen_case();
  in_case.names.back() = "Ar";
  EXPECT_EQ(refusal(in_case), "accepted");
}

TEST(PeleBoxSolver, NamesAMissingFile) {
  Settings settings = hydrogen_settings();
  settings.mechanism = "nowhere/mechanism.yaml";
  EXPECT_THAT(refusal(hydrogen_case(), settings), HasSubstr("nowhere/mechanism.yaml"));
}

}  // namespace
}  // namespace chemlanes::pele
