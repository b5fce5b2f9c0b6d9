// Compositions, criteria, volumes that move, stirred reactors and histories, on the command line.
#include <cmath>

#include "cli/table_program.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::DoubleNear, testing::Each, testing::ElementsAre, testing::EndsWith,
    testing::HasSubstr, testing::Not, testing::StartsWith;

class Studies : public TableProgram {
 protected:
  void expect_delays(const std::string& mixture, const YAML::Node& cantera) {
    for (std::size_t i = 0; i < cantera["criteria"].size(); ++i) {
      succeed("ignition h2o2 -o out.csv " + mixture + " --criterion " +
              cantera["criteria"][i].as<std::string>());
      EXPECT_NEAR(number(0, 3) / cantera["delays"][i].as<double>(), 1, 1e-3) << cantera["criteria"][i];
    }
  }
};

TEST_F(Studies, MixAComposition) {
  succeed("mix hydrogen.yaml -o out.h5 --composition H2:1,O2:1 -T 300,400");
  const double hydrogen = 2.016 / (2.016 + 31.998);
  EXPECT_THAT(open().extents("mass_fractions"), ElementsAre(2, 8));
  EXPECT_NEAR(open().numbers("mass_fractions").at(8), hydrogen, 1e-15);
  EXPECT_THAT(open().numbers("phi"), ElementsAre(0.5, 0.5));
  succeed("mix hydrogen.yaml -o out.h5 --composition H2 -T 300,400");
  EXPECT_THAT(open().datasets(), Not(testing::Contains(HasSubstr("phi"))));
  succeed("ignition h2o2 -o out.csv --composition H2:1,AR:9 -T 1000 --plot p.svg");
  EXPECT_THAT(text(), EndsWith("\n1000,101325,,,0\n"));
  expect_refusal("mix h2o2 -o x.h5 --composition H2 --phi 1 -T 300",
                 "--phi: --composition gives the whole mixture");
  expect_refusal("mix h2o2 -o x.h5 -T 300", "--fuel is required, or else --composition");
}

TEST_F(Studies, IgniteByEveryCriterionAsCanteraDoes) {
  expect_delays("--composition H2:200,O2:100,AR:999700 -T 1500 -p 1bar", reference("shots-h2o2", 1));
  expect_delays("--composition H2:4,O2:2,AR:94 -T 1000 -p 4bar --pressure-rise 2%/ms",
                reference("shots-h2o2", 3));
  const std::string drifting = text();
  succeed(
      "ignition h2o2 -o out.csv --composition H2:4,O2:2,AR:94 -T 1000 -p 4bar --pressure-rise 20 --criterion "
      "onset:OH");
  EXPECT_EQ(text(), drifting);
}

TEST_F(Studies, FollowAVolumeOnItsOwnClock) {
  const std::string machine = "--fuel H2 --phi 0.5 -T 400 -p 1bar --volume v.csv";
  folder.write("v.csv", "time,volume\n0,12\n0.01,9\n0.02,4\n0.027,1.3\n0.03,1\n0.04,1.03\n0.1,1.1\n");
  expect_delays(machine, reference("shots-h2o2", 2));
  folder.write("v.csv",
               "Stroke\nTime (ms);Volume (cm³)\n-30;120\n-20;90\n-10;40\n-3;13\n0;10\n10;10,3\n70;11\n");
  succeed("ignition h2o2 -o out.csv " + machine);
  EXPECT_NEAR(number(0, 3) / (reference("shots-h2o2", 2)["delays"][0].as<double>() - 0.03), 1, 1e-3);
}

TEST_F(Studies, RefuseAVolumeThatCannotBe) {
  const std::string ignite = "ignition h2o2 -o out.csv --fuel H2 -T 1000 ";
  folder.write("v.csv", "time,volume\n0,2\n0.1,1\n0.1,1\n");
  expect_refusal(ignite + "--volume v.csv", "v.csv:4: column 'time': '0.1' is not later than the row before");
  folder.write("v.csv", "time,volume\n0,2\n0.1,0\n");
  expect_refusal(ignite + "--volume v.csv", "v.csv:3: column 'volume': '0' is out of range");
  expect_refusal(ignite + "--volume v.csv --pressure-rise 20", "sets the volume already");
  expect_refusal(ignite + "--pressure-rise 20 --reactor constant-pressure", "cannot follow");
  expect_refusal(ignite + "--pressure-rise 2%", "needs its time");
  expect_refusal(ignite + "--pressure-rise 2/", "needs its time");
  expect_refusal(ignite + "--pressure-rise -1", "must not be negative");
  expect_refusal(ignite + "--criterion rise:0", "needs a rise in kelvin above 0");
}

TEST_F(Studies, StirToCanterasStateOrBlowOut) {
  const std::string stir = "stirred h2o2 -o out.csv --fuel H2 -T 300 -p 1bar --residence-time ";
  const YAML::Node cantera = reference("stirred-h2o2", 0);
  EXPECT_THAT(succeed(stir + "10us:1ms:3:log --plot p.svg").out, HasSubstr("3: 2 steady, 1 blown out"));
  EXPECT_THAT(text(),
              AllOf(StartsWith("inlet_temperature,pressure,phi,residence_time,temperature,status,X_H2,X_H,"),
                    HasSubstr("\n300,100000,1,0.0001,")));
  EXPECT_EQ(rows().at(0).at(5), "3");
  EXPECT_NEAR(number(0, 6), 2 / 6.76, 1e-6);
  EXPECT_NEAR(number(2, 4), cantera["final-temperature"].as<double>(), 0.05);
  const auto fractions = cantera["final-mass-fractions"].as<Numbers>();
  EXPECT_NEAR(number(2, 6) / number(2, 15), (fractions[0] / 2.016) / (fractions[9] / 28.014), 1e-6);
  EXPECT_THAT(text("p.svg"), AllOf(HasSubstr("Residence time"), HasSubstr("H2O (mol %)"),
                                   HasSubstr("not burning"), Not(HasSubstr("nan"))));
  succeed(stir + "1ms --start feed");
  EXPECT_EQ(rows().at(0).at(5), "3");
}

TEST_F(Studies, SayThatAReactorOscillates) {
  const Outcome outcome = succeed(
      "stirred h2o2 -o out.csv --composition H2:2,O2:1 -T 600,770 -p 8kPa --residence-time 2 "
      "--fixed-temperature "
      "--plot p.svg --plot-species H2O,OH");
  EXPECT_THAT(outcome.out, HasSubstr("oscillates    770 K, 0.08 bar, phi 1, residence time 2 s"));
  EXPECT_THAT(text(), AllOf(HasSubstr("\n600,8000,1,2,600,0,"), EndsWith("\n770,8000,1,2,,4,,,,,,,,,,\n")));
  EXPECT_THAT(text("p.svg"), AllOf(HasSubstr(">oscillates<"), HasSubstr(">OH ("), Not(HasSubstr("nan"))));
}

TEST_F(Studies, NameAStirredReactorThatFailsOrCannotBe) {
  const std::string stir = "stirred h2o2 -o out.csv --fuel H2 -T 300 ";
  expect_refusal(stir, "--residence-time is required");
  expect_refusal(stir + "--residence-time 0", "must be positive");
  expect_refusal(stir + "--residence-time 0:1:3:log", "needs ends above 0");
  expect_refusal(stir + "--residence-time 1 --start cold", "use equilibrium or feed");
  expect_refusal(stir + "--residence-time 1 --reactor constant-volume", "is at constant pressure");
  expect_refusal(stir + "--residence-time 1 --plot p.svg --plot-species H2,CO", "unknown species 'CO'");
  const Outcome outcome = run(stir + "--residence-time 1ms --max-steps 5 --plot p.svg");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("residence time 1 ms, status -2"));
  EXPECT_THAT(text("p.svg"), HasSubstr("No steady state"));
}

TEST_F(Studies, RunToCanterasHistory) {
  succeed("mix h2o2 -o in.h5 --fuel H2 -T 1100, -p 1bar");
  succeed("run h2o2 in.h5 -o out.h5 --times 0,1us,20us,0.2ms,1ms,1s");
  const YAML::Node cantera = reference("histories-h2o2", 0);
  EXPECT_EQ(open().numbers("time"), cantera["times"].as<Numbers>());
  EXPECT_THAT(open().extents("mass_fractions"), ElementsAre(6, 1, 10));
  for (const auto& [ours, theirs] :
       {std::pair{"temperature", "final-temperatures"}, {"mass_fractions", "final-mass-fractions"}}) {
    const Numbers found = open().numbers(ours), expected = cantera[theirs].as<Numbers>();
    for (std::size_t i = 0; i < expected.size(); ++i)
      EXPECT_NEAR(found.at(i), expected[i], 10 * (1e-10 + 1e-6 * expected[i])) << ours << i;
  }
}

TEST_F(Studies, KeepTheInputWhereAHistoryHasNoState) {
  fresh_cells({2, 2}).put("temperature", {2, 2}, {1200, 1300, -1, 500}).put("mask", {2, 2}, {1, 0, 1, 1});
  const Outcome outcome = run("run hydrogen.yaml in.h5 -o out.h5 --times 1ns,1ms --max-steps 30");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("4: 1 advanced (0 repaired), 1 skipped, 2 failed"));
  EXPECT_THAT(open().numbers("status"), ElementsAre(0, 2, -1, 0, -2, 2, -1, 0));
  EXPECT_THAT(open().numbers("temperature"),
              testing::Pointwise(DoubleNear(1e-3), Numbers{1200, 1300, -1, 500, 1200, 1300, -1, 500}));
  EXPECT_THAT(open().numbers("pressure"), Each(101325));
  EXPECT_THAT(text("out.xdmf"),
              AllOf(HasSubstr("CollectionType=\"Temporal\""), HasSubstr("<Time Value=\"0.001\""),
                    HasSubstr(">1 0 0 7 1 1 1 1 1 2 2 1<")));
}

TEST_F(Studies, TakeAHistoryForAFieldOrRefuseIt) {
  fresh_cells({2});
  const std::string history = "run hydrogen.yaml in.h5 --times ";
  succeed(history + "0:1ms:3 -o a.h5");
  succeed(history + "0:1ms:3 -o b.h5 --rtol 1e-8");
  succeed("compare a.h5 b.h5 --limit 10");
  succeed("rates hydrogen.yaml a.h5 -o out.h5");
  EXPECT_THAT(open().extents("heat_release_rate"), ElementsAre(3, 2));
  succeed(history + "0:2ms:3 -o b.h5");
  expect_refusal("compare a.h5 b.h5", "time 1 is 0.0005 s in one and 0.001 s in the other");
  expect_refusal("replay hydrogen.yaml a.h5 --cell 0", "is a history");
  expect_refusal(history + "1ms,1ms -o c.h5", "must rise");
  expect_refusal(history + "1ms --dt 1ms -o c.h5", "--dt: cannot go with --times");
  expect_refusal(history + "1ms --verify 1 -o c.h5", "--verify: cannot go with --times");
  expect_refusal(history + "1ms -o in.h5", "choose another output path");
}

}  // namespace
}  // namespace chemlanes::test
