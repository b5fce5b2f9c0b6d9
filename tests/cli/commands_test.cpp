#include <cmath>

#include "cli/program.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr;
using Mix = Program;
using Compare = Program;
using Config = Program;

const std::string mix = "mix hydrogen.yaml -o out.h5 --fuel H2 ";

TEST_F(Program, ExplainsItself) {
  EXPECT_THAT(succeed("--help").out, HasSubstr("compare"));
  EXPECT_THAT(succeed("run --help").out, HasSubstr("--linear-solver"));
  const YAML::Node info = succeed("info --json").json();
  EXPECT_EQ(succeed("--version").out, "chemlanes " + info["version"].as<std::string>() + "\n");
  EXPECT_GE(info["simd_width"].as<int>(), 1);
  EXPECT_THAT(succeed("info").out, AllOf(HasSubstr("back end"), HasSubstr("MPI"), HasSubstr("HDF5 ")));
  expect_refusal("", "name a command");
  expect_refusal("compere a b", "unknown command 'compere'; did you mean 'compare'");
  expect_refusal("info now", "unexpected argument 'now'");
}

TEST_F(Program, FailsIfItCannotPrint) { EXPECT_EQ(run("info >&-").code, 3); }

TEST_F(Program, IsDoneOnceItsOutputIsWrittenEvenIfItCannotPrint) {
  fresh_cells({2});
  const std::string advance = "run hydrogen.yaml in.h5 -o out.h5 --dt 1us ";
  const Outcome outcome = run(advance + ">/dev/full");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, testing::HasSubstr("its summary is lost"));
  const Numbers expected = open().numbers("mass_fractions");
  EXPECT_EQ(run(advance + "--progress <&- >&- 2>&-").code, 0);
  EXPECT_EQ(open().numbers("mass_fractions"), expected);
}

TEST_F(Program, GuessesNeitherAFlagsValueNorWhatADashMeans) {
  fresh_cells({2});
  expect_refusal("run hydrogen.yaml in.h5 -o out.h5 --dt 1us --fixed-temperature=no",
                 "neither true nor false");
  expect_refusal("ignition hydrogen.yaml -o - --fuel H2 -T 1200", "cannot stand for standard output");
}

TEST_F(Program, ChecksAMechanism) {
  const YAML::Node summary = succeed("check hydrogen.yaml --json").json();
  EXPECT_EQ(summary["species"].as<int>(), 8);
  EXPECT_EQ(summary["reactions_by_form"]["three-body"].as<int>(), 2);
  EXPECT_GT(summary["bytes_per_cell"].as<int>(), 0);
  folder.write("jump.yaml", bytes_of("tests/hard-cells/tmid-jump.yaml"));
  const Outcome jump = run("check jump.yaml");
  EXPECT_EQ(jump.code, 0);
  EXPECT_THAT(jump.out, AllOf(HasSubstr("1 species: N2"), HasSubstr("fill")));
  EXPECT_THAT(jump.err, HasSubstr("warning"));
  folder.write("bad.yaml", bytes_of("tests/hard-cells/plog-negative-sum.yaml"));
  expect_refusal("check bad.yaml", "bad.yaml:");
}

TEST_F(Program, FindsBundledMechanismsAfterLocalFiles) {
  EXPECT_EQ(run("check gri30 --json").json()["species"].as<int>(), 53);
  folder.write("importer.yaml",
               "phases:\n- {name: gas, thermo: ideal-gas, species: [{gri30.yaml/species: [CH4, O2]}]}\n");
  EXPECT_EQ(run("check importer.yaml --json").json()["species"].as<int>(), 2);
  expect_refusal("check gri31", "gri30");
  folder.write("gri30", bytes_of(folder.path("hydrogen.yaml")));
  EXPECT_EQ(succeed("check gri30 --json").json()["species"].as<int>(), 8);
}

TEST_F(Program, ConvertsAMechanismWholeOrNotAtAll) {
  const auto hash =
      succeed("convert hydrogen.yaml -o copy.yaml --json").json()["mechanism_hash"].as<std::string>();
  EXPECT_EQ(succeed("convert copy.yaml -o copy.yaml --json").json()["mechanism_hash"].as<std::string>(),
            hash);
  const std::string converted = bytes_of(folder.path("copy.yaml"));
  EXPECT_EQ(run("convert hydrogen.yaml -o copy.yaml", "ulimit -f 1").code, 3);
  EXPECT_EQ(bytes_of(folder.path("copy.yaml")), converted);
  EXPECT_THAT(names_in(folder.path()), ElementsAre("copy.yaml", "hydrogen.yaml"));
}

TEST_F(Program, ConvertsAMechanismForOpenFoam) {
  const YAML::Node summary = succeed("convert gri30 --openfoam case/constant --json").json();
  EXPECT_THAT(names_in(folder.path("case/constant")),
              ElementsAre("chemlanes.species", "chemlanes.thermo", "chemlanes.yaml"));
  EXPECT_EQ(run("check case/constant/chemlanes.yaml --json").json()["mechanism_hash"].as<std::string>(),
            summary["mechanism_hash"].as<std::string>());
  expect_refusal("convert gri30 -o copy.yaml --openfoam hydrogen.yaml", "cannot be made a folder");
  expect_refusal("convert gri30", "--output");
}

TEST_F(Program, KeepsTextAsTextInJson) {
  const Outcome outcome = succeed("mix hydrogen.yaml --fuel H2 -T 300 --json -o 'a\"b\\c\td\xe9.h5'");
  EXPECT_THAT(outcome.out, HasSubstr("\"output\":\"a\\\"b\\\\c\\td\ufffd.h5\""));
}

TEST_F(Mix, HasOneAxisForEachRangeOrList) {
  succeed(mix + "-p 1atm,2bar -T 1200:1400:3 --phi 0.5,2");
  const Hdf5File field = open();
  EXPECT_THAT(field.extents("mass_fractions"), ElementsAre(2, 3, 2, 8));
  EXPECT_THAT(field.numbers("temperature"),
              ElementsAre(1200, 1200, 1300, 1300, 1400, 1400, 1200, 1200, 1300, 1300, 1400, 1400));
  EXPECT_EQ(field.numbers("pressure")[10], 101325);
  EXPECT_EQ(field.numbers("pressure")[11], 2e5);
  EXPECT_EQ(field.numbers("phi")[6], 2);
  // From Cantera 3.2's set_equivalence_ratio.
  EXPECT_NEAR(field.numbers("mass_fractions")[40], 0.014467517838966193, 1e-15);
  EXPECT_NEAR(field.numbers("mass_fractions")[48], 0.05546284237163075, 1e-15);
}

TEST_F(Mix, WritesOneCellWithoutAxesAndDoubtsALowPressure) {
  const Outcome outcome = run(mix + "-T 300 -p 20 --json");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.json()["warnings"][0].as<std::string>(), HasSubstr("bar"));
  EXPECT_THAT(open().extents("mass_fractions"), ElementsAre(8));
}

TEST_F(Mix, WarnsOfListsThatLookLikeOneNumberAndOfBareNumbersBesideUnits) {
  for (const auto& [option, text, count] :
       {std::tuple<std::string, std::string, std::size_t>{"--phi", "0,5", 2},
        {"--phi", "1,05", 2},
        {"--phi", "0,8,1,2", 4},
        {"-T", "1,200,1,400", 4},
        {"-T", "1.200,5", 2},
        {"-T", "1.200:1.800:3", 3},
        {"-T", "1,200", 2},
        {"-T", "1,200.5", 2},
        {"-T", "298,15", 2},
        {"-T", "800,5C", 2},
        {"-p", "1,013,250Pa", 3},
        {"-p", "1,5bar", 2},
        {"-T", "800:1000C:3", 3},
        {"-T", "800,900,1000C", 3},
        {"-p", "1:20bar:5", 5},
        {"-p", "1000:2000kPa:3", 3},
        {"--phi", "50:150%:3", 3}}) {
    const Outcome outcome = run(mix + "-T 300 " + option + " " + text + " --json");
    EXPECT_EQ(outcome.code, 0) << text;
    EXPECT_THAT(outcome.err, HasSubstr("'" + text + "'"));
    EXPECT_EQ(outcome.json()["warnings"].size(), 1) << text;
    EXPECT_THAT(open().extents("temperature"), ElementsAre(count));
  }
  for (const std::string plain : {"--phi 0.5,1", "--phi 1,1.5", "--phi 1,2,3", "--phi 2,", "-T 800,900",
                                  "-T 900,1000K", "-T 800C:1000C:3", "-T 800:1000K:3", "-p 100000,200000",
                                  "-p 1bar,5bar", "-p 500Pa", "-T 80K", "-T 900,700,800"}) {
    succeed(mix + "-T 300 " + plain);
  }
}

TEST_F(Mix, RefusesBadMixtures) {
  expect_refusal(mix, "--temperature is required");
  expect_refusal(mix + "-T 300 --fuel CH4", "--fuel: unknown species 'CH4'");
  expect_refusal(mix + "-T 300 --oxidizer N2", "no oxygen");
  expect_refusal(mix + "-T 300:400:0", "empty range");
  expect_refusal(mix + "-T 0,300", "must be positive");
  expect_refusal(mix + "-T 300 --phi -1", "must not be negative");
  expect_refusal(mix + "-T 300:400:1e5 --phi 0:1:1e5 -p 1bar:2bar:1e5", "limit");
}

TEST_F(Compare, NamesTheWorstCellAndSpecies) {
  fresh_cells({1, 2}, "a.h5")
      .put("mass_fractions", {1, 2, 4}, {0.746, 0.226, 0.028, 0, 0.746, 0.226, 0.028, 3e-9})
      .put_names("species", {"n2", "O2", "H2", "OH"});
  fresh_cells({1, 2}, "b.h5");
  const Outcome outcome = run("compare a.h5 b.h5");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("OH in cell 1 at (0, 1)"));
  EXPECT_NEAR(succeed("compare a.h5 b.h5 --limit 31 --json").json()["max"].as<double>(), 30, 1e-9);
  succeed("compare a.h5 b.h5 --atol 1e-8");
  EXPECT_EQ(run("compare b.h5 a.h5").code, 1);
}

TEST_F(Compare, SeesTemperaturePressureAndNan) {
  fresh_cells({2}, "b.h5");
  for (const std::string name : {"temperature", "pressure"}) {
    for (const double value : {1300.0, std::nan("")}) {
      fresh_cells({2}, "a.h5").put(name, {2}, {value, value});
      const Outcome outcome = run("compare a.h5 b.h5 --json");
      EXPECT_EQ(outcome.code, 1);
      EXPECT_EQ(outcome.json()["worst"][0]["variable"].as<std::string>(), name);
    }
  }
}

TEST_F(Compare, ReadsAReferenceInAGroupAndRefusesOtherCells) {
  fresh_cells({}, "a.h5").put("mass_fractions", {3}, {0, 0, 1});
  fresh_cells({2}, "b.h5").put("end/temperature", {}, {1200}).put("end/mass_fractions/N2", {}, {1});
  succeed("compare a.h5 b.h5 --reference-group end");
  succeed("compare a.h5 b.h5 --group end");
  expect_refusal("compare a.h5 b.h5 --group absent", "no group 'absent'");
  expect_refusal("compare a.h5 b.h5", "shapes () and (2)");
  fresh_cells({}, "b.h5").remove("mass_fractions").put("mole_fractions", {3}, {0, 0, 1});
  expect_refusal("compare a.h5 b.h5", "mole fractions");
}

TEST_F(Config, ServesSeveralCommandsWithPathsRelativeToItself) {
  folder.write("case/case.yaml",
               "mechanism: ../hydrogen.yaml\nrtol: 1e-4\natol: 1e-9\njson: true\n"
               "mix: {output: fresh.h5, fuel: H2, oxidizer: {O2: 1, N2: 3.76}, phi: [0.5], T: 1200:1300:2}\n"
               "run:\n  field: fresh.h5\n  output: burnt.h5\n  dt: 1 ns\n  rtol: 1e-5\n  max_steps: 1e3\n"
               "  dataset: {mask: phi, pressure: absent}\n");
  EXPECT_EQ(succeed("mix --config case/case.yaml").json()["cells"].as<int>(), 2);
  EXPECT_THAT(open("case/fresh.h5").extents("temperature"), ElementsAre(1, 2));
  EXPECT_NEAR(open("case/fresh.h5").numbers("mass_fractions")[0], 0.014467517838966193, 1e-15);
  succeed("run --config case/case.yaml --dt 2ns --dataset pressure=/pressure");
  for (const auto& [name, value] :
       std::map<std::string, double>{{"dt", 2e-9}, {"rtol", 1e-5}, {"atol", 1e-9}, {"max_steps", 1000}}) {
    EXPECT_EQ(open("case/burnt.h5").number_attribute(name), value) << name;
  }
}

TEST_F(Config, ReadsOtherEncodingsLineEndsAndSpellings) {
  std::string utf16 = "\xff\xfe";
  for (const char letter : std::string("T: 1250\r\np: 2e5\r\n")) utf16 += {letter, '\0'};
  for (const std::string& text : {utf16, std::string("\xef\xbb\xbfT: 1.25E+03\r\np: 2 bar\r\n"),
                                  std::string("# caf\xe9\rT: +1250.\rp: '0.2MPa'"),
                                  std::string("T: 976.85 \xb0"
                                              "C\np: 2.0D5\n"),
                                  std::string(R"({"temperature": 1250, "pressure": 200000})")}) {
    folder.write("case.yaml", text);
    succeed(mix + "--config case.yaml");
    EXPECT_THAT(open().numbers("temperature"), ElementsAre(1250)) << text;
    EXPECT_THAT(open().numbers("pressure"), ElementsAre(2e5)) << text;
  }
}

TEST_F(Config, DoesNotDoubtAListInBrackets) {
  folder.write("case.yaml", "T: 300\nphi: [1, 2]\n");
  succeed(mix + "--config case.yaml");
  EXPECT_THAT(open().numbers("phi"), ElementsAre(1, 2));
}

TEST_F(Config, NamesTheLineThatIsWrong) {
  for (const auto& [line, message] :
       std::map<std::string, std::string>{{"rtoll: 1", "unknown key 'rtoll'; did you mean 'rtol'"},
                                          {"mix: {dt: 1}", "unknown key 'dt'"},
                                          {"temperature: 400", "'temperature' is given twice"},
                                          {"phi:", "'phi' has no value"},
                                          {"phi: 0,5", "'0,5' is ambiguous"},
                                          {"p: 101,325", "'101,325' is ambiguous"},
                                          {"p: 101 325", "p: '101 325' is not a finite number"},
                                          {"phase: [a]", "expected a single value"},
                                          {"json: maybe", "expected true or false"},
                                          {"phi: ]", "not valid YAML"}}) {
    folder.write("case.yaml", "T: 300\n" + line + "\n");
    expect_refusal(mix + "--config case.yaml", "case.yaml:2: " + message);
  }
  expect_refusal(mix + "--config absent.yaml", "absent.yaml: cannot read");
}

}  // namespace
}  // namespace chemlanes::test
