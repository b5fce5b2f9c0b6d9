#include <cmath>

#include "cli/program.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::HasSubstr;

class ReplayCommand : public Program {
 protected:
  /// The lanes are those whose bits a replay has, in a GPU build too.
  const std::string advance = "run hydrogen.yaml in.h5 -o out.h5 --lanes simd ";

  YAML::Node replay(const std::string& arguments) {
    return succeed("replay hydrogen.yaml --json " + arguments).json();
  }
  std::string explanation(const std::string& arguments) {
    return replay(arguments)["explanation"].as<std::string>();
  }
};

TEST_F(ReplayCommand, TakesTheStepsOfARun) {
  fresh_cells({2, 3}).remove("temperature").put("temperature", {2, 3}, {300, 900, 1000, 1100, 1200, 1300});
  succeed(advance + "--dt 100us");
  const Numbers steps = open().numbers("steps"), temperatures = open().numbers("temperature");
  for (int cell = 0; cell < 6; ++cell) {
    const YAML::Node replayed = replay("in.h5 --dt 100us --cell " + std::to_string(cell));
    EXPECT_EQ(replayed["trace"].size(), steps[cell]);
    EXPECT_EQ(replayed["temperature"].as<double>(), temperatures[cell]);
    double time = 0;
    for (const YAML::Node& step : replayed["trace"]) {
      EXPECT_EQ(step["time"].as<double>(), time);
      EXPECT_EQ(step["accepted"].as<bool>(), step["cause"].IsNull());
      if (step["accepted"].as<bool>()) time += step["size"].as<double>();
    }
    EXPECT_DOUBLE_EQ(time, 1e-4);
  }
  EXPECT_THAT(succeed("replay hydrogen.yaml in.h5 --dt 100us --cell 1,2").out,
              AllOf(HasSubstr("cell 5 at (1, 2)"), HasSubstr("Rodas3"), HasSubstr("Rodas5P"),
                    HasSubstr("rejected: growing mode"), HasSubstr("rejected: large error"),
                    HasSubstr("status 0: advanced")));
}

TEST_F(ReplayCommand, FailsAgainFromAResult) {
  // With a density and fractions that need a repair, the result's pressure is not the one that was solved at.
  Hdf5File::create(folder.path("in.h5"))
      .put("temperature", {2}, {1200, 1300})
      .put("density", {}, {0.2})
      .put("mass_fractions", {2, 3}, {0.028, 0.226, 0.766, 0.028, 0.226, 0.746})
      .put_names("species", {"H2", "O2", "N2"})
      .put("dt", {2}, {1e-3, 2e-3})
      .put("step_size", {2}, {1e-9, 0});
  const std::string options = "--max-steps 17 --rtol 1e-7 ";
  EXPECT_EQ(run(advance + options).code, 1);
  for (const std::string cell : {"0", "1"}) {
    const YAML::Node again = replay("out.h5 --cell " + cell);
    EXPECT_EQ(again["status"].as<int>(), -2);
    EXPECT_EQ(again["steps"].as<int>(), 17);
    EXPECT_EQ(again["recorded_steps"].as<int>(), 17);
    EXPECT_EQ(YAML::Dump(again["trace"]), YAML::Dump(replay("in.h5 " + options + "--cell " + cell)["trace"]));
  }
  EXPECT_EQ(YAML::Dump(replay("out.h5 --group diagnostics/failures --cell 1")["trace"]),
            YAML::Dump(replay("out.h5 --cell 1")["trace"]));
  EXPECT_EQ(replay("out.h5 --cell 1 --max-steps 1000")["status"].as<int>(), 0);
  EXPECT_EQ(replay("out.h5 --cell 1 --dt 1ns")["dt"].as<double>(), 1e-9);
  EXPECT_THAT(run("replay h2o2 out.h5 --cell 0").err, HasSubstr("other chemistry"));
}

TEST_F(ReplayCommand, ExplainsACellThatTakesNoStep) {
  Numbers fractions;
  for (const double oxygen : {0.226, 0.226, 0.226, 0.226, 0.226, -0.2, double{NAN}})
    fractions.insert(fractions.end(), {0.028, oxygen, 0.746});
  fresh_cells({7})
      .remove("temperature")
      .remove("mass_fractions")
      .put("temperature", {7}, {NAN, 300, 1200, 1200, 1200, 1200, 1200})
      .put("mass_fractions", {7, 3}, fractions)
      .put("mask", {7}, {1, 1, 0, 1, 1, 1, 1})
      .put("dt", {7}, {1, 1, 1, 0, -1, 1, 1});
  EXPECT_EQ(run(advance + "--min-temperature 500").code, 1);
  int cell = 0;
  for (const char* cause :
       {"the temperature is nan", "colder than --min-temperature 500", "mask is 0", "dt is 0", "dt is -1",
        "sum to 0.574, and that of O2 is -0.2", "mass fraction of O2 is nan"}) {
    const YAML::Node replayed = replay("out.h5 --cell " + std::to_string(cell++));
    EXPECT_THAT(replayed["explanation"].as<std::string>(), HasSubstr(cause));
    EXPECT_EQ(replayed["status"].as<int>(), replayed["recorded_status"].as<int>()) << cause;
    EXPECT_EQ(replayed["steps"].as<int>(), 0) << cause;
  }
  EXPECT_EQ(explanation("out.h5 --cell 1 --min-temperature 0"), "advanced");
}

TEST_F(ReplayCommand, RefusesACellThatIsNotThere) {
  fresh_cells({2, 3});
  fresh_cells({0}, "empty.h5");
  const std::string command = "replay hydrogen.yaml in.h5 --dt 1us --cell ";
  expect_refusal(command + "6", "past the end of in.h5, which has 6 cells; use 0 to 5");
  expect_refusal(command + "2,0", "the shape (2, 3)");
  expect_refusal(command + "0,0,0", "one index for each axis");
  expect_refusal(command + "-1", "--cell");
  expect_refusal("replay hydrogen.yaml empty.h5 --dt 1us --cell 0", "no cells");
  expect_refusal("replay hydrogen.yaml in.h5 --cell 0", "--dt");
}

}  // namespace
}  // namespace chemlanes::test
