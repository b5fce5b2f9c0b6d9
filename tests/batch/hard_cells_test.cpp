#include <gtest/gtest.h>

#include <cmath>

#include "support/solver_fixture.hpp"

// Cells of the kinds that have broken other solvers, each after the public report that is named. The expected
// values are Cantera 3.2's, at rtol 1e-12.
namespace chemlanes::testing {
namespace {

constexpr double atm = 101325;
using Fractions = std::vector<std::pair<std::string, double>>;
const Fractions hydrogen_air{{"H2", 0.028}, {"O2", 0.226}, {"N2", 0.746}};

class HardCell : public ::testing::TestWithParam<Options> {
 protected:
  void load(const std::string& name) {
    mechanism_.assign(1, read_mechanism("tests/hard-cells/" + name + ".yaml"));
  }
  void add(double temperature, double pressure, const Fractions& fractions) {
    batch_.add(mechanism_[0], temperature, pressure, fractions);
  }
  [[nodiscard]] Batch advanced(double dt) const { return advance(mechanism_[0], options_, batch_, dt); }
  [[nodiscard]] Batch evaluated() const { return rates(mechanism_[0], options_, batch_); }
  [[nodiscard]] double fraction(const Batch& batch, int cell, const std::string& name) const {
    return batch.fraction(cell, mechanism_[0].species_index(name));
  }
  void expect_rate(const Batch& batch, int cell, const std::string& name, double expected) const {
    const double rate = batch.production_rates[cell * batch.species() + mechanism_[0].species_index(name)];
    EXPECT_NEAR(rate, expected, 1e-9 * std::abs(expected)) << name << " in cell " << cell;
  }

  Options options_ = GetParam();
  std::vector<Mechanism> mechanism_;
  Batch batch_;
};

INSTANTIATE_TEST_SUITE_P(Lanes, HardCell, ::testing::ValuesIn(every_lanes_type()));

/// To ten times the tolerance.
void expect_close(double value, double expected) { EXPECT_NEAR(value, expected, 1e-5 * expected); }

TEST_P(HardCell, NegativeFractionsAreRepaired) {  // Pele-Suite/PelePhysics#223
  load("hydrogen");
  add(1200, atm, {{"H2", 0.028}, {"O2", 0.226}, {"N2", 0.74600003}, {"H", -1e-8}, {"OH", -2e-8}});
  add(1200, atm, {{"H2", 0.028}, {"O2", 0.226}, {"N2", 0.747}, {"H", -1e-3}});
  add(1200, atm, {{"H2", 0.028}, {"O2", 0.226}, {"N2", 0.846}, {"H", -0.1}});
  const Batch result = advanced(1e-4);
  EXPECT_EQ(result.status, (std::vector{status::advanced, status::repaired, status::invalid_state}));
  expect_close(result.temperature[0], 2501.4017);
  expect_close(fraction(result, 0, "H2O"), 0.1886585);
  EXPECT_EQ(fraction(result, 2, "H"), -0.1);
}

TEST_P(HardCell, FractionalOrdersRunOut) {  // Pele-Suite/PelePhysics#433
  load("fractional-orders");
  add(1500, atm, {{"CH4", 0.04}, {"O2", 0.22}, {"N2", 0.74}});
  add(1500, atm, {{"CH4", -1e-12}, {"O2", 0.22}, {"CO", 0.01}, {"N2", 0.77}});
  const Batch now = evaluated();
  expect_rate(now, 0, "CH4", -5.2046097242e-2);
  for (const char* name : {"CH4", "O2", "CO", "CO2", "H2O"}) expect_rate(now, 1, name, 0);
  const Batch result = advanced(1e-2);
  EXPECT_EQ(result.report.failed, 0);
  EXPECT_LT(result.steps[0], 500);
  expect_close(result.temperature[0], 2893.74254);
  expect_close(fraction(result, 0, "CO2"), 0.10972761);
  expect_close(fraction(result, 0, "O2"), 0.06043882);
  for (const char* name : {"CH4", "CO"}) EXPECT_NEAR(fraction(result, 0, name), 0, 1e-10);
}

TEST_P(HardCell, AReactantOfOrderZeroRunsOut) {  // DanWBR/dwsim#982
  load("zero-order");
  add(1400, 1e5, {{"CH4", 0.034}, {"O2", 0.225}, {"N2", 0.741}});
  add(1400, 1e5, {{"O2", 0.233}, {"N2", 0.767}});
  expect_rate(evaluated(), 1, "O2", 0);
  const Batch result = advanced(1e-3);
  EXPECT_EQ(result.status, std::vector(2, status::advanced));
  EXPECT_LT(result.steps[0], 500);
  expect_close(result.temperature[0], 2617.894);  // The closed form: all the fuel has burnt.
  EXPECT_NEAR(fraction(result, 0, "CH4"), 0, 1e-10);
  EXPECT_EQ(result.temperature[1], 1400);
}

TEST_P(HardCell, AStepDoesNotTurnATraceOfFuelIntoPlenty) {
  // Stages that overshoot zero run the reaction backwards. The error estimate is then a hundredth of the fuel
  // that the step has made.
  load("quarter-order");
  for (int i = 0; i < 400; ++i)
    add(2500, atm, {{"CH4", 1e-10 + 1e-11 * i}, {"O2", 0.1}, {"CO2", 0.1}, {"H2O", 0.05}, {"N2", 0.75}});
  for (const double rtol : {1e-6, 1e-4, 1e-2}) {
    options_.rtol = rtol;
    const Batch result = advanced(1e-3);
    EXPECT_EQ(result.report.failed, 0);
    // The reaction is irreversible, and uses the fuel up in a fraction of this time.
    double most = 0;
    for (int i = 0; i < result.size(); ++i) most = std::fmax(most, fraction(result, i, "CH4"));
    EXPECT_LT(most, 10 * options_.atol) << "rtol " << rtol;
  }
}

TEST_P(HardCell, EquilibriumConstantsOverflowInTheCold) {  // pynucastro/pynucastro#1217
  load("cold-equilibrium");
  for (const double temperature : {200, 150, 50})
    add(temperature, 1000, {{"N2", 0.76}, {"O2", 0.238}, {"N", 0.001}, {"O", 0.001}});
  add(100, 1000, {{"N2", 0.76}, {"O2", 0.24}});
  const Batch now = evaluated();
  expect_rate(now, 0, "N", -4.0212432182e-4);
  expect_rate(now, 1, "O", -2.2299179752e-6);
  expect_rate(now, 2, "O", -1.8062335599e-4);
  expect_rate(now, 1, "N", -1.8185614964e-3);  // In logarithms; Cantera's cap on 1 / Kc gives 0.
  const Batch result = advanced(1e-3);
  EXPECT_EQ(result.report.failed, 0);
  EXPECT_EQ(result.temperature[3], 100);
  EXPECT_EQ(fraction(result, 3, "O2"), 0.24);
}

TEST_P(HardCell, AHeatCapacityBelowZeroFailsTheCell) {  // deepmodeling/deepflame-dev#314
  load("hydrogen");
  add(8000, atm, {{"O2", 1}});
  add(1200, atm, hydrogen_air);
  const Batch result = advanced(1e-4);
  EXPECT_EQ(result.status, (std::vector{status::unusable_fits, status::advanced}));
  EXPECT_EQ(result.temperature[0], 8000);
  expect_close(result.temperature[1], 2501.4017);
}

TEST_P(HardCell, BurningPastTheFitsFailsTheCell) {
  load("fractional-orders");
  options_.reactor = Reactor::constant_volume;
  for (const double temperature : {3800, 3900, 4000}) add(temperature, atm, {{"CH4", 0.09}, {"O2", 0.91}});
  const Batch result = advanced(1);
  EXPECT_EQ(result.status, std::vector(3, status::unusable_fits));
  EXPECT_EQ(result.mass_fractions, batch_.mass_fractions);
  EXPECT_LT(result.report.steps, 3000);
}

TEST_P(HardCell, HeatingThroughAJumpInTheFits) {  // Pele-Suite/PeleLMeX#665
  load("tmid-jump");
  add(950, atm, {{"N2", 0.99}, {"O", 0.01}});
  const Batch result = advanced(0.1);
  EXPECT_EQ(result.status[0], status::advanced);
  EXPECT_LT(result.steps[0], 150);
  // Cantera at fixed enthalpy. Our rates see the temperature of fits without the 5 K jump.
  EXPECT_NEAR(result.temperature[0], 1076.6783, 0.05);
}

TEST_P(HardCell, TheJumpsAtABreakPointDoNotTouchAHotterCell) {
  load("hydrogen");
  add(1200, atm, hydrogen_air);
  options_.rtol = 1e-10;
  options_.atol = 1e-14;
  const Batch result = advanced(1e-3);
  // Cantera at rtol 1e-14, to ten times the tolerance.
  EXPECT_NEAR(result.temperature[0] / 2757.750111706, 1, 1e-9);
  EXPECT_NEAR(fraction(result, 0, "OH") / 0.01868110085394, 1, 1e-9);
  EXPECT_NEAR(fraction(result, 0, "O") / 0.00396210471626, 1, 1e-9);
}

TEST_P(HardCell, RadicalsFormFromNothingUnderATinyAtol) {
  load("hydrogen");
  add(1200, atm, hydrogen_air);
  for (const double atol : {1e-30, 1e-100}) {
    options_.atol = atol;
    const Batch result = advanced(1e-3);
    EXPECT_EQ(result.report.failed, 0) << atol;
    EXPECT_NEAR(result.temperature[0] / 2757.750111706, 1, 10 * options_.rtol) << atol;  // As above.
  }
}

TEST_P(HardCell, ASeedOfAFewMoleculesIgnitesInALongStep) {
  load("unseeded-chain");
  add(890, 1e4, {{"H2", 0.028}, {"O2", 0.225}, {"N2", 0.747}, {"H", 1e-35}});
  expect_close(advanced(1).temperature[0], 2834.018052);  // Cantera's atol is 1e-50.
}

TEST_P(HardCell, PlogTermsWithANegativeFactor) {  // Cantera/cantera#639
  load("plog-negative-a");
  const std::vector<double> pressures{1e3, atm, 3e5, 1e8},
      constants{3050.6014549, 3050.6014549, 7094.1368918, 18275.912545};
  const std::string reactant = "H2O2";
  for (const double pressure : pressures) add(1000, pressure, {{reactant, 1}});
  add(200, 3e5, {{reactant, 1}});
  const Batch now = evaluated();
  for (int i = 0; i < 4; ++i)
    expect_rate(now, i, reactant, -constants[i] * pressures[i] / (8314.46261815324 * 1000));
  EXPECT_EQ(now.status[4], status::unusable_fits);
  EXPECT_EQ(advanced(1e-9).status, (std::vector{0, 0, 0, 0, status::unusable_fits}));
}

TEST_P(HardCell, FractionsThatDoNotSumToOne) {  // deepmodeling/deepflame-dev#564
  load("hydrogen");
  add(1200, atm, {{"H2", 1.02 * 0.028}, {"O2", 1.02 * 0.226}, {"N2", 1.02 * 0.746}});
  add(1200, atm, {});
  const Batch result = advanced(1e-3);
  EXPECT_EQ(result.status, (std::vector{status::repaired, status::invalid_state}));
  expect_close(result.temperature[0], 2757.7501);
}

TEST_P(HardCell, AnIntervalOfTenBillionIgnitions) {  // geoschem/geos-chem#803
  load("hydrogen");
  batch_.dt = {1, 1e3, 1e6};
  for (int i = 0; i < 3; ++i) add(1200, atm, hydrogen_air);
  const Batch result = advanced(0);
  for (int i = 0; i < 3; ++i) {
    expect_close(result.temperature[i], 2757.750112);
    expect_close(fraction(result, i, "H2O"), 0.20535374);
    expect_close(fraction(result, i, "OH"), 0.01868110);
    EXPECT_LT(result.steps[i], 1.5 * result.steps[0]);
  }
  options_.reactor = Reactor::constant_volume;
  const Batch rigid = advanced(0);
  expect_close(rigid.temperature[1], 2942.241385);
  expect_close(rigid.pressure[1], 223325.732);
}

TEST_P(HardCell, NothingToReact) {  // Pele-Suite/PelePhysics#32
  for (const char* name : {"no-reactions", "hydrogen"}) {
    load(name);
    batch_ = {};
    add(1500, atm, {{"N2", 1}});
    const Batch result = advanced(1);
    EXPECT_EQ(result.status[0], status::advanced);
    EXPECT_LE(result.steps[0], 3);
    EXPECT_EQ(result.temperature, batch_.temperature);
    EXPECT_EQ(result.mass_fractions, batch_.mass_fractions);
    EXPECT_EQ(evaluated().chemical_time[0], std::numeric_limits<double>::max());
  }
}

TEST_P(HardCell, NamesThatYamlTakesForBooleans) {  // Niemeyer-Research-Group/pyMARS#77
  load("awkward-names");
  add(2000, atm,
      {{"N", 0.001},
       {"NO", 0.01},
       {"N2", 0.968},
       {"ON", 0.01},
       {"N2(A,v=1)", 0.01},
       {"NO+", 0.00099999},
       {"E", 1e-8}});
  const Batch now = evaluated();
  expect_rate(now, 0, "NO", -18.983535453);
  expect_rate(now, 0, "ON", -5.688121137e-2);
  expect_rate(now, 0, "N2(A,v=1)", -0.38584410407);
  expect_rate(now, 0, "E", -17.697400427);
  EXPECT_EQ(advanced(1e-3).status[0], status::advanced);
}

}  // namespace
}  // namespace chemlanes::testing
