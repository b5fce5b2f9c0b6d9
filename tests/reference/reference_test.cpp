// Holds the solver against Cantera's answers in data/, which tools/make_references.py writes.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "chemlanes/batch/solver.hpp"
#include "reference/reference_file.hpp"

namespace chemlanes::testing {
namespace {

using ::testing::Each;
using ::testing::Ge;

Reactor reactor_of(const YAML::Node& cell) {
  const std::map<std::string, Reactor> reactors{
      {"constant-pressure", Reactor::constant_pressure},
      {"constant-volume", Reactor::constant_volume},
      {"constant-density-enthalpy", Reactor::constant_density_enthalpy}};
  return reactors.at(cell["reactor"].as<std::string>());
}

/// The state of a batch of one cell, in place.
Cells cells_of(Batch& gas) {
  Cells cells;
  cells.temperature = {gas.temperature.data(), 1};
  cells.pressure = {gas.pressure.data(), 1};
  cells.mass_fractions = {gas.mass_fractions.data(), 1, {gas.species(), 1}};
  return cells;
}

/// The error that the solver may make: ten tolerance units.
double allowance(const Options& options, double value) {
  return 10 * (options.atol + options.rtol * std::abs(value));
}

void expect_rates(const YAML::Node& wanted, const Batch& result, int cell) {
  SCOPED_TRACE("cell " + std::to_string(cell));
  // Net rates cancel near equilibrium, so their error is held against the gross rate.
  const auto net = wanted["production-rates"].as<Numbers>();
  const auto gross = wanted["gross-production-rates"].as<Numbers>();
  for (int k = 0; k < result.species(); ++k) {
    EXPECT_NEAR(result.production_rates[cell * result.species() + k], net.at(k), 1e-10 * gross.at(k))
        << "species " << k;
  }
  EXPECT_NEAR(result.heat_release_rate[cell], wanted["heat-release-rate"].as<double>(),
              1e-10 * wanted["gross-heat-release-rate"].as<double>());
  EXPECT_NEAR(result.chemical_time[cell] / wanted["chemical-time"].as<double>(), 1, 1e-10);
}

void expect_state(const YAML::Node& wanted, const Batch& result, int cell, const Options& options) {
  SCOPED_TRACE(wanted["reactor"].as<std::string>() + ", cell " + std::to_string(cell));
  const auto temperature = wanted["final-temperature"].as<double>();
  const auto pressure = wanted["final-pressure"].as<double>();
  const auto fractions = wanted["final-mass-fractions"].as<Numbers>();
  EXPECT_NEAR(result.temperature[cell], temperature, allowance(options, temperature));
  EXPECT_NEAR(result.pressure[cell], pressure, allowance(options, pressure));
  for (int k = 0; k < result.species(); ++k) {
    EXPECT_NEAR(result.fraction(cell, k), fractions.at(k), allowance(options, fractions.at(k)))
        << "species " << k;
  }
}

/// Advances a fresh mixture to each of its times, in one call from the start.
void expect_ignition(const Mechanism& mechanism, const YAML::Node& mixture, Options options) {
  SCOPED_TRACE(::testing::Message() << describe(options) << ", rtol " << options.rtol << ", atol "
                                    << options.atol << ", from " << mixture["temperature"] << " K");
  const auto times = mixture["times"].as<Numbers>();
  const auto wanted = mixture["final-temperatures"].as<Numbers>();
  Batch batch = batch_of(std::vector(times.size(), mixture));
  batch.dt = times;
  options.reactor = reactor_of(mixture);
  const Batch result = advance(mechanism, options, batch, 0);
  EXPECT_THAT(result.status, Each(Ge(status::advanced)));
  // At a loose tolerance, ten units would not tell burnt from unburnt.
  const double rise = wanted.back() - batch.temperature[0];
  ASSERT_GT(rise, 1000);
  for (int i = 0; i < result.size(); ++i) {
    EXPECT_NEAR(result.temperature[i], wanted.at(i), std::min(allowance(options, wanted.at(i)), 0.02 * rise))
        << "after " << times[i] / mixture["delay"].as<double>() << " delays";
  }
}

Options with_tolerances(double rtol, double atol) {
  Options options;
  options.rtol = rtol;
  options.atol = atol;
  return options;
}

class AgainstCantera : public ::testing::TestWithParam<std::string> {};

TEST_P(AgainstCantera, Rates) {
  const Reference reference("rates-" + GetParam());
  for (const Options& options : every_lanes_type()) {
    SCOPED_TRACE(describe(options));
    const Batch result = rates(reference.mechanism, options, batch_of(reference.cells));
    EXPECT_THAT(result.status, Each(status::advanced));
    for (int cell = 0; cell < result.size(); ++cell) expect_rates(reference.cells[cell], result, cell);
  }
}

TEST_P(AgainstCantera, AdvancedStates) {
  const Reference reference("advanced-" + GetParam());
  std::map<Reactor, std::vector<YAML::Node>> by_reactor;
  for (const YAML::Node& cell : reference.cells) by_reactor[reactor_of(cell)].push_back(cell);
  ASSERT_EQ(by_reactor.size(), 3U);
  for (Options options : every_lanes_and_solver()) {
    SCOPED_TRACE(describe(options));
    for (const auto& [reactor, cells] : by_reactor) {
      options.reactor = reactor;
      const Batch result = advance(reference.mechanism, options, batch_of(cells), 0);
      EXPECT_THAT(result.status, Each(status::advanced));
      for (int cell = 0; cell < result.size(); ++cell) expect_state(cells[cell], result, cell, options);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Mechanisms, AgainstCantera,
                         ::testing::Values("h2o2", "gri30", "dodecane", "every-form"));

class ShortCalls : public ::testing::TestWithParam<std::string> {};

TEST_P(ShortCalls, TenThousandThroughAnIgnitionKeepTheAccuracy) {
  const Reference reference("short-calls-" + GetParam());
  Options options;
  options.lanes = Lanes::simd;
  const Solver solver(reference.mechanism, options);
  Batch gas = batch_of({reference.cells[0]});
  const Cells cells = cells_of(gas);
  int calls = 0;
  for (const YAML::Node& later : reference.cells) {
    for (; calls < later["calls"].as<int>(); ++calls) ASSERT_EQ(solver.advance(cells, gas.dt[0]).advanced, 1);
    const Batch wanted = batch_of({later});
    EXPECT_NEAR(gas.temperature[0], wanted.temperature[0], allowance(options, wanted.temperature[0]))
        << calls;
    for (int k = 0; k < gas.species(); ++k)
      EXPECT_NEAR(gas.fraction(0, k), wanted.fraction(0, k), allowance(options, wanted.fraction(0, k)))
          << calls;
  }
  EXPECT_EQ(calls, 10000);
}

INSTANTIATE_TEST_SUITE_P(Mechanisms, ShortCalls, ::testing::Values("h2o2", "gri30"));

class NanosecondCalls : public ::testing::TestWithParam<std::string> {};

TEST_P(NanosecondCalls, GiveTheDelayOfAnIgnition) {
  const Reference reference("nanosecond-calls-" + GetParam());
  Options options;
  options.lanes = Lanes::simd;
  const Solver solver(reference.mechanism, options);
  Batch gas = batch_of(reference.cells);
  const double ignited = gas.temperature[0] + 400, calls = reference.cells[0]["delay"].as<double>() / 1e-9;
  int call = 0;
  for (const Cells cells = cells_of(gas); gas.temperature[0] < ignited && call < 2 * calls; ++call)
    ASSERT_EQ(solver.advance(cells, 1e-9).advanced, 1);
  EXPECT_NEAR(call, calls, 1 + 100 * options.rtol * calls);
}

INSTANTIATE_TEST_SUITE_P(Mechanisms, NanosecondCalls, ::testing::Values("h2o2", "dodecane"));

TEST(ColdTraces, TakeOneStepAndKeepTheirSize) {
  const Reference reference("cold-traces-gri30");
  const Batch start = batch_of(reference.cells);
  for (const Options& options : every_lanes_type()) {
    const Batch result = advance(reference.mechanism, options, start, 0);
    for (int cell = 0; cell < start.size(); ++cell) {
      SCOPED_TRACE(describe(options) + ", cell " + std::to_string(cell));
      EXPECT_LE(result.steps[cell], 2);  // The step with no Jacobian may have been tried in vain.
      const auto wanted = reference.cells[cell]["final-mass-fractions"].as<Numbers>();
      double error = 0, traces = 0;
      for (int k = 0; k < start.species(); ++k) {
        EXPECT_NEAR(result.fraction(cell, k), wanted[k], allowance(options, wanted[k]));
        if (wanted[k] > 1e-6) continue;
        error += std::abs(result.fraction(cell, k) - wanted[k]);
        traces += wanted[k];
      }
      EXPECT_LT(error, 0.2 * traces);
    }
  }
}

class Ignition : public ::testing::TestWithParam<std::string> {};

TEST_P(Ignition, IsNotSteppedOver) {
  const Reference reference("ignition-" + GetParam());
  std::vector<Options> settings = every_lanes_type(with_tolerances(0.1, 1e-6));
  settings.insert(settings.end(), {Options(), with_tolerances(1e-3, 1e-8), with_tolerances(0.1, 1e-4)});
  for (const Options& options : settings) {
    for (const YAML::Node& mixture : reference.cells) expect_ignition(reference.mechanism, mixture, options);
  }
}

INSTANTIATE_TEST_SUITE_P(Fuels, Ignition, ::testing::Values("hydrogen", "syngas", "methane", "dodecane"));

// tools/support/hard_cells.py says what each kind is. In each, a weaker error test gives a wrong answer.
TEST(HardCells, EndWithinFiftyTolerancesOfCantera) {
  for (const YAML::Node& cell : YAML::LoadFile("tests/reference/data/hard-cells.yaml")["cells"]) {
    const Mechanism mechanism = read_mechanism(cell["mechanism"].as<std::string>());
    Options settings;
    settings.reactor = reactor_of(cell);
    settings.rtol = cell["rtol"].as<double>();
    settings.atol = cell["atol"].as<double>();
    settings.max_steps = 500;
    for (const Options& options : every_lanes_type(settings)) {
      SCOPED_TRACE(cell["kind"].as<std::string>() + " at " + cell["temperature"].as<std::string>() +
                   " K, dt " + cell["dt"].as<std::string>() + ", " + describe(options));
      Batch batch = batch_of({cell});
      if (const auto source = cell["energy-source"].as<double>(); source != 0) batch.energy_source = {source};
      for (int call = 0; call < cell["calls"].as<int>(); ++call) {
        batch = advance(mechanism, options, batch, 0);
        ASSERT_EQ(batch.status[0], status::advanced);
      }
      const auto temperature = cell["final-temperature"].as<double>();
      EXPECT_NEAR(batch.temperature[0], temperature, 5 * allowance(options, temperature));
      const auto fractions = cell["final-mass-fractions"].as<Numbers>();
      for (int k = 0; k < batch.species(); ++k)
        EXPECT_NEAR(batch.fraction(0, k), fractions[k], 5 * allowance(options, fractions[k]))
            << "species " << k;
    }
  }
}

}  // namespace
}  // namespace chemlanes::testing
