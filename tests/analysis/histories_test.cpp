#include "chemlanes/analysis/histories/histories.hpp"

#include "analysis/references.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::testing {
namespace {

using namespace detail::analysis;

TEST(Histories, AreCanteras) {
  for (const std::string name : {"h2o2", "gri30"}) {
    const StudyReference reference("histories-" + name);
    for (const YAML::Node& cell : reference.cells) {
      for (const Solver& solver : study_solvers(reference.mechanism, options_of(cell))) {
        SCOPED_TRACE(name + " from " + cell["temperature"].as<std::string>() + " K, " +
                     describe(solver.options()));
        const Histories found =
            histories_at(solver, states_of(cell), cell["times"].as<Numbers>(), compression_of(cell));
        EXPECT_LT(worst_units(found.temperature, cell["final-temperatures"].as<Numbers>()), 10);
        EXPECT_LT(worst_units(found.pressure, cell["final-pressures"].as<Numbers>()), 10);
        EXPECT_LT(worst_units(found.mass_fractions, cell["final-mass-fractions"].as<Numbers>()), 10);
      }
    }
  }
}

class HydrogenHistories : public ::testing::Test {
 protected:
  const StudyReference reference{"histories-h2o2"};
  const YAML::Node fresh = reference.cells[0];

  [[nodiscard]] Solver solver(Options options = {}) const {
    options.lanes = Lanes::simd;
    return Solver(reference.mechanism, options);
  }
};

TEST_F(HydrogenHistories, TakeAStepForEachTimeAndNoFreshStart) {
  Numbers times;
  for (int i = 1; i <= 1000; ++i) times.push_back(1e-6 * i);
  const Histories many = histories_at(solver(), states_of(fresh), times);
  const Histories one = histories_at(solver(), states_of(fresh), {times.back()});
  EXPECT_LT(many.steps[0], 1000 + one.steps[0]);
  EXPECT_NEAR(many.temperature.back(), fresh["final-temperatures"][4].as<double>(), 0.01);
}

TEST_F(HydrogenHistories, FollowTheIsentropeOfAMonatomicGas) {
  States argon{{300}, {1e5}, {}, Numbers(reference.mechanism.species_count()), {}};
  argon.mass_fractions[reference.mechanism.species_index("AR")] = 1;
  const Solver rigid = solver({Reactor::constant_volume});
  const Histories pumped = histories_at(rigid, argon, {0.5, 2, 3, 9}, {{1, 2, 3}, {27, 1, 216}});
  EXPECT_LT(worst_units(pumped.temperature, {300, 2700, 75, 75}), 10);
  const Histories drifted = histories_at(rigid, argon, {0, 0.013, 1.55}, {{}, {}, 20});
  EXPECT_LT(worst_units(drifted.pressure, {1e5, 1.26e5, 32e5}), 10);
  EXPECT_NEAR(drifted.temperature[2], 1200, 0.012);
}

TEST_F(HydrogenHistories, StartFromTheInputAndEndWhereACellFails) {
  States states = states_of(fresh, 4);
  states.temperature = {1100, NAN, 300, 600};
  Options options;
  options.max_steps = 60;
  options.min_temperature = 400;
  const Histories found = histories_at(solver(options), states, {0, 1e-7, 1});
  EXPECT_THAT(found.status,
              ::testing::ElementsAre(status::too_many_steps, status::invalid_state, status::skipped, 0));
  EXPECT_EQ(found.temperature[0], 1100);
  for (int i = 0; i < 12; ++i)
    EXPECT_EQ(std::isnan(found.temperature[i]), i % 4 == 1 || i % 4 == 2 || i == 8) << i;
}

TEST_F(HydrogenHistories, ByStepHaveRoomForAnyNumberOfSteps) {
  Options tight;
  tight.rtol = 1e-12;
  tight.atol = 1e-20;
  States states = states_of(fresh, 2);
  states.temperature[0] = 300;
  const auto found = histories_by_step(solver(tight), states, 1e-3);
  EXPECT_GT(found.at(1).size(), 512U);
  for (const std::vector<Snapshot>& history : found) {
    EXPECT_EQ(history.front().time, 0);
    EXPECT_EQ(history.back().time, 1e-3);
    for (std::size_t i = 1; i < history.size(); ++i) EXPECT_GT(history[i].time, history[i - 1].time);
  }
  EXPECT_NEAR(found[1].back().temperature, fresh["final-temperatures"][4].as<double>(), 1e-3);
}

TEST_F(HydrogenHistories, RefuseTimesThatDoNotRise) {
  for (const Numbers& times : {Numbers{}, {1, 1}, {2, 1}, {-1, 1}, {0, NAN}, {INFINITY}})
    EXPECT_THROW(static_cast<void>(histories_at(solver(), states_of(fresh), times)), InputError);
}

TEST_F(HydrogenHistories, StopWhereASpeciesCrossesALevel) {
  using detail::batch::Event;
  const int fuel = reference.mechanism.species_index("H2"), water = reference.mechanism.species_index("H2O");
  const Numbers fractions = fresh["final-mass-fractions"].as<Numbers>();
  // The levels are those of Cantera's fourth time, in the tail of the ignition.
  for (const int species : {fuel, water}) {
    detail::batch::TrajectoryPlan plan;
    plan.end = {1};
    plan.capacity = 1;
    plan.event = {Event::Kind::crossing, Event::Signal::mass_fraction, species};
    plan.levels = {fractions[3 * reference.mechanism.species_count() + species]};
    const auto found = detail::batch::follow(solver(), states_of(fresh), plan);
    EXPECT_TRUE(found.ends[0].found);
    EXPECT_EQ(found.ends[0].event.time, found.record(0, 0)[detail::batch::time_column]);
    EXPECT_NEAR(found.ends[0].event.time / fresh["times"][3].as<double>(), 1, 1e-4);
    EXPECT_NEAR(found.record(0, 0)[detail::batch::first_species_column + species] / plan.levels[0], 1, 1e-6);
  }
}

}  // namespace
}  // namespace chemlanes::testing
