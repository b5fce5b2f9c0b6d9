#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "chemlanes/analysis/openfoam/case_files.hpp"
#include "chemlanes/analysis/openfoam/gas_fits.hpp"
#include "chemlanes/mechanism/mechanism.hpp"

namespace chemlanes::detail::analysis {
namespace {

using ::testing::Contains, ::testing::HasSubstr;

/// The enthalpy over the gas constant, in K, as OpenFOAM evaluates it.
double enthalpy(const JanafFit& fit, const JanafRanges& ranges, double t) {
  const std::array<double, 7>& a = t < ranges.common ? fit.low : fit.high;
  return ((((a[4] / 5 * t + a[3] / 4) * t + a[2] / 3) * t + a[1] / 2) * t + a[0]) * t + a[5];
}

TEST(OpenFoam, SpeciesShareTheirRanges) {
  const Mechanism gri = read_mechanism("mechanisms/gri30.yaml");
  const JanafRanges ranges = usual_ranges(gri.model());
  EXPECT_THAT((std::array{ranges.low, ranges.common, ranges.high}), ::testing::ElementsAre(200, 1000, 3500));
  const std::vector<JanafFit> fits = fit_janaf(gri.model(), ranges);
  const int methane = gri.species_index("CH4");
  EXPECT_THAT(fits[methane].high, ::testing::ElementsAreArray(gri.model().species[methane].thermo.ranges[1]));
  // The published ranges of HNCO meet at 1478 K. These are Cantera's values, and cp / R is about 8.
  const JanafFit& refitted = fits[gri.species_index("HNCO")];
  EXPECT_NEAR(enthalpy(refitted, ranges, 298.15), -14201.4882372, 1e-6);
  EXPECT_NEAR(enthalpy(refitted, ranges, 1200), -7448.2741905, 1);
  EXPECT_NEAR(enthalpy(refitted, ranges, 3000), 9445.5182306, 1);
}

TEST(OpenFoam, EveryThermoModelBecomesJanaf) {
  const Mechanism mechanism = read_mechanism("tests/kinetics/every-form.yaml");
  const JanafRanges ranges = usual_ranges(mechanism.model());
  const std::vector<JanafFit> fits = fit_janaf(mechanism.model(), ranges);
  // Cantera's values at 1500 K, for constant-cp, NASA9 and Shomate data.
  for (const auto& [name, expected] : {std::pair("H", 29221.37), {"O2", 4786.58}, {"H2O", -23361.25}})
    EXPECT_NEAR(enthalpy(fits[mechanism.species_index(name)], ranges, 1500), expected, 2) << name;
}

TEST(OpenFoam, SutherlandsLawFollowsKineticTheory) {
  const Mechanism gri = read_mechanism("mechanisms/gri30.yaml");
  const SutherlandFit fit = fit_sutherland(gri.model().species[gri.species_index("N2")]);
  // Cantera's viscosities. The law has two parameters, and is worst at the cold end.
  for (const auto& [t, expected] : {std::pair(300.0, 1.809e-05), {1000.0, 4.15e-05}, {2000.0, 6.505e-05}})
    EXPECT_NEAR(fit.factor * std::sqrt(t) / (1 + fit.temperature / t) / expected, 1, t < 500 ? 0.1 : 0.03)
        << t;
}

TEST(OpenFoam, NamesThatItCannotReadAreReplaced) {
  mechanism::Model model = read_mechanism("tests/hard-cells/awkward-names.yaml").model();
  model.species[0].name = "1-N";
  model.species[2].name = "T";
  model.species[5].name = "Y_T";
  const CaseFiles files = openfoam_case_files(model);
  const std::vector<std::string> names{"Y_1-N", "NO", "Y_T_", "N2", "O2", "Y_T", "N2(A,v_1)", "NO+", "E"};
  EXPECT_EQ(parse_mechanism(files.mechanism).species_names(), names);
  for (const std::string& name : names) {
    EXPECT_THAT(files.species, HasSubstr("    " + name + "\n"));
    EXPECT_THAT(files.thermo, HasSubstr(name + "\n{\n"));
  }
  EXPECT_THAT(files.warnings, Contains(HasSubstr("1-N is Y_1-N")));
  EXPECT_THAT(files.warnings, Contains(HasSubstr("viscosity of air")));
}

}  // namespace
}  // namespace chemlanes::detail::analysis
