#include "chemlanes/analysis/stirred/stirred.hpp"

#include "analysis/references.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::testing {
namespace {

using namespace detail::analysis;
using ::testing::ElementsAre;

Solver on_packs(const Mechanism& mechanism, Options options = {}) {
  options.lanes = Lanes::simd;
  return Solver(mechanism, options);
}

TEST(StirredStates, AreCanteras) {
  for (const std::string name : {"h2o2", "gri30", "dodecane"}) {
    const StudyReference reference("stirred-" + name);
    for (const YAML::Node& cell : reference.cells) {
      if (cell["swing"]) continue;
      for (const Solver& solver : study_solvers(reference.mechanism, options_of(cell))) {
        SCOPED_TRACE(name + " from " + cell["temperature"].as<std::string>() + " K, " +
                     describe(solver.options()));
        const StirredStates found =
            find_stirred_states(solver, states_of(cell), {cell["residence-time"].as<double>()});
        EXPECT_THAT(found.status, ElementsAre(status::advanced));
        EXPECT_LT(worst_units(found.temperature, {cell["final-temperature"].as<double>()}), 10);
        EXPECT_LT(worst_units(found.mass_fractions, cell["final-mass-fractions"].as<Numbers>()), 10);
      }
    }
  }
}

TEST(StirredStates, BlowOutWhereCanterasDo) {
  for (const std::string name : {"h2o2", "gri30"}) {
    const StudyReference reference("stirred-" + name);
    const auto time = reference.cells[0]["blow-out-time"].as<double>();
    const StirredStates found = find_stirred_states(
        on_packs(reference.mechanism), states_of(reference.cells[0], 2), {0.998 * time, 1.002 * time});
    EXPECT_THAT(found.status, ElementsAre(stirred_status::blown_out, status::advanced)) << name;
    EXPECT_NEAR(found.temperature[0], 300, 1e-3);
    EXPECT_GT(found.temperature[1], 1000);
  }
}

TEST(StirredStates, OscillateWhereCanterasDo) {
  const StudyReference reference("stirred-h2o2");
  const YAML::Node cell = reference.cells.back();
  ASSERT_GT(cell["swing"].as<double>(), 1e-3);
  for (const StirredStart start : {StirredStart::equilibrium, StirredStart::feed}) {
    const StirredStates found =
        find_stirred_states(on_packs(reference.mechanism, options_of(cell)), states_of(cell),
                            {cell["residence-time"].as<double>()}, start);
    EXPECT_THAT(found.status, ElementsAre(stirred_status::oscillates));
    EXPECT_TRUE(std::isnan(found.temperature[0]));
  }
}

TEST(StirredStates, FromTheFeedLightOnlyIfItIgnitesByItself) {
  const StudyReference reference("stirred-h2o2");
  States feeds = states_of(reference.cells[0], 3);
  feeds.temperature = {300, 1200, -5};
  const Solver solver = on_packs(reference.mechanism);
  const StirredStates unlit = find_stirred_states(solver, feeds, Numbers(3, 1e-3), StirredStart::feed);
  const StirredStates lit = find_stirred_states(solver, feeds, Numbers(3, 1e-3));
  EXPECT_THAT(unlit.status, ElementsAre(stirred_status::blown_out, status::advanced, status::invalid_state));
  EXPECT_THAT(lit.status, ElementsAre(status::advanced, status::advanced, status::invalid_state));
  EXPECT_NEAR(unlit.temperature[1], lit.temperature[1], 0.01);
}

TEST(StirredStates, RefuseWrongArguments) {
  const StudyReference reference("stirred-h2o2");
  const States feed = states_of(reference.cells[0]);
  for (const Numbers& times : {Numbers{}, {0}, {NAN}, {1, 1}})
    EXPECT_THROW(static_cast<void>(find_stirred_states(on_packs(reference.mechanism), feed, times)),
                 InputError);
  const Solver rigid = on_packs(reference.mechanism, {Reactor::constant_volume});
  EXPECT_THROW(static_cast<void>(find_stirred_states(rigid, feed, {1})), InputError);
}

}  // namespace
}  // namespace chemlanes::testing
