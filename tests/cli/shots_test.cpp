// Tables of shots, as people save them.
#include <cmath>
#include <filesystem>
#include <map>

#include "cli/table_program.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::EndsWith, testing::HasSubstr, testing::Not, testing::StartsWith;

class Shots : public TableProgram {
 protected:
  const std::string ignite = "ignition h2o2 -o out.csv --states shots.csv ";

  std::string result_of(const std::string& table, const std::string& options = "") {
    SCOPED_TRACE(table);
    folder.write("shots.csv", table);
    succeed(ignite + options);
    return text();
  }

  void expect_refused(const std::string& table, const std::string& message,
                      const std::string& options = "--fuel H2 --phi 1") {
    folder.write("shots.csv", table);
    expect_refusal(ignite + options, message);
  }
};

TEST_F(Shots, GiveTheDelaysOfTheSameMixturesOnTheCommandLine) {
  succeed("ignition h2o2 -o grid.csv --fuel H2 --phi 0.5 -T 1100,1200 -p 2bar");
  EXPECT_EQ(result_of("temperature,pressure,phi\n1100,2e5,0.5\n1200,2e5,0.5\n", "--fuel H2"),
            text("grid.csv"));
  EXPECT_EQ(result_of("T（K）\n1100\n1200\n", "--fuel H2 --phi 0.5 -p 2bar"), text("grid.csv"));
  result_of(
      "temperature,pressure,phi,X_H2,X_O2,X_N2\n1100,2e5,0.5,,,\n1200,2e5,,17.361111,17.361111,65.277778\n",
      "--fuel H2");
  EXPECT_EQ(rows().at(0).at(3), rows("grid.csv").at(0).at(3));
  EXPECT_NEAR(number(1, 3) / std::stod(rows("grid.csv").at(1).at(3)), 1, 1e-5);
  EXPECT_EQ(rows().at(1).at(2), "0.5");
}

TEST_F(Shots, ReadTheSameHoweverTheyWereSaved) {
  const std::string clean = result_of(
      "temperature,pressure,X_H2,X_O2,X_AR,measured_delay,error\n"
      "1200,201500,0.04,0.02,0.94,0.00015,0.5\n"
      "1273.15,1e6,0.04,0.02,0.94,,-1.25\n");
  EXPECT_THAT(
      clean,
      StartsWith(
          "temperature,pressure,phi,delay,status,X_H2,X_O2,X_AR,measured_delay,error\n1200,201500,1,"));
  EXPECT_THAT(clean, EndsWith(",0,0.04,0.02,0.94,,-1.25\n"));
  for (const char* table :
       {"\xEF\xBB\xBFsep=;\r\nTemperature, pressure and delay;;;;;;\r\n;;;;;;\r\n"
        "T (K);P [BAR];x_h2 (%);X_O2 / %;X_Ar, %;Measured Delay (\xB5s);error\r\n"
        "1.200;2,015;4;2;94;150;0,5\r\n;;;;;;\r\n1.273,15;10;4;2;94;n/a;-1,25\r\n\r\n",
        "# TEMPERATURE\tPRESSURE\tX H2\tX O2\tX AR\tIDT\terror\t\nK\t(kPa)\t-\t-\t-\tMS\t\t\n# a remark\n"
        "1 200\t201.5\t0.04\t0.02\t0.94\t0.15\t0.5\t\n1273.15\t1,000\t0.04\t0.02\t0.94\t\t-1.25\t",
        "\"T5\", \"pressure_MPa\", X_H2, X_O2, X_AR, \"ignition delay\nin s\", error\n---,---\n"
        "\"1,200\", 0.2015, 4%, 2%, 94%, 150 us, 0.5\n1000 °C, 10 bar, 0.04, 0.02, 0.94, -, -1.25\n"})
    EXPECT_EQ(result_of(table), clean) << table;
}

TEST_F(Shots, CarryOtherColumnsAsText) {
  result_of("T,p,delay,=cmd,,T_c,pressure_rise\n1200,1e5,=1+1,\"a,\"\"b\"\"\nc\",x;@y,-5,+A1\n",
            "--fuel H2 --phi 1 --plot p.svg");
  EXPECT_THAT(
      text(),
      AllOf(
          StartsWith("temperature,pressure,phi,delay,status,input_delay,'=cmd,column_5,T_c,pressure_rise\n"),
          EndsWith(",0,'=1+1,\"a,\"\"b\"\"\nc\",\"x;@y\",-5,'+A1\n")));
  EXPECT_THAT(text("p.svg"), Not(HasSubstr("measured")));
}

TEST_F(Shots, AreRefusedWithTheirLineAndCause) {
  for (const auto& [table, message] : std::map<std::string, std::string>{
           {"", "no row has the heading 'temperature'"},
           {"T_c,p\n900,1e5\n", "shots.csv:1: there is no column 'temperature'"},
           {"title\n\ntemperature,phi\n1200,1\n", "shots.csv:3: there is no column 'pressure'"},
           {"T,p\n", "no row below the headings"},
           {"T,p,T (K)\n1200,1e5,1300\n", "both give the temperature"},
           {"T,p (K)\n1200,1e5\n", "column 'p (K)': 'K' is not a unit of pressure"},
           {"T,p,note\n1200,1e5,\"two\nlines\"\n\n,1e5,\n", "shots.csv:5: column 'T': there is no value"},
           {"T,p\n1200,1e5\nmean,1e5\n", "shots.csv:3: column 'T': 'mean' is not a finite number"},
           {"T,p\n1200,-1e5\n", "must be positive"},
           {"T,p\n1200,20\n", "'20' is unlikely in SI units; put the unit in the heading"},
           {"T;p (bar)\n1200;1,013\n",
            "shots.csv:2: column 'p (bar)': '1,013' may have a decimal mark or a separator"},
           {"T,p (bar)\n1200,\"1,013\"\n", "'1,013' may have a decimal mark or a separator"},
           {"T,p (bar)\n1200,1,5\n", "shots.csv:2: the row has 3 fields, but there are 2 headings"},
           {"T,p,IDT\n1200,1e5\n", "shots.csv:2: the row ends before the column 'IDT'"},
           {"T,p,note\n1200,1e5,\"open\n1300,1e5,\"b\"\n",
            "shots.csv:2: a quotation mark is stray or unclosed"},
           {"T,p,X_CH4\n1200,1e5,1\n", "column 'X_CH4': unknown species 'CH4'"},
           {"T,p,X_H2,x_h2\n1200,1e5,1,1\n", "another column has that species"},
           {"T,p,Y_H2\n1200,1e5,1\n", "by mole"}})
    expect_refused(table, message);
  expect_refused("T,p,X_H2\n1200,1e5,1\n", "--fuel: shots.csv gives that in its columns X_", "--fuel H2");
  expect_refused("T,p,X_H2 (%),X_O2 (%),X_AR\n1200,1e5,0.4,0.2,99.4\n",
                 "shots.csv:2: column 'X_AR': '99.4' is a fraction above 1", "");
  expect_refused("T,p,phi\n1200,1e5,1\n", "the mixture is missing", "");
  expect_refused("T,p,X_H2\n1200,1e5,0\n", "shots.csv:2: the columns X_ need a finite sum above 0", "");
  expect_refused("T,p\n1200,1e5\n", "--pressure: shots.csv gives that", "--fuel H2 -p 1bar");
  expect_refused("T\n1200\n", "has several values", "--fuel H2 -p 1bar,2bar");
  expect_refused("T,p\n1200,1e5\n", "is the states file", "--fuel H2 --phi 1 -o shots.csv");
}

TEST_F(Shots, WarnOfWhatWasProbablyLeftOut) {
  folder.write("shots.csv", "T,p,X_H2,X_O2,measured_delay\n1200,1e5,0.04,0.02,150\n");
  const Outcome outcome = run(ignite);
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("sum to 0.06"), HasSubstr("is read in seconds")));
}

TEST_F(Shots, WarnOfAColumnThatIsNotUsed) {
  const auto warnings = [&](const std::string& table, const std::string& options) {
    folder.write("shots.csv", table);
    const Outcome outcome = run(ignite + options);
    EXPECT_EQ(outcome.code, 0) << table;
    return outcome.err;
  };
  EXPECT_THAT(warnings("T,p,Equiv. ratio\n1200,1e5,0.5\n", "--fuel H2"), HasSubstr("every shot has phi 1"));
  EXPECT_THAT(warnings("T,p,phi\n1200,1e5,1\n1200,1e5,2\n", "--composition H2:2,O2:1"),
              HasSubstr("shots.csv:3: column 'phi': is only a label"));
  EXPECT_THAT(warnings("temperature,T5 (K),p,phi\n295,1200,1e5,1\n", "--fuel H2"),
              HasSubstr("column 'T5 (K)': is not read, since column 'temperature' gives"));
  EXPECT_EQ(warnings("T5 (K),t (ms),p,phi\n1200,2,1e5,1\n", "--fuel H2"), "");
}

TEST_F(Shots, OfTheExampleHaveCanterasDelays) {
  const std::string example = std::filesystem::absolute("docs/examples/studies/validate.yaml");
  const YAML::Node summary =
      succeed("ignition --config '" + example + "' -o out.csv --plot p.svg --json").json();
  // From tools/support/delays.py, with Cantera 3.2.
  const Numbers expected{9.995799e-04, 9.964140e-04, 5.738002e-04, 4.209689e-04, 2.114741e-04},
      measured{471.54e-6, 448.03e-6, 291.57e-6, 205.93e-6, 88.11e-6};
  double product = 1;
  for (std::size_t shot = 0; shot < expected.size(); ++shot) {
    EXPECT_NEAR(number(shot, 3) / expected[shot], 1, 1e-3);
    EXPECT_EQ(number(shot, 9), measured[shot]);
    product *= expected[shot] / measured[shot];
  }
  EXPECT_NEAR(summary["computed_over_measured"]["geometric_mean"].as<double>(), std::pow(product, 0.2), 3e-3);
  EXPECT_THAT(text("p.svg"),
              AllOf(HasSubstr(">measured<"), HasSubstr("99 % AR, 2.2 bar"), Not(HasSubstr("nan"))));
}

}  // namespace
}  // namespace chemlanes::test
