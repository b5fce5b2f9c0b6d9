// Transport data: from YAML, from a Chemkin file and from a TRANSPORT section.
#include <gmock/gmock.h>

#include "chemlanes/mechanism/model/checks.hpp"
#include "mechanism/chemkin/samples.hpp"
#include "mechanism/samples.hpp"

namespace chemlanes::test {
namespace {

using detail::samples::record, detail::samples::replaced;
using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::Not;

const std::string chemistry = "ELEM H O END\nSPEC H H2O END\nTHERMO\n" + record("H", "H   1") +
                              record("H2O", "H   2O   1") + "END\nREACTIONS\nH+H2O=>H2O+H 1 0 0\nEND\n";
const std::string records = "H   0 145.0 2.05  0     0   0\nH2O 2 572.4 2.605 1.844 1.5 4\n";
const std::string yaml = R"(phases: [{name: gas, thermo: ideal-gas}]
units: {length: cm}
species:
- name: H2O
  composition: {H: 2, O: 1}
  thermo: {model: constant-cp}
  transport:
    model: gas
    geometry: nonlinear
    well-depth: 572.4
    diameter: 2.605
    dipole: 1.844
    polarizability: 1.5
    rotational-relaxation: 4
    acentric-factor: 0.344
)";

std::vector<double> water_of(const Mechanism& mechanism) {
  const auto& data = mechanism.model().species.back().transport;
  if (!data) return {};
  return {static_cast<double>(data->geometry),
          data->well_depth,
          data->diameter,
          data->dipole,
          data->polarizability,
          data->rotational_relaxation};
}
const auto is_water = ElementsAre(2, 572.4, 2.605, 1.844, 1.5, 4);

Mechanism with_file(const std::string& text, const std::string& transport) {
  const ScratchFolder folder;
  ReadOptions options;
  options.transport_file = folder.write("tran.dat", transport);
  return load(text, options);
}

std::string transport_refusal(const Mechanism& mechanism) {
  return refusal_of([&] { detail::mechanism::require_transport(mechanism.model()); });
}

TEST(TransportData, AreTheSameFromEachSourceAndAfterConversion) {
  for (const Mechanism& mechanism :
       {load(yaml), with_file(chemistry, records), load(chemistry + "TRANSPORT\n" + records + "END\n")}) {
    EXPECT_TRUE(mechanism.has_transport());
    EXPECT_THAT(water_of(mechanism), is_water);
    EXPECT_THAT(to_yaml(mechanism), HasSubstr("transport: mixture-averaged"));
    EXPECT_THAT(water_of(parse_mechanism(to_yaml(mechanism))), is_water);
  }
  EXPECT_THAT(to_yaml(load(yaml)), HasSubstr("acentric-factor: 0.344"));
}

TEST(TransportData, ChangeTheirOwnHashAndNotThatOfTheChemistry) {
  const Mechanism mechanism = with_file(chemistry, records);
  EXPECT_EQ(mechanism.content_hash(), load(chemistry).content_hash());
  EXPECT_NE(transport_hash(mechanism.model()),
            transport_hash(with_file(chemistry, replaced(records, "2.05", "2.06")).model()));
}

TEST(TransportData, ThatAreMissingAreNamed) {
  const Mechanism none = load(chemistry), some = with_file(chemistry, "H 0 145 2.05 0 0 0\n");
  EXPECT_FALSE(some.has_transport());
  EXPECT_THAT(transport_refusal(none), HasSubstr("2 of its 2 species: H, H2O;"));
  EXPECT_THAT(transport_refusal(some), HasSubstr("1 of its 2 species: H2O;"));
  EXPECT_THAT(to_yaml(some), AllOf(HasSubstr("well-depth: 145.0"), Not(HasSubstr("mixture-averaged"))));
}

TEST(TransportFile, ReadsAsPeopleSaveIt) {
  for (const std::string& text :
       {"\xEF\xBB\xBF" + replaced(records, "\n", "\r\n"), replaced(records, " ", "\t"),
        "A title\nTRANSPORT ALL\n" + records + "END\nH2O H -10.9 2.7 -0.1 0.005\n",
        "! A comment\nXE 7 none\n" + records + "H2O 2 1 1 0 0 0\n", replaced(records, "H2O 2 ", "h2o 2.0 "),
        "h2o 2 1 1 0 0 0\n" + records, replaced(records, "572.4", "5.724D+02"),
        replaced(records, "1.5 4", "1.5 4 (estimated)")})
    EXPECT_THAT(water_of(with_file(chemistry, text)), is_water) << text;
}

TEST(TransportFile, YieldsToASectionAndReplacesTheDataOfYaml) {
  const std::string other = replaced(records, "572.4", "600");
  EXPECT_THAT(water_of(with_file(chemistry + "TRANSPORT\n" + records + "END\n", other)), is_water);
  EXPECT_THAT(water_of(with_file(replaced(yaml, "572.4", "600"), records)), is_water);
  EXPECT_THAT(with_file(replaced(yaml, "572.4", "deep"), records).warnings(),
              testing::Each(Not(HasSubstr("transport"))));
}

TEST(TransportFile, ThatHasNoneOfTheSpeciesIsRefused) {
  EXPECT_THAT(refusal_of([] { return with_file(chemistry, "AR 0 136.5 3.33 0 0 0\n"); }),
              HasSubstr("tran.dat: this was given as the transport file"));
}

const Refusals malformed_records{{"H2O 2 572.4 2.605 1.844 0", "has 5 numbers, but needs 6"},
                                 {"H2O 2 572 4 2.605 1.844 0 4", "has 7 numbers, but needs 6"},
                                 {"H2O 2 572,4 2.605 1.844 0 4", "'572,4' for its well depth"},
                                 {"H2O 2 572.4 nan 1.844 0 4", "'nan' for its diameter"},
                                 {"H2O 3 572.4 2.605 1.844 0 4", "the geometry 3"},
                                 {"H2O 1.5 572.4 2.605 1.844 0 4", "the geometry 1.5"},
                                 {"H2O 0 572.4 2.605 1.844 0 4", "the species has 3 atoms"},
                                 {"H 1 145 2.05 0 0 0", "the species has 1 atom"},
                                 {"H2O 2 0 2.605 1.844 0 4", "well depth of 0"},
                                 {"H2O 2 572.4 2.605 -1.844 0 4", "dipole moment of -1.844"}};

TEST(MalformedTransport, InAFileIsRefusedWithItsLineAndCause) {
  for (const auto& [line, cause] : malformed_records) {
    const std::string text = "! A comment\n" + line;
    EXPECT_THAT(refusal_of([&] { return with_file(chemistry, text); }),
                AllOf(HasSubstr("tran.dat:2: the transport record of H"), HasSubstr(cause)));
  }
}

TEST(MalformedTransport, InASectionLeavesTheChemistryUsable) {
  for (const auto& [line, cause] : malformed_records) {
    const Mechanism mechanism = load("TRANSPORT\n" + line + "\nEND\n" + chemistry);
    const auto names_the_fault = AllOf(HasSubstr("sample.yaml:2: the transport record"), HasSubstr(cause));
    EXPECT_EQ(mechanism.content_hash(), load(chemistry).content_hash());
    EXPECT_THAT(mechanism.warnings(), testing::Contains(names_the_fault));
    EXPECT_THAT(transport_refusal(mechanism), names_the_fault);
  }
}

TEST(MalformedTransport, InYamlLeavesTheChemistryUsable) {
  for (const auto& [text, message] : Refusals{
           {replaced(yaml, "nonlinear", "bent"), ":9: unknown geometry 'bent'"},
           {replaced(yaml, "nonlinear", "atom"), ":8: the transport record of H2O has the geometry atom"},
           {replaced(yaml, "2.605", "2.605 A"), ":11: expected a finite number"},
           {replaced(yaml, "    diameter: 2.605\n", ""), ":8: the key 'diameter' is missing"},
           {replaced(yaml, "dipole", "dipol"), ":12: unknown key 'dipol'; did you mean 'dipole'?"},
           {replaced(yaml, "model: gas", "model: water"), ":8: the transport model"}}) {
    const Mechanism mechanism = load(text);
    EXPECT_THAT(water_of(mechanism), IsEmpty());
    EXPECT_THAT(mechanism.warnings(), testing::Contains(HasSubstr(message)));
    EXPECT_THAT(transport_refusal(mechanism), HasSubstr("sample.yaml" + message));
  }
}

}  // namespace
}  // namespace chemlanes::test
