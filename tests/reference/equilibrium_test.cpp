// Holds equilibrate() against Cantera's answers in data/, and against what must hold at any equilibrium.

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>

#include "chemlanes/batch/solver.hpp"
#include "reference/reference_file.hpp"

namespace chemlanes::testing {
namespace {

using ::testing::DoubleNear, ::testing::Each, ::testing::ElementsAre, ::testing::Pointwise;

Options holding(Reactor reactor, bool fixed_temperature = false) {
  Options options;
  options.reactor = reactor;
  options.fixed_temperature = fixed_temperature;
  return options;
}

/// Cantera's name for each pair that is held.
const std::map<std::string, Options> held{{"HP", holding(Reactor::constant_pressure)},
                                          {"UV", holding(Reactor::constant_volume)},
                                          {"TP", holding(Reactor::constant_pressure, true)},
                                          {"TV", holding(Reactor::constant_volume, true)}};

class Equilibrium : public ::testing::TestWithParam<std::string> {};

TEST_P(Equilibrium, IsCanteras) {
  const Reference reference("equilibrium-" + GetParam());
  for (const auto& [pair, settings] : held) {
    std::vector<YAML::Node> cells;
    for (const YAML::Node& cell : reference.cells) {
      if (cell["held"].as<std::string>() == pair) cells.push_back(cell);
    }
    ASSERT_FALSE(cells.empty());
    for (const Options& options : every_lanes_type(settings)) {
      const Batch result = equilibrate(reference.mechanism, options, batch_of(cells));
      for (int i = 0; i < result.size(); ++i) {
        SCOPED_TRACE(pair + ", cell " + std::to_string(i) + ", " + describe(options));
        EXPECT_EQ(result.status[i], status::advanced);
        EXPECT_NEAR(result.temperature[i], cells[i]["final-temperature"].as<double>(), 1e-4);
        EXPECT_NEAR(result.pressure[i] / cells[i]["final-pressure"].as<double>(), 1, 1e-7);
        const auto fractions = cells[i]["final-mass-fractions"].as<Numbers>();
        for (int k = 0; k < result.species(); ++k)
          EXPECT_NEAR(result.fraction(i, k), fractions.at(k), 1e-5 * fractions[k] + 1e-11) << "species " << k;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Mechanisms, Equilibrium, ::testing::Values("gri30", "ions"));

/// Cells of one to three species, of which two may be traces. So elements are absent, in fixed ratios, or
/// rare.
Batch sparse_cells(const Mechanism& mechanism, int count) {
  std::mt19937 random(1);
  const auto uniform = [&] { return std::ldexp(static_cast<double>(random()), -32); };
  const std::vector<std::string> names = mechanism.species_names();
  Batch batch;
  for (int cell = 0; cell < count; ++cell) {
    std::map<std::string, double> fractions;
    double rest = 1;
    for (int trace = 0; trace < cell % 3; ++trace) {
      const double fraction = 0.5 * std::pow(cell % 2 == 0 ? 1e-3 : 1e-40, uniform());
      fractions[names[random() % names.size()]] += fraction;
      rest -= fraction;
    }
    fractions[names[random() % names.size()]] += rest;
    const double temperature = 300 * std::pow(10, uniform());
    batch.add(mechanism, temperature, 1e3 * std::pow(1e4, uniform()), {fractions.begin(), fractions.end()});
  }
  return batch;
}

Numbers element_totals(const Mechanism& mechanism, const Batch& batch, int cell) {
  Numbers totals(mechanism.element_names().size());
  const Numbers weights = mechanism.molecular_weights();
  for (int k = 0; k < batch.species(); ++k) {
    const Numbers atoms = mechanism.composition(k);
    for (std::size_t e = 0; e < totals.size(); ++e)
      totals[e] += atoms[e] * batch.fraction(cell, k) / weights[k];
  }
  return totals;
}

TEST(AnyEquilibrium, KeepsEachElementAndHasTheSameBitsOnSerialAndSimdLanes) {
  for (const char* path : {"mechanisms/gri30.yaml", "tests/hard-cells/four-step.yaml"}) {
    const Mechanism mechanism = read_mechanism(path);
    const Batch before = sparse_cells(mechanism, 120);
    for (const char* pair : {"TP", "TV"}) {
      Options options = held.at(pair);
      const Batch after = equilibrate(mechanism, options, before);
      ASSERT_THAT(after.status, Each(status::advanced)) << path << ", " << pair;
      for (int cell = 0; cell < before.size(); ++cell) {
        const Numbers wanted = element_totals(mechanism, before, cell),
                      found = element_totals(mechanism, after, cell);
        for (std::size_t e = 0; e < wanted.size(); ++e)
          EXPECT_NEAR(found[e], wanted[e], 3e-12 * wanted[e]) << cell;
      }
      options.lanes = Lanes::serial;
      if (!Solver(mechanism, held.at(pair)).runs_on_device()) {
        EXPECT_EQ(equilibrate(mechanism, options, before).mass_fractions, after.mass_fractions);
      }
    }
  }
}

TEST(AnyEquilibrium, IsWhereEachReactorEnds) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  Batch fresh;
  fresh.add(mechanism, 1200, 1e5, {{"H2", 0.03}, {"O2", 0.22}, {"N2", 0.75}});
  for (const Reactor reactor :
       {Reactor::constant_pressure, Reactor::constant_volume, Reactor::constant_density_enthalpy}) {
    const Batch burnt = advance(mechanism, holding(reactor), fresh, 1);
    const Batch found = equilibrate(mechanism, holding(reactor), fresh);
    EXPECT_NEAR(found.temperature[0], burnt.temperature[0], 1e-3);
    EXPECT_NEAR(found.pressure[0] / burnt.pressure[0], 1, 1e-6);
    EXPECT_THAT(found.mass_fractions, Pointwise(DoubleNear(1e-7), burnt.mass_fractions));
  }
}

TEST(AnyEquilibrium, ACellThatIsSkippedOrFailsKeepsItsState) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  Batch before;
  for (const double kelvin : {1200.0, 1200.0, -1.0})
    before.add(mechanism, kelvin, 1e5, {{"H2", 0.1}, {"O2", 0.9}});
  before.add(mechanism, 2e4, 1e5, {{"O2", 1}});  // Its fit has turned over.
  before.mask = {1, 0, 1, 1};
  Options settings;
  settings.max_steps = 3;
  for (const Options& options : every_lanes_type(settings)) {
    const Batch after = equilibrate(mechanism, options, before);
    EXPECT_THAT(after.status, ElementsAre(status::too_many_steps, status::skipped, status::invalid_state,
                                          status::unusable_fits));
    EXPECT_THAT(after.steps, ElementsAre(3, 0, 0, 0));
    EXPECT_EQ(after.report.failed, 3);
    EXPECT_EQ(after.temperature, before.temperature);
    EXPECT_EQ(after.mass_fractions, before.mass_fractions);
  }
}

}  // namespace
}  // namespace chemlanes::testing
