#include <algorithm>
#include <cmath>
#include <numeric>

#include "cli/table_program.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::Not, testing::StartsWith;

class IgnitionCommand : public TableProgram {
 protected:
  const std::string hydrogen = "ignition h2o2 -o out.csv --fuel H2 ";

  /// A mixture with Cantera's answers, from tests/reference/data.
  Outcome solve(const std::string& mechanism, const YAML::Node& mixture, std::string options = "") {
    for (const std::string key : {"fuel", "temperature", "pressure", "phi", "reactor", "criterion"})
      options += " --" + key + " " + mixture[key].as<std::string>();
    return succeed("ignition " + mechanism + " -o out.csv " + options);
  }

  static YAML::Node references(const std::string& mechanism) {
    return YAML::LoadFile("tests/reference/data/delays-" + mechanism + ".yaml")["cells"];
  }
};

TEST_F(IgnitionCommand, GivesCanterasDelays) {
  for (const std::string mechanism : {"h2o2", "gri30", "dodecane"}) {
    for (const YAML::Node& mixture : references(mechanism)) {
      solve(mechanism, mixture);
      EXPECT_NEAR(std::stod(rows().at(0).at(3)) / mixture["delay"].as<double>(), 1, 1e-4) << mixture;
    }
  }
}

TEST_F(IgnitionCommand, GivesCanterasSensitivities) {
  const YAML::Node mixture = references("h2o2")[0];
  const YAML::Node leading =
      solve("h2o2", mixture, "--sensitivity --json").json()["rows"][0]["sensitivities"];
  ASSERT_EQ(leading.size(), 10U);
  EXPECT_EQ(leading[0]["equation"].as<std::string>(), "H + O2 <=> O + OH");
  EXPECT_THAT(text("out-sensitivity.csv"),
              StartsWith("temperature,pressure,phi,reaction,equation,sensitivity\n"));
  Numbers found;
  for (const Texts& row : rows("out-sensitivity.csv")) {
    const double expected = mixture["sensitivities"][std::stoi(row.at(3))].as<double>();
    found.push_back(std::stod(row.at(5)));
    EXPECT_NEAR(found.back(), expected, found.size() <= 10 ? 0.02 * std::abs(expected) : 1e-4) << row.at(4);
  }
  EXPECT_EQ(found.size(), mixture["sensitivities"].size());
  EXPECT_TRUE(std::is_sorted(found.begin(), found.end(),
                             [](double left, double right) { return std::abs(left) > std::abs(right); }));
  // Speeding up every reaction alike only rescales the time.
  EXPECT_NEAR(std::accumulate(found.begin(), found.end(), 0.0), -1, 1e-3);
}

TEST_F(IgnitionCommand, WritesARowForEachMixtureWhateverTheBatch) {
  const std::string grid = hydrogen + "--phi 0.5,1 -T 300:1100:3 -p 1bar,2bar ";
  EXPECT_EQ(succeed(grid + "--json --threads 3").json()["ignited"].as<int>(), 4);
  const std::string table = text();
  EXPECT_THAT(
      table, StartsWith("temperature,pressure,phi,delay,status\n300,100000,0.5,,0\n300,200000,0.5,,0\n700,"));
  const Texts last = rows().at(11);
  succeed(grid + "--threads 1");
  EXPECT_EQ(text(), table);
  folder.write("case.yaml", "mechanism: h2o2\nignition: {output: one.csv, fuel: H2, T: 1100, p: 2 bar}\n");
  succeed("ignition --config case.yaml --lanes serial");
  EXPECT_THAT(rows("one.csv"), ElementsAre(last));
}

TEST_F(IgnitionCommand, LeavesTheDelayEmptyIfNothingIgnites) {
  for (const std::string& command :
       {hydrogen + "-T 1200 --phi 0", hydrogen + "-T 1200 --phi 0.001",
        hydrogen + "-T 1000 -p 1bar --until 309us",
        // Between the cool flame and the ignition; then pyrolysis, which cools.
        std::string("ignition dodecane -o out.csv --fuel c12h26 -T 820 -p 20bar --until 1.4ms"),
        std::string("ignition gri30 -o out.csv --fuel C3H8 -T 1500 --phi 1000")}) {
    EXPECT_THAT(succeed(command).out, HasSubstr("1 did not ignite before")) << command;
    EXPECT_THAT(text(), testing::EndsWith(",,0\n")) << command;
  }
  EXPECT_THAT(succeed(hydrogen + "-T 1000 -p 1bar --until 311us").out, HasSubstr("1 ignited"));
  EXPECT_THAT(succeed(hydrogen + "-T 1200 --criterion max:H2O").out, HasSubstr("no peak"));
}

TEST_F(IgnitionCommand, NamesFailedMixturesAndWritesTheRest) {
  const Outcome outcome = run(hydrogen + "-T 300,500,1200 --min-temperature 400 --max-steps 100");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("1200 K, 1.01325 bar, phi 1, status -2"));
  EXPECT_THAT(text(), HasSubstr("300,101325,1,,2\n500,101325,1,,0\n1200,101325,1,,-2\n"));
}

TEST_F(IgnitionCommand, KeepsTheHistoryUpToItsEnd) {
  succeed(hydrogen + "-T 300,1200 --until 1ms --history history.csv");
  EXPECT_THAT(text("history.csv"), StartsWith("mixture,time,temperature,pressure,Y_H2,Y_H,"));
  const std::vector<Texts> history = rows("history.csv");
  EXPECT_THAT(Texts(history.front().begin(), history.front().begin() + 4),
              ElementsAre("0", "0", "300", "101325"));
  EXPECT_THAT(Texts(history.back().begin(), history.back().begin() + 2), ElementsAre("1", "0.001"));
  EXPECT_GT(std::stod(history.back().at(2)), 2500);
  for (const Texts& row : history) {
    const auto add = [](double sum, const std::string& field) { return sum + std::stod(field); };
    EXPECT_NEAR(std::accumulate(row.begin() + 4, row.end(), 0.0, add), 1, 1e-7);
  }
}

TEST_F(IgnitionCommand, PlotsOnePointManyCurvesOrNone) {
  for (const auto& [options, label] :
       std::map<std::string, std::string>{{"-T 1200", "<circle"},
                                          {"-T 300,400", "No ignition before 10 s"},
                                          {"-T 1100,1500 -p 1bar:12bar:12", ">12 bar<"},
                                          {"-T 1100,1500 -p 1atm,2atm --phi 1.0,2.0", "φ = 2"}}) {
    succeed(hydrogen + "--plot plot.svg " + options);
    EXPECT_THAT(text("plot.svg"),
                AllOf(StartsWith("<svg"), HasSubstr(label), Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
  }
}

TEST_F(IgnitionCommand, KeepsNamesAsText) {
  folder.write("odd.yaml", R"(
phases: [{name: gas, thermo: ideal-gas, kinetics: gas}]
species:
- {name: '@<a,"b"&', composition: {H: 2}, thermo: {model: constant-cp, cp0: 30000, h0: 1e8}}
- {name: B, composition: {H: 2}, thermo: {model: constant-cp, cp0: 30000}}
- {name: O2, composition: {O: 2}, thermo: {model: constant-cp, cp0: 30000}}
reactions:
- {equation: '@<a,"b"& => B', rate-constant: {A: 1e9, b: 0, Ea: 15000 K}}
)");
  succeed(
      R"(ignition odd.yaml -o out.csv --fuel '@<a,"b"&' --oxidizer O2 -T 1000 --sensitivity --plot p.svg --history h.csv)");
  EXPECT_THAT(text("out-sensitivity.csv"), HasSubstr(R"(,0,"'@<a,""b""& => B",-)"));
  EXPECT_THAT(text("h.csv"), HasSubstr(R"(,"Y_@<a,""b""&",Y_B,)"));
  EXPECT_THAT(text("p.svg"), HasSubstr(R"(@&lt;a,"b"&amp; in O2)"));
}

TEST_F(IgnitionCommand, RefusesWhatItCannotDo) {
  expect_refusal(hydrogen + "-T 900:1000:0", "empty range");
  expect_refusal(hydrogen + "-T 1000 --fixed-temperature", "cannot warm");
  expect_refusal(hydrogen + "-T 1000 --until 0", "--until");
  expect_refusal(hydrogen + "-T 1000 --criterion dpdt", "--reactor constant-volume");
  expect_refusal(hydrogen + "-T 1000 --criterion max:CH", "unknown species 'CH'");
  expect_refusal(hydrogen + "-T 1000 --criterion peak", "use dTdt, dpdt or max:SPECIES");
  expect_refusal(hydrogen + "-T 1000 --plot out.PNG", "end the name with .svg");
  expect_refusal(hydrogen + "-T 1000 --plot ./out.csv", "both the delays and the plot");
  expect_refusal(hydrogen + "-T 1000 --history absent/history.csv", "create the folder");
  expect_refusal("ignition hydrogen.yaml -o out.csv --fuel H2 -T 1000 --plot hydrogen.yaml",
                 "is the mechanism file");
}

}  // namespace
}  // namespace chemlanes::test
