// Expected states and rates are Cantera 3.2's, integrated at rtol 1e-12.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cmath>

#include "chemlanes/mechanism/mechanism.hpp"
#include "cli/program.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::DoubleNear, testing::Each, testing::ElementsAre, testing::Gt,
    testing::HasSubstr, testing::Pointwise;
using RunCommand = Program;
using RatesCommand = Program;
using EquilibrateCommand = Program;

const std::string advance = "run hydrogen.yaml in.h5 -o out.h5 ";
const std::string tightly = " --rtol 1e-9 --atol 1e-14";
const auto after_100us = DoubleNear(2501.4017, 1e-3), at_equilibrium = DoubleNear(2757.750112, 1e-3);
constexpr double fresh_density = 0.2134343001;

TEST_F(RunCommand, WritesEveryDatasetAndAttribute) {
  fresh_cells({2, 1});
  const YAML::Node summary = succeed(advance + "--dt 100us --threads 1 --json" + tightly).json();
  EXPECT_EQ(summary["advanced"].as<int>(), 2);
  const Hdf5File result = open();
  EXPECT_THAT(result.numbers("temperature"), Each(after_100us));
  EXPECT_THAT(result.numbers("pressure"), Each(101325));
  EXPECT_THAT(result.numbers("status"), Each(0));
  EXPECT_THAT(result.extents("mass_fractions"), ElementsAre(2, 1, 8));
  EXPECT_THAT(result.names("species"), ElementsAre("H2", "O2", "N2", "H", "O", "OH", "HO2", "H2O"));
  EXPECT_EQ(summary["steps"].as<double>(), 2 * result.numbers("steps")[0]);
  for (const auto& [name, units] : std::map<std::string, std::string>{{"temperature", "K"},
                                                                      {"pressure", "Pa"},
                                                                      {"density", "kg/m^3"},
                                                                      {"steps", "1"},
                                                                      {"step_size", "s"},
                                                                      {"heat_release_rate", "W/m^3"}}) {
    EXPECT_THAT(result.extents(name), ElementsAre(2, 1)) << name;
    EXPECT_THAT(result.numbers(name), Each(Gt(0))) << name;
    EXPECT_EQ(result.text_attribute(name, "units"), units);
  }
  for (const auto& [name, value] : std::map<std::string, double>{{"format_version", 1},
                                                                 {"ranks", 1},
                                                                 {"dt", 1e-4},
                                                                 {"rtol", 1e-9},
                                                                 {"atol", 1e-14},
                                                                 {"max_steps", 1e5},
                                                                 {"threads", 1}}) {
    EXPECT_EQ(result.number_attribute(name), value) << name;
  }
  for (const char* name : {"setup_seconds", "solve_seconds", "transfer_seconds"}) {
    EXPECT_EQ(result.number_attribute(name), summary[name].as<double>()) << name;
  }
  for (const char* name : {"mechanism", "mechanism_hash", "phase", "reactor", "lanes", "linear_solver"}) {
    EXPECT_EQ(result.text_attribute("/", name), summary[name].as<std::string>()) << name;
  }
}

TEST_F(RunCommand, FeedsOnItsOwnResultInPlace) {
  fresh_cells({});
  for (int half = 0; half < 2; ++half) succeed("run hydrogen.yaml in.h5 -o in.h5 --dt 50us" + tightly);
  EXPECT_THAT(open("in.h5").numbers("temperature"), ElementsAre(after_100us));
  EXPECT_THAT(open("in.h5").extents("temperature"), ElementsAre());
  EXPECT_THAT(names_in(folder.path()), ElementsAre("hydrogen.yaml", "in.h5"));
}

TEST_F(RunCommand, KeepsTheShapeOfAnEmptyField) {
  fresh_cells({0, 2});
  succeed(advance + "--dt 1");
  EXPECT_THAT(open().extents("mass_fractions"), ElementsAre(0, 2, 8));
  EXPECT_THAT(open().extents("status"), ElementsAre(0, 2));
}

TEST_F(RunCommand, TakesWhicheverOfPressureAndDensityItHas) {
  fresh_cells({1}).remove("pressure").put("density", {}, {fresh_density});
  succeed(advance + "--dt 100us" + tightly);
  EXPECT_THAT(open().numbers("pressure"), Each(DoubleNear(101325, 1e-4)));
  EXPECT_THAT(open().numbers("temperature"), Each(after_100us));
  for (const bool with_density : {false, true}) {
    fresh_cells({1});
    if (with_density) open("in.h5").put("pressure", {}, {5e5}).put("density", {}, {fresh_density});
    succeed(advance + "--dt 1e3 --reactor constant-volume" + tightly);
    EXPECT_THAT(open().numbers("temperature"), Each(DoubleNear(2942.241385, 1e-3)));
    EXPECT_THAT(open().numbers("pressure"), Each(DoubleNear(223325.732, 0.1)));
  }
}

TEST_F(RunCommand, FollowsEachCellsTimeAndMask) {
  fresh_cells({6})
      .put("dt", {6}, {1e-4, 1, 0, -1, 1, 1})
      .put("mask", {6}, {1, 1, 1, 1, 0, 1})
      .put("temperature", {6}, {1200, 1200, 1200, 1200, 1200, 400})
      .put("step_size", {6}, {1e-9, 0, -1, 0, 0, 0});
  const Outcome outcome = run(advance + "--dt 7 --min-temperature 200C" + tightly);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("--dt is not used"), HasSubstr("cell 3, status -1")));
  EXPECT_THAT(open().numbers("temperature"), ElementsAre(after_100us, at_equilibrium, 1200, 1200, 1200, 400));
  EXPECT_THAT(open().numbers("status"), ElementsAre(0, 0, 0, -1, 2, 2));
}

TEST_F(RunCommand, RepairsAWrongSumAndNamesTheCellsThatItCannot) {
  fresh_cells({2, 2})
      .put("temperature", {2, 2}, {1200, 1200, std::nan(""), 1200})
      .put("mass_fractions", {2, 2, 3},
           {0.02856, 0.23052, 0.76092, 0, 0, 0, 0.028, 0.226, 0.746, 0.028, 0.226, 0.746});
  const Outcome outcome = run(advance + "--dt 1ms --json" + tightly);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("2 cells failed"), HasSubstr("cell 1 at (0, 1), status -1: invalid state")));
  EXPECT_EQ(outcome.json()["first_failures"][1]["cell"].as<int>(), 2);
  EXPECT_THAT(open().numbers("status"), ElementsAre(1, -1, -1, 0));
  EXPECT_THAT(open().numbers("temperature"),
              ElementsAre(at_equilibrium, 1200, testing::IsNan(), at_equilibrium));
  EXPECT_EQ(run(advance + "--dt 1ms --repair-limit 1%").code, 1);
  EXPECT_THAT(open().numbers("status"), ElementsAre(-1, -1, -1, 0));
}

TEST_F(RunCommand, MatchesSpeciesByNameAndNotByPosition) {
  fresh_cells({1})
      .put_names("species", {"H2", "O2", "H2O", "H", "O", "OH", "HO2", "N2"})
      .put("mass_fractions", {1, 8}, {0.028, 0.226, 0, 0, 0, 0, 0, 0.746});
  succeed(advance + "--dt 1e-4" + tightly);
  EXPECT_THAT(open().numbers("temperature"), Each(after_100us));
  EXPECT_NEAR(open().numbers("mass_fractions")[7], 0.18865848, 1e-7);
}

TEST_F(RunCommand, PassesOnItsOptions) {
  fresh_cells({1});
  succeed(advance + "--dt 100us --lanes serial --linear-solver dense" + tightly);
  EXPECT_EQ(open().text_attribute("/", "lanes"), "serial");
  EXPECT_EQ(open().text_attribute("/", "linear_solver"), "dense");
  EXPECT_THAT(open().numbers("temperature"), Each(after_100us));
  succeed(advance + "--dt 100us --lanes team" + tightly);
  EXPECT_GE(open().number_attribute("threads"), 1);
  EXPECT_THAT(open().numbers("temperature"), Each(after_100us));
  EXPECT_THAT(run(advance + "--dt 1 --max-steps 2").err, HasSubstr("raise --max-steps"));
}

TEST_F(RunCommand, ShowsProgressOnATerminalAndGivesTheSameBits) {
  succeed("mix hydrogen.yaml -o in.h5 --fuel H2 -T 1200:1300:300");
  succeed(advance + "--dt 1ns");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "no pseudo-terminal";
  const std::string device = ptsname(terminal);
  const int kept_open = ::open(device.c_str(), O_RDWR | O_NOCTTY);
  EXPECT_EQ(run("run hydrogen.yaml in.h5 -o pieces.h5 --dt 1ns 2>" + device).code, 0);
  std::array<char, 1024> shown{};
  EXPECT_GT(read(terminal, shown.data(), shown.size() - 1), 0);
  close(kept_open);
  close(terminal);
  EXPECT_THAT(shown.data(), HasSubstr("% of 300 cells"));
  succeed("compare out.h5 pieces.h5 --limit 0");
}

TEST_F(RunCommand, LeavesAnEarlierResultWhenTheDiskFails) {
  fresh_cells({4000});
  folder.write("out.h5", "earlier");
  for (const std::string blocks : {"1", "8", "200"}) {
    const Outcome outcome = run(advance + "--dt 0", "ulimit -f " + blocks);
    EXPECT_EQ(outcome.code, 3) << blocks;
    EXPECT_THAT(outcome.err, testing::StartsWith("chemlanes: error: out.h5: cannot write"));
    EXPECT_EQ(bytes_of(folder.path("out.h5")), "earlier");
    EXPECT_THAT(names_in(folder.path()), ElementsAre("hydrogen.yaml", "in.h5", "out.h5"));
  }
}

TEST_F(RunCommand, RefusesBadArguments) {
  fresh_cells({2});
  expect_refusal(advance, "with --dt");
  expect_refusal(advance + "--dt -1us", "--dt: '-1us' is out of range");
  expect_refusal(advance + "--dt 1bar", "'bar' is not a unit of time");
  expect_refusal(advance + "--dt 1 --rtol 0", "--rtol: '0' is out of range");
  expect_refusal(advance + "--dt 1 --threads 1.5", "--threads: '1.5' is not a count");
  expect_refusal(advance + "--dt 1 --max-steps 0", "--max-steps: '0' is out of range");
  expect_refusal(advance + "--dt 1 --reactor open", "'open' is unknown; use one of: constant-pressure");
  expect_refusal(advance + "--dt 1 --dataset T", "NAME=PATH");
  expect_refusal(advance + "--dt 1 --rtl 1e-3", "did you mean '--rtol'");
  expect_refusal(advance + "--dt 1 --kokkos-num-threads=2", "unknown option");
  expect_refusal(advance + "--dt 1 --phase plasma", "plasma");
  expect_refusal("run hydrogen.yaml in.h5 --dt 1", "--output is required");
  expect_refusal("run hydrogen.yaml -o out.h5 --dt 1", "FIELD is required");
}

TEST_F(RunCommand, RefusesBadFiles) {
  fresh_cells({2}).put("flow/p", {}, {101325}).remove("pressure");
  expect_refusal(advance + "--dt 1", "no dataset /pressure or /density");
  const std::string rest = " --dt 0 --dataset pressure=/flow/p";
  expect_refusal("run hydrogen.yaml absent.h5 -o out.h5" + rest, "absent.h5: cannot read");
  expect_refusal("run absent.yaml in.h5 -o out.h5" + rest, "absent.yaml: no such file");
  expect_refusal("run in.h5 hydrogen.yaml -o out.h5" + rest, "name the mechanism first");
  expect_refusal("run hydrogen.yaml hydrogen.yaml -o out.h5" + rest, "is not an HDF5 file");
  expect_refusal("run hydrogen.yaml in.h5 -o absent/out.h5" + rest, "absent/out.h5: cannot write");
  expect_refusal("run hydrogen.yaml in.h5 -o ./hydrogen.yaml" + rest, "is the mechanism file");
  expect_refusal(advance + "--group absent" + rest, "no group 'absent'");
  succeed("run --dataset pressure=/flow/p hydrogen.yaml in.h5 -o out.h5 --dt 0");
}

TEST_F(RatesCommand, AreCanterasAndZeroInAFailedCell) {
  fresh_cells({2})
      .put("temperature", {2}, {1500, -1})
      .put_names("species", {"H2", "O2", "N2", "H", "OH", "H2O"})
      .put("mass_fractions", {2, 6}, {0.02, 0.2, 0.746, 0.001, 0.003, 0.03, 0, 0, 1, 0, 0, 0});
  EXPECT_EQ(run("rates hydrogen.yaml in.h5 -o out.h5").code, 1);
  Numbers expected{-189.3351846815108, -119.04110824462934, 0,
                   68.73854154593616,  129.13447224813478,  -101.30051295916167,
                   3.0880578747746825, 204.0721414507362};
  expected.resize(16);
  const Hdf5File result = open();
  EXPECT_THAT(result.numbers("production_rates"), Pointwise(DoubleNear(1e-8), expected));
  EXPECT_THAT(result.numbers("heat_release_rate"), ElementsAre(DoubleNear(6581123804.436, 1), 0));
  EXPECT_NEAR(result.numbers("chemical_time")[0], 2.4866015591983e-5, 1e-14);
  EXPECT_THAT(result.numbers("status"), ElementsAre(0, -1));
  EXPECT_EQ(result.text_attribute("production_rates", "units"), "kmol/m^3/s");
}

TEST_F(RatesCommand, ByReactionAddUpToTheProductionRates) {
  fresh_cells({3, 2});
  succeed(advance + "--dt 50us");
  succeed("rates hydrogen.yaml out.h5 -o rates.h5 --by-reaction --memory 5kB");
  const Mechanism mechanism = read_mechanism("tests/hard-cells/hydrogen.yaml");
  const int reactions = mechanism.reaction_count();
  const Hdf5File result = open("rates.h5");
  EXPECT_EQ(result.names("equations"), mechanism.equations());
  EXPECT_THAT(result.extents("reverse_rates"), ElementsAre(3, 2, reactions));
  const Numbers forward = result.numbers("forward_rates"), reverse = result.numbers("reverse_rates");
  Numbers production(48);
  for (int i = 0; i < 6 * reactions; ++i) {
    const Numbers made = mechanism.product_coefficients(i % reactions),
                  used = mechanism.reactant_coefficients(i % reactions);
    for (int k = 0; k < 8; ++k)
      production[i / reactions * 8 + k] += (made[k] - used[k]) * (forward[i] - reverse[i]);
  }
  EXPECT_GT(production[7], 1);
  EXPECT_THAT(result.numbers("production_rates"), Pointwise(DoubleNear(1e-9), production));
}

TEST_F(EquilibrateCommand, HoldsWhatTheReactorHolds) {
  fresh_cells({2}).put("mask", {2}, {1, 0});
  succeed("equilibrate hydrogen.yaml in.h5 -o out.h5");
  EXPECT_THAT(open().numbers("temperature"), ElementsAre(at_equilibrium, 1200));
  EXPECT_THAT(open().numbers("status"), ElementsAre(0, 2));
  EXPECT_EQ(open().text_attribute("/", "command"), "equilibrate");
  succeed("equilibrate hydrogen.yaml in.h5 -o out.h5 --reactor constant-volume --fixed-temperature");
  EXPECT_THAT(open().numbers("temperature"), Each(1200));
  EXPECT_THAT(open().numbers("density"), Each(DoubleNear(fresh_density, 1e-10)));
  EXPECT_LT(open().numbers("pressure")[0], 0.9 * 101325);
  EXPECT_EQ(run("equilibrate hydrogen.yaml in.h5 -o out.h5 --max-steps 2").code, 1);
}

}  // namespace
}  // namespace chemlanes::test
