// Holds thermo(), the rates of progress and a mechanism's facts against Cantera's answers in data/.

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numeric>

#include "chemlanes/error.hpp"
#include "reference/reference_file.hpp"
#include "support/placement.hpp"

namespace chemlanes::testing {
namespace {

using ::testing::DoubleNear, ::testing::ElementsAre, ::testing::HasSubstr, ::testing::Pointwise,
    ::testing::ThrowsMessage;

class Properties : public ::testing::TestWithParam<std::string> {
 protected:
  Properties() { start_kokkos(); }

  /// Room for an output, which has this name in the file.
  Numbers& output(const std::string& name, int columns = 1) {
    return outputs_[name] = Numbers(reference.cells.size() * columns, -1.0);
  }

  Cells state(Placement& place) {
    Cells cells;
    cells.temperature = place.per_cell(batch.temperature);
    cells.pressure = place.per_cell(batch.pressure);
    cells.mass_fractions = place.per_column(batch.mass_fractions, batch.size());
    return cells;
  }

  void expect_outputs() const {
    for (const auto& [name, values] : outputs_) {
      Numbers wanted;
      for (const YAML::Node& cell : reference.cells) {
        const Numbers row =
            cell[name].IsScalar() ? Numbers{cell[name].as<double>()} : cell[name].as<Numbers>();
        wanted.insert(wanted.end(), row.begin(), row.end());
      }
      ASSERT_EQ(values.size(), wanted.size()) << name;
      for (std::size_t i = 0; i < values.size(); ++i)
        EXPECT_NEAR(values[i], wanted[i], 1e-10 * std::abs(wanted[i])) << name << ", value " << i;
    }
  }

  const Reference reference{"properties-" + GetParam()};
  const int species = reference.mechanism.species_count(), reactions = reference.mechanism.reaction_count();
  Batch batch = batch_of(reference.cells);

 private:
  std::map<std::string, Numbers> outputs_;
};

TEST_P(Properties, ThermoAndRatesOfProgress) {
  for (const Options& options : every_lanes_type()) {
    SCOPED_TRACE(describe(options));
    const Solver solver(reference.mechanism, options);
    Placement place(solver);
    Thermo thermo;
    thermo.entropy = place.per_cell(output("entropy"));
    thermo.sound_speed = place.per_cell(output("sound-speed"));
    thermo.species_cp = place.per_column(output("species-cp", species), batch.size());
    thermo.mole_fractions = place.per_column(output("mole-fractions", species), batch.size());
    Rates rates;
    rates.forward_rates = place.per_column(output("forward-rates", reactions), batch.size());
    rates.reverse_rates = place.per_column(output("reverse-rates", reactions), batch.size());
    const Cells cells = state(place);
    EXPECT_EQ(solver.thermo(cells, thermo).advanced, batch.size());
    EXPECT_EQ(solver.rates(cells, rates).advanced, batch.size());
    place.bring_back();
    expect_outputs();
  }
}

TEST_P(Properties, TemperatureFromPressureAndDensity) {
  Numbers density, partial_densities = batch.mass_fractions;
  for (const YAML::Node& cell : reference.cells) density.push_back(cell["density"].as<double>());
  for (std::size_t i = 0; i < partial_densities.size(); ++i) partial_densities[i] *= density[i / species];
  for (const Options& options : every_lanes_type()) {
    for (const bool per_volume : {false, true}) {
      SCOPED_TRACE(describe(options));
      const Solver solver(reference.mechanism, options);
      Placement place(solver);
      Cells cells;
      cells.given = Given::pressure_and_density;
      cells.pressure = place.per_cell(batch.pressure);
      if (per_volume) {
        cells.partial_densities = place.per_column(partial_densities, batch.size());
      } else {
        cells.density = place.per_cell(density);
        cells.mass_fractions = place.per_column(batch.mass_fractions, batch.size());
      }
      Thermo thermo;
      thermo.temperature = place.per_cell(output("temperature"));
      thermo.entropy = place.per_cell(output("entropy"));
      EXPECT_EQ(solver.thermo(cells, thermo).advanced, batch.size());
      place.bring_back();
      expect_outputs();
      EXPECT_THAT([&] { return solver.advance(cells, 1e-6); },
                  ThrowsMessage<InputError>(HasSubstr("needs its temperature")));
    }
  }
}

TEST_P(Properties, EveryReactionConservesTheElementsThatMakeUpTheWeights) {
  const Mechanism& mechanism = reference.mechanism;
  const Numbers weights = mechanism.atomic_weights();
  for (int k = 0; k < species; ++k) {
    EXPECT_NEAR(std::inner_product(weights.begin(), weights.end(), mechanism.composition(k).begin(), 0.0),
                mechanism.molecular_weights()[k], 1e-12);
  }
  for (int i = 0; i < reactions; ++i) {
    const auto atoms_of = [&](const Numbers& coefficients) {
      Numbers atoms(weights.size());
      for (int k = 0; k < species; ++k) {
        if (coefficients[k] == 0) continue;
        for (std::size_t e = 0; e < atoms.size(); ++e)
          atoms[e] += coefficients[k] * mechanism.composition(k)[e];
      }
      return atoms;
    };
    EXPECT_THAT(atoms_of(mechanism.reactant_coefficients(i)),
                Pointwise(DoubleNear(1e-12), atoms_of(mechanism.product_coefficients(i))));
  }
}

INSTANTIATE_TEST_SUITE_P(Mechanisms, Properties, ::testing::Values("gri30", "dodecane", "every-form"));

TEST(MechanismFacts, AreThoseOfTheFile) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  EXPECT_THAT(mechanism.element_names(), ElementsAre("O", "H", "Ar", "N"));
  EXPECT_THAT(mechanism.composition(mechanism.species_index("H2O")), ElementsAre(1, 2, 0, 0));
  EXPECT_EQ(mechanism.equations().at(0), "2 O + M <=> O2 + M");
  EXPECT_EQ(mechanism.equations().at(21), "2 OH (+M) <=> H2O2 (+M)");
  EXPECT_THAT(mechanism.reactant_coefficients(0), ElementsAre(0, 0, 2, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(mechanism.product_coefficients(0), ElementsAre(0, 0, 0, 1, 0, 0, 0, 0, 0, 0));
  EXPECT_THROW(static_cast<void>(mechanism.composition(-1)), InputError);
  EXPECT_THROW(static_cast<void>(mechanism.product_coefficients(mechanism.reaction_count())), InputError);
}

}  // namespace
}  // namespace chemlanes::testing
