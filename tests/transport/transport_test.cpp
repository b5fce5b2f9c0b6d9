// Cantera's answers are in tests/reference/data, which tools/make_references.py writes.
#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "chemlanes/batch/arguments/members.hpp"
#include "chemlanes/batch/solver.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/transport/plan/transport_plan.hpp"
#include "support/solver_fixture.hpp"

namespace chemlanes::testing {
namespace {

using ::testing::DoubleNear, ::testing::Each, ::testing::ElementsAre, ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Numbers = std::vector<double>;
using Outputs = std::map<std::string, Numbers>;

constexpr double untouched = -7;
const std::string soret = "thermal_diffusion_coefficients";
const std::vector<std::string> diffusion_kinds{"diffusion_coefficients", "diffusion_coefficients_mole",
                                               "diffusion_coefficients_mass"};

Cells cells_of(Batch& batch) {
  batch.status.resize(batch.size());
  Cells cells;
  cells.temperature = {batch.temperature.data(), batch.size()};
  cells.pressure = {batch.pressure.data(), batch.size()};
  cells.mass_fractions = {batch.mass_fractions.data(), {batch.size(), batch.species()}, {batch.species(), 1}};
  cells.status = {batch.status.data(), batch.size()};
  if (!batch.mask.empty()) cells.mask = {batch.mask.data(), batch.size()};
  return cells;
}

/// All the outputs, or only the one that is named.
Outputs transport(const Mechanism& mechanism, const Options& options, Batch& batch,
                  const std::string& only = "") {
  start_kokkos();
  Outputs outputs;
  Transport arrays;
  const auto give_room = [&](const char* name, auto& array) {
    if (!only.empty() && only != name) return;
    if constexpr (std::is_same_v<decltype(array), PerCell<double>&>) {
      array = {(outputs[name] = Numbers(batch.size(), untouched)).data(), batch.size()};
    } else {
      outputs[name] = Numbers(batch.mass_fractions.size(), untouched);
      array = {outputs[name].data(), {batch.size(), batch.species()}, {batch.species(), 1}};
    }
  };
  detail::batch::for_each_transport_array(give_room, arrays);
  batch.report = Solver(mechanism, options).transport(cells_of(batch), arrays);
  return outputs;
}

struct Reference {
  explicit Reference(const std::string& name)
      : mechanism(read_mechanism("mechanisms/" + name + ".yaml")),
        cells(YAML::LoadFile("tests/reference/data/transport-" + name + ".yaml")["cells"]) {
    for (const YAML::Node& cell : cells) {
      batch.temperature.push_back(cell["temperature"].as<double>());
      batch.pressure.push_back(cell["pressure"].as<double>());
      for (const double fraction : cell["mass-fractions"].as<Numbers>())
        batch.mass_fractions.push_back(fraction);
    }
  }

  /// Thermal diffusion is held against the cell's largest coefficient.
  void expect(const std::string& name, const Numbers& found) const {
    std::string key = name;
    std::replace(key.begin(), key.end(), '_', '-');
    std::size_t i = 0;
    for (const YAML::Node& cell : cells) {
      const Numbers wanted = cell[key].IsScalar() ? Numbers{cell[key].as<double>()} : cell[key].as<Numbers>();
      const auto [least, greatest] = std::minmax_element(wanted.begin(), wanted.end());
      for (const double value : wanted) {
        const double scale = name == soret ? std::max(-*least, *greatest) : value;
        EXPECT_NEAR(found.at(i), value, 1e-7 * scale) << name << "[" << i << "]";
        ++i;
      }
    }
  }

  Mechanism mechanism;
  YAML::Node cells;
  Batch batch;
};

/// A mechanism of one monatomic species, with these transport data.
Mechanism argon(const std::string& data) {
  return parse_mechanism(
      "phases: [{name: gas, thermo: ideal-gas}]\nspecies: [{name: AR, composition: {Ar: 1}, "
      "thermo: {model: constant-cp, cp0: 20786.156545}, transport: {model: gas, geometry: atom, " +
      data + "}}]");
}

TEST(Transport, IsCanterasOnEveryLanesType) {
  for (const char* name : {"h2o2", "gri30"}) {
    Reference reference(name);
    for (const Options& options : every_lanes_type()) {
      SCOPED_TRACE(name + (" on " + describe(options)));
      const Outputs outputs = transport(reference.mechanism, options, reference.batch);
      EXPECT_EQ(reference.batch.report.advanced, reference.batch.size());
      EXPECT_EQ(outputs.size(), 6U);
      for (const auto& [output, values] : outputs) reference.expect(output, values);
    }
  }
}

TEST(Transport, HasTheSameBitsWhateverElseIsAskedForAndOnSerialLanes) {
  Reference reference("h2o2");
  Options serial, simd;
  serial.lanes = Lanes::serial;
  simd.lanes = Lanes::simd;
  simd.threads = 2;
  for (const auto& [name, values] : transport(reference.mechanism, serial, reference.batch))
    EXPECT_EQ(transport(reference.mechanism, simd, reference.batch, name).at(name), values) << name;
}

TEST(Transport, OfAPureGasIsTheLimitOfTheNearlyPure) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  const int n = mechanism.species_count(), hydrogen = mechanism.species_index("H2");
  const int nitrogen = mechanism.species_index("N2");
  Batch batch;
  batch.add(mechanism, 300, 1e5, {{"N2", 1}});
  batch.add(mechanism, 300, 1e5, {{"N2", 1}, {"H2", 1e-13}});
  for (const Options& options : every_lanes_type()) {
    Outputs outputs = transport(mechanism, options, batch);
    EXPECT_THAT(batch.status, Each(status::advanced));
    EXPECT_NEAR(outputs["viscosity"][0] / outputs["viscosity"][1], 1, 1e-10);
    for (const std::string& kind : diffusion_kinds) {
      EXPECT_THAT(outputs[kind], Each(::testing::AllOf(::testing::Gt(0), ::testing::Lt(2e-4)))) << kind;
      EXPECT_NEAR(outputs[kind][hydrogen] / outputs[kind][n + hydrogen], 1, 1e-10) << kind;
    }
    // In a mixture of two, both have the binary coefficient, but for a factor of the weights in the first
    // kind.
    const Numbers& first = outputs[diffusion_kinds[0]];
    EXPECT_NEAR(first[n + nitrogen] / first[n + hydrogen], 2.016 / 28.014, 1e-5);
    for (const std::string& kind : {diffusion_kinds[1], diffusion_kinds[2]})
      EXPECT_NEAR(outputs[kind][n + nitrogen] / outputs[kind][n + hydrogen], 1, 1e-5) << kind;
    EXPECT_THAT(Numbers(outputs[soret].begin(), outputs[soret].begin() + n), Each(0));
  }
}

TEST(Transport, OfOneMonatomicSpeciesFollowsKineticTheory) {
  // At T* = 10, Omega(2,2)* is 0.82435 and A* is 1.1107.
  const Mechanism mechanism = argon("well-depth: 100, diameter: 3.5");
  const double weight = mechanism.molecular_weights()[0], density = 1e5 * weight / (8314.46 * 1000);
  const double viscosity = 2.6696e-6 * std::sqrt(weight * 1000) / (3.5 * 3.5 * 0.82435);
  Batch batch;
  batch.add(mechanism, 1000, 1e5, {{"AR", 1}});
  for (const Options& options : every_lanes_type()) {
    Outputs outputs = transport(mechanism, options, batch);
    EXPECT_NEAR(outputs["viscosity"][0] / viscosity, 1, 5e-4);
    EXPECT_NEAR(outputs["thermal_conductivity"][0] / (3.75 * 8314.46 / weight * viscosity), 1, 5e-4);
    for (const std::string& kind : diffusion_kinds)
      EXPECT_NEAR(outputs[kind][0] / (1.2 * 1.1107 * viscosity / density), 1, 5e-4);
    EXPECT_EQ(outputs[soret][0], 0);
  }
}

TEST(Transport, WithLewisNumbersFollowsTheThermalDiffusivity) {
  Reference reference("h2o2");
  Batch& batch = reference.batch;
  const int n = batch.species();
  Numbers cp(batch.size()), density(batch.size()), rising(n);
  std::iota(rising.begin(), rising.end(), 0.5);
  Thermo thermo;
  thermo.cp = {cp.data(), batch.size()};
  thermo.density = {density.data(), batch.size()};
  start_kokkos();
  ASSERT_EQ(Solver(reference.mechanism).thermo(cells_of(batch), thermo).failed, 0);
  for (Options options : every_lanes_type()) {
    for (const Numbers& lewis : {Numbers{1}, rising}) {
      options.lewis_numbers = lewis;
      Outputs outputs = transport(reference.mechanism, options, batch);
      for (const char* name : {"viscosity", "thermal_conductivity"}) reference.expect(name, outputs[name]);
      EXPECT_THAT(outputs[soret], Each(0));
      for (const std::string& kind : diffusion_kinds) {
        for (int i = 0; i < batch.size() * n; ++i) {
          const double diffusivity = outputs["thermal_conductivity"][i / n] / (density[i / n] * cp[i / n]);
          EXPECT_NEAR(diffusivity / outputs[kind][i], lewis[i % lewis.size()], 1e-12);
        }
      }
    }
  }
}

TEST(Transport, TakesLewisNumbersByColumn) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  Options options;
  options.species = {"N2", "", "H2O2", "HO2", "H2O", "OH", "O2", "O", "H", "H2"};
  options.lewis_numbers = {1, 0, 1, 1, 1, 1, 1, 1, 1, 0.25};
  Batch batch;
  batch.add(mechanism, 300, 1e5, {{"H2", 1}});  // Its first column, which is now nitrogen.
  const Numbers found = transport(mechanism, options, batch).at("diffusion_coefficients");
  EXPECT_THAT(found[9] / found[0], DoubleNear(4, 1e-14));
  EXPECT_EQ(found[1], untouched);
  for (const auto& [lewis, message] : {std::pair(Numbers{1, 2}, "lewis_numbers has 2 values"),
                                       {Numbers{0}, "lewis_numbers[0] is 0"},
                                       {Numbers(10, NAN), "is nan"}}) {
    options.lewis_numbers = lewis;
    EXPECT_THAT([&] { Solver(mechanism, options); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(Transport, LeavesTheOutputsOfMaskedAndFailedCells) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  Batch batch;
  // At 5 K the fit of steam's diffusivity is negative, and at 20,000 K its heat capacity.
  for (const double kelvin : {300.0, -1.0, 5.0, 2e4}) batch.add(mechanism, kelvin, 1e5, {{"H2O", 1}});
  batch.mask = {0, 1, 1, 1};
  for (const Options& options : every_lanes_type()) {
    for (const auto& [name, values] : transport(mechanism, options, batch))
      EXPECT_THAT(values, Each(untouched));
    EXPECT_THAT(batch.status, ElementsAre(status::skipped, status::invalid_state, status::unusable_fits,
                                          status::unusable_fits));
  }
}

TEST(Transport, IsRefusedWithoutSoundData) {
  const Mechanism lacking = read_mechanism("tests/hard-cells/hydrogen.yaml");
  const Mechanism absurd = argon("well-depth: 100, diameter: 1e-200");
  Batch batch, one;
  batch.add(lacking, 300, 1e5, {{"N2", 1}});
  one.add(absurd, 300, 1e5, {{"AR", 1}});
  EXPECT_THAT([&] { transport(lacking, {}, batch); }, ThrowsMessage<InputError>(HasSubstr("H2, O2, N2")));
  EXPECT_THAT([&] { transport(absurd, {}, one); },
              ThrowsMessage<InputError>(HasSubstr("<text>:2: the transport record of AR gives no positive")));
}

TEST(Transport, NeedsAWorkspaceThatIsLinearInTheSpecies) {
  const auto doubles_per_species = [](const Mechanism& mechanism) {
    detail::TableContext context{{}, detail::TableStore(), {}};
    static_cast<void>(detail::transport::plan_transport(mechanism.model(), {}, context));
    return 1.0 * context.workspace.doubles / mechanism.species_count();
  };
  EXPECT_EQ(doubles_per_species(read_mechanism("mechanisms/gri30.yaml")),
            doubles_per_species(read_mechanism("mechanisms/h2o2.yaml")));
}

}  // namespace
}  // namespace chemlanes::testing
