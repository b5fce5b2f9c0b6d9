#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "analysis/references.hpp"
#include "chemlanes/analysis/ignition/ignition.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::testing {
namespace {

using namespace detail::analysis;
using Kind = Criterion::Kind;

Criterion criterion_of(const Mechanism& mechanism, const std::string& text) {
  const std::map<std::string, Kind> kinds{
      {"dTdt", Kind::temperature_slope}, {"dpdt", Kind::pressure_slope}, {"max", Kind::species_peak},
      {"slope", Kind::species_slope},    {"onset", Kind::species_onset}, {"rise", Kind::temperature_gain}};
  const std::size_t colon = text.find(':');
  Criterion criterion{kinds.at(text.substr(0, colon))};
  if (criterion.kind == Kind::temperature_gain) {
    criterion.gain = std::stod(text.substr(colon + 1));
  } else if (colon != std::string::npos) {
    criterion.species = mechanism.species_index(text.substr(colon + 1));
  }
  return criterion;
}

TEST(Delays, AreCanterasByEveryCriterion) {
  for (const std::string name : {"h2o2", "gri30", "dodecane"}) {
    const StudyReference reference("shots-" + name);
    for (const YAML::Node& shot : reference.cells) {
      const auto criteria = shot["criteria"].as<std::vector<std::string>>();
      for (const Solver& solver : study_solvers(reference.mechanism, options_of(shot))) {
        for (std::size_t i = 0; i < criteria.size(); ++i) {
          const IgnitionSearch search{criterion_of(reference.mechanism, criteria[i]), 10,
                                      compression_of(shot)};
          const Ignition found = find_ignitions(solver, states_of(shot), search).at(0);
          EXPECT_NEAR(found.delay.value_or(0) / shot["delays"][i].as<double>(), 1, 1e-4)
              << name << " at " << shot["temperature"] << " K by " << criteria[i] << ", status "
              << found.status << ", " << describe(solver.options());
        }
      }
    }
  }
}

TEST(Delays, AreNotMisledByTheTinyStepsOfAnOrderUnderOne) {
  const StudyReference reference("shots-four-step");
  for (const double rtol : {1e-4, 1e-6, 1e-9}) {
    for (const YAML::Node& shot : reference.cells) {
      Options options = options_of(shot);
      options.lanes = Lanes::serial;
      options.rtol = rtol;
      options.atol = 1e-6 * rtol;
      const Ignition found = find_ignitions(Solver(reference.mechanism, options), states_of(shot), {}).at(0);
      EXPECT_NEAR(found.delay.value_or(0) / shot["delays"][0].as<double>(), 1, 1e-3) << rtol;
    }
  }
}

class HydrogenDelays : public ::testing::Test {
 protected:
  const StudyReference reference{"shots-h2o2"};
  const YAML::Node plain = reference.cells[0], dilute = reference.cells[1];
  const YAML::Node compressed = reference.cells[2], drifting = reference.cells[3];
  const Solver solver{reference.mechanism, on_host(Lanes::simd)};

  static Options on_host(Lanes lanes) {
    Options options;
    options.reactor = Reactor::constant_volume;
    options.lanes = lanes;
    return options;
  }

  [[nodiscard]] IgnitionSearch by(const std::string& criterion, const Compression& compression = {}) const {
    return {criterion_of(reference.mechanism, criterion), 10, compression};
  }

  [[nodiscard]] Ignition find(const States& states, const IgnitionSearch& search) const {
    return find_ignitions(solver, states, search).at(0);
  }
};

TEST_F(HydrogenDelays, HaveCanterasSensitivitiesUnderADrift) {
  const States states = states_of(drifting);
  const IgnitionSearch search = by("onset:OH", compression_of(drifting));
  const Numbers expected = drifting["sensitivities"].as<Numbers>();
  for (const Solver& each : study_solvers(reference.mechanism, options_of(drifting))) {
    const Numbers found =
        find_sensitivities(each, states, search, find_ignitions(each, states, search)).values;
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i)
      EXPECT_NEAR(found[i], expected[i], 2e-4 + 0.01 * std::abs(expected[i])) << i;
  }
}

TEST_F(HydrogenDelays, AreNotTheEndOfAStrokeDuringWhichAMixtureHasReacted) {
  States states = states_of(dilute);
  states.temperature = {1847};
  states.pressure = {39700};
  const auto fraction = [&](const char* name) -> double& {
    return states.mass_fractions[reference.mechanism.species_index(name)];
  };
  std::fill(states.mass_fractions.begin(), states.mass_fractions.end(), 0);
  fraction("H2") = 0.00087;
  fraction("O2") = 0.00384;
  fraction("N2") = 0.99529;
  const Compression stroke{{-1e-3, 0, 0.01, 0.1}, {1.5, 1, 1.03, 1.2}};
  EXPECT_LT(find(states, by("slope:OH", stroke)).delay.value_or(0), -5e-4);
  for (const char* criterion : {"dTdt", "dpdt"})
    EXPECT_FALSE(find(states, by(criterion, stroke)).delay) << criterion;
}

TEST_F(HydrogenDelays, ScaleWithEachCellsRates) {
  constexpr int count = 21;
  States states = states_of(plain, count);
  for (int i = 0; i < count; ++i)
    states.rate_multipliers.insert(states.rate_multipliers.end(), reference.mechanism.reaction_count(),
                                   1 << i);
  for (const std::string criterion : {"dTdt", "max:OH", "onset:OH", "rise:400"}) {
    const std::vector<Ignition> found = find_ignitions(solver, states, by(criterion));
    for (int i = 1; i < count; ++i)
      EXPECT_NEAR(found[i].delay.value_or(0) * (1 << i) / found[0].delay.value_or(0), 1, 2e-5)
          << criterion << i;
  }
  const auto slow = states.slice(2, 3);
  const Numbers values = find_sensitivities(solver, slow, by("dTdt"), {find(slow, by("dTdt"))}).values;
  EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0), -1, 1e-3);
}

TEST_F(HydrogenDelays, DoNotDependOnTheOtherCellsOrThePack) {
  States states = states_of(drifting, 19);
  for (int i = 0; i < 19; ++i) states.temperature[i] = i == 5 ? -1 : 300 + 70 * i;
  const Solver serial(reference.mechanism, on_host(Lanes::serial));
  for (const IgnitionSearch& search : {by("slope:OH"), by("rise:50"), by("dpdt", compression_of(drifting)),
                                       by("dTdt", compression_of(compressed))}) {
    const std::vector<Ignition> together = find_ignitions(solver, states, search);
    EXPECT_EQ(together[5].status, status::invalid_state);
    for (int i = 0; i < 19; ++i) {
      const Ignition alone = find_ignitions(serial, states.slice(i, i + 1), search).at(0);
      EXPECT_EQ(alone.delay, together[i].delay) << i;
      EXPECT_EQ(alone.steps, together[i].steps) << i;
      EXPECT_EQ(alone.status, i == 5 ? status::invalid_state : status::advanced) << i;
    }
  }
}

TEST_F(HydrogenDelays, AreEmptyWhereNothingIgnites) {
  States cold = states_of(plain), inert = states_of(plain);
  cold.temperature = {500};
  inert.mass_fractions[reference.mechanism.species_index("N2")] += std::exchange(inert.mass_fractions[0], 0);
  inert.temperature = {400};
  const auto expect_none = [&](const States& states, const IgnitionSearch& search, bool lacks_peak = false) {
    const Ignition found = find(states, search);
    EXPECT_EQ(found.delay, std::nullopt) << static_cast<int>(search.criterion.kind);
    EXPECT_EQ(found.status, status::advanced);
    EXPECT_EQ(found.lacks_peak, lacks_peak) << static_cast<int>(search.criterion.kind);
  };
  for (const std::string criterion : {"dTdt", "dpdt", "max:OH", "slope:OH", "onset:HO2"}) {
    expect_none(cold, by(criterion));
    // A compression's own heating is no ignition.
    expect_none(inert, by(criterion, compression_of(compressed)));
  }
  expect_none(inert, by("dpdt", {{}, {}, 2}));
  // With no peak at its ignition, the burnt gas is not compressed until it has one.
  States hot = states_of(plain);
  hot.temperature = {1500};
  expect_none(hot, by("max:N2", {{}, {}, 20}), true);
  expect_none(states_of(dilute), by("dTdt", {{}, {}, 20}));
  expect_none(cold, by("rise:1"));
  expect_none(states_of(dilute), by("dTdt"));
  expect_none(states_of(plain), by("max:N2"), true);
  expect_none(states_of(plain), by("max:O2"), true);
  expect_none(states_of(dilute), by("slope:H2"), true);
  // The burnt gas regains a little of its fuel.
  expect_none(hot, by("onset:H2"), true);
}

TEST_F(HydrogenDelays, AreOnTheClockOfTheVolumeHistory) {
  Compression from_the_top = compression_of(compressed);
  for (double& time : from_the_top.times) time -= 0.03;
  const double expected = compressed["delays"][0].as<double>() - 0.03;
  EXPECT_NEAR(find(states_of(compressed), by("dTdt", from_the_top)).delay.value_or(0), expected, 3e-6);
}

TEST_F(HydrogenDelays, RefuseWrongArguments) {
  const auto refusal = [&](const States& states, const IgnitionSearch& search) -> std::string {
    try {
      static_cast<void>(find(states, search));
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  using ::testing::HasSubstr;
  States states = states_of(plain);
  EXPECT_THAT(refusal(states, by("dTdt", {{0, 1, 1}, {3, 2, 1}})), HasSubstr("must rise, but number 3"));
  EXPECT_THAT(refusal(states, by("dTdt", {{0, 1}, {3, 0}})), HasSubstr("volume number 2"));
  EXPECT_THAT(refusal(states, by("dTdt", {{0, 1}, {3, 1}, 20})), HasSubstr("not both"));
  EXPECT_THAT(refusal(states, by("dTdt", {{}, {}, -1})), HasSubstr("pressure rise"));
  EXPECT_THAT(refusal(states, by("rise:0")), HasSubstr("above 0"));
  EXPECT_THAT(refusal(states, {{Kind::species_peak, 99}}), HasSubstr("species"));
  states.rate_multipliers = {1};
  EXPECT_THAT(refusal(states, by("dTdt")), HasSubstr("rate_multipliers"));
}

}  // namespace
}  // namespace chemlanes::testing
