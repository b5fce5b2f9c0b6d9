// Expected properties are Cantera 3.2's.
#include "cli/program.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::DoubleNear, testing::Each, testing::ElementsAre, testing::HasSubstr;

class Properties : public Program {
 protected:
  /// The second cell is invalid.
  Properties() {
    fresh_cells({2}, "valid.h5");
    Hdf5File::create(folder.path("in.h5"))
        .put("temperature", {2}, {1200, -1})
        .put("pressure", {}, {101325})
        .put("mass_fractions", {2, 3}, {0.028, 0.226, 0.746, 0, 0, 1})
        .put_names("species", {"H2", "O2", "N2"});
  }

  /// A Chemkin transport file with made-up numbers, for hydrogen.yaml.
  const std::string records =
      "H2 1 38 2.9 0 0.8 280\nO2 1 107 3.5 0 1.6 3.8\nN2 1 98 3.6 0 1.8 4\nH 0 145 2 0 0 0\n"
      "O 0 80 2.8 0 0 0\nOH 1 80 2.8 0 0 0\nHO2 2 107 3.5 0 0 1\nH2O 2 572 2.6 1.8 0 4\n";
};

TEST_F(Properties, AreCanteras) {
  EXPECT_EQ(run("properties h2o2 in.h5 -o out.h5").code, 1);
  const Hdf5File result = open();
  EXPECT_THAT(result.numbers("status"), ElementsAre(0, -1));
  const std::map<std::string, double> of_first_cell{{"cp", 1579.97034639},
                                                    {"cv", 1184.3568018},
                                                    {"enthalpy", 1331287.35239},
                                                    {"entropy", 10770.0690674},
                                                    {"sound_speed", 795.809992072},
                                                    {"density", 0.213434300102},
                                                    {"viscosity", 4.73245192825e-05},
                                                    {"thermal_conductivity", 0.153973908139},
                                                    {"diffusion_coefficients", 0.00109513980621},
                                                    {"thermal_diffusion_coefficients", -1.87742976576e-06}};
  for (const auto& [name, value] : of_first_cell) {
    const Numbers found = result.numbers(name);
    EXPECT_NEAR(found.front() / value, 1, 1e-9) << name;
    EXPECT_EQ(found.at(found.size() / 2), 0) << name;
  }
  EXPECT_THAT(result.extents("diffusion_coefficients"), ElementsAre(2, 10));
  EXPECT_EQ(result.text_attribute("thermal_conductivity", "units"), "W/m/K");
}

TEST_F(Properties, TakeLewisNumbers) {
  succeed("properties h2o2 valid.h5 -o unity.h5 --lewis 1");
  succeed("properties h2o2 valid.h5 -o out.h5 --lewis H2:0.25,H:0.2");
  const Hdf5File unity = open("unity.h5");
  const double diffusivity =
      unity.numbers("thermal_conductivity")[0] / (unity.numbers("density")[0] * unity.numbers("cp")[0]);
  EXPECT_THAT(unity.numbers("diffusion_coefficients"), Each(DoubleNear(diffusivity, 1e-17)));
  const Numbers found = open().numbers("diffusion_coefficients");
  for (const auto& [species, lewis] : {std::pair(0, 0.25), {1, 0.2}, {2, 1.0}})
    EXPECT_NEAR(diffusivity / found[species], lewis, 1e-14);
  expect_refusal("properties h2o2 valid.h5 -o out.h5 --lewis H2:0", "must be positive");
  expect_refusal("properties h2o2 valid.h5 -o out.h5 --lewis HE:1", "unknown species 'HE'");
}

TEST_F(Properties, WithoutTransportDataAreThermodynamic) {
  const std::string command = "properties hydrogen.yaml valid.h5 -o out.h5";
  const Outcome outcome = run(command);
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("only thermodynamic"), HasSubstr("H2, O2, N2")));
  EXPECT_GT(open().numbers("sound_speed")[0], 0);
  expect_refusal(command + " --lewis 1", "no transport data for 8 of its 8 species");
  EXPECT_FALSE(succeed("check hydrogen.yaml --json").json()["transport"].as<bool>());
}

TEST_F(Properties, TakeATransportFileWhichConvertKeeps) {
  const std::string command = "properties hydrogen.yaml valid.h5 -o out.h5 --transport tran.dat";
  folder.write("tran.dat", records);
  succeed(command);
  succeed("convert hydrogen.yaml --transport tran.dat -o whole.yaml");
  succeed("properties whole.yaml valid.h5 -o again.h5");
  EXPECT_EQ(open("again.h5").numbers("diffusion_coefficients"), open().numbers("diffusion_coefficients"));
  expect_refusal(command + " -o tran.dat", "is the transport file");

  folder.write("tran.dat", records.substr(0, records.find("HO2")));
  expect_refusal(command, "2 of its 8 species: HO2, H2O;");
  folder.write("tran.dat", "N2 1 98 3.6\n" + records);
  expect_refusal(command, "tran.dat:1: the transport record of N2 has 3 numbers");
}

TEST_F(Properties, RefuseAMalformedRecordThatARunOnlyWarnsOf) {
  std::string text = bytes_of("mechanisms/h2o2.yaml");
  folder.write("bent.yaml", text.replace(text.find("nonlinear"), 9, "bent"));
  expect_refusal("properties bent.yaml valid.h5 -o out.h5", "unknown geometry 'bent'");
  const Outcome outcome = run("run bent.yaml valid.h5 -o out.h5 --dt 1us");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("unknown geometry 'bent'"));
}

}  // namespace
}  // namespace chemlanes::test
