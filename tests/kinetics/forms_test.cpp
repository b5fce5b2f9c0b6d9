#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "support/scratch_folder.hpp"
#include "support/solver_fixture.hpp"

// The rate forms that Cantera lacks, against their formulas. The numbers are those of chemkin-forms.inp.
namespace chemlanes::testing {
namespace {

constexpr double atm = 101325, kelvin = 1200;
constexpr double reactant = 0.05, argon = 0.4, helium = 0.25, water = 0.15;  // All species weigh the same.

/// The total concentration in mol/cm^3.
double total_at(double atmospheres) { return 1e-3 * atmospheres * atm / (8314.46261815324 * kelvin); }

double arrhenius(double factor, double exponent, double activation) {
  return factor * std::pow(kelvin, exponent) * std::exp(-activation / kelvin);
}

/// Troe's falloff rate, which with a centre of 1 is Lindemann's.
double falloff(double low, double high, double collider, double centre) {
  const double reduced = low * collider / high, log_centre = std::log10(centre);
  const double u = std::log10(reduced) - 0.4 - 0.67 * log_centre,
               f = u / (0.75 - 1.27 * log_centre - 0.14 * u);
  return high * reduced / (1 + reduced) * std::pow(centre, 1 / (1 + f * f));
}

/// Checks the first-order rate constant of this reactant, in one batch of cells at all the pressures.
template <class Formula>
void expect_constants(const std::string& name, const std::vector<double>& atmospheres,
                      const Formula& formula) {
  const Mechanism mechanism = read_mechanism("tests/kinetics/chemkin-forms.inp");
  Batch batch;
  for (const double pressure : atmospheres) {
    batch.add(mechanism, kelvin, pressure * atm,
              {{"A", reactant},
               {"B", reactant},
               {"C", reactant},
               {"D", reactant},
               {"AR", argon},
               {"HE", helium},
               {"H2O", water}});
  }
  for (const Options& options : every_lanes_type()) {
    const Batch result = rates(mechanism, options, batch);
    for (int cell = 0; cell < batch.size(); ++cell) {
      const double consumed =
          -result.production_rates[cell * batch.species() + mechanism.species_index(name)];
      const double expected = formula(atmospheres[cell]);
      EXPECT_EQ(result.status[cell], 0);
      EXPECT_NEAR(consumed / (1e3 * reactant * total_at(atmospheres[cell])), expected,
                  1e-11 * std::abs(expected))
          << describe(options) << " at " << atmospheres[cell] << " atm";
    }
  }
}

TEST(ReverseOrders, LeaveTheEquilibriumConstantAsItIs) {
  const Mechanism read = read_mechanism("tests/kinetics/reverse-orders.yaml");
  const Mechanism mechanism = parse_mechanism(to_yaml(read));
  EXPECT_EQ(mechanism.content_hash(), read.content_hash());
  Batch batch;
  batch.add(mechanism, kelvin, atm, {{"A", 0.6}, {"B", 0.4}});
  const double total = 1e3 * total_at(1), a = total * 0.3 / 0.7, b = total * 0.4 / 0.7;
  const double equilibrium = total * std::exp(-2 * (5e6 / kelvin - 2000) / 8314.46261815324);
  const double expected = arrhenius(1000, 0, 2400) * (std::pow(a, 0.8) - std::pow(b, 1.3) / equilibrium);
  for (const Options& options : every_lanes_type())
    EXPECT_NEAR(rates(mechanism, options, batch).production_rates[0] / -expected, 1, 1e-11)
        << describe(options);
}

TEST(Arrhenius, ARateBelowADoublesRangeIsZeroAndLeavesItsNeighboursAlone) {
  const Mechanism mechanism = read_mechanism(test::ScratchFolder().write("barrier.yaml", R"(
units: {activation-energy: K}
phases: [{name: gas, thermo: ideal-gas, species: [A, B], kinetics: gas}]
species:
- {name: A, composition: {N: 2}, thermo: {model: constant-cp, cp0: 3.0e+4}}
- {name: B, composition: {N: 2}, thermo: {model: constant-cp, cp0: 3.0e+4}}
reactions: [{equation: A => B, rate-constant: {A: 1.0e+15, b: 0, Ea: 4.0e+5}}]
)"));
  const std::vector<double> temperatures{0.5, 40, 300, 450, 1200, 6000};
  Batch batch;
  for (const double temperature : temperatures) batch.add(mechanism, temperature, atm, {{"A", 1}});
  for (const Options& options : every_lanes_type()) {
    const Batch result = rates(mechanism, options, batch);
    for (int cell = 0; cell < batch.size(); ++cell) {
      const double temperature = temperatures[cell];
      const double expected = 1e15 * std::exp(-4e5 / temperature) * atm / (8314.46261815324 * temperature);
      EXPECT_NEAR(result.production_rates[2 * cell + 1], expected, 1e-11 * expected)
          << describe(options) << cell;
    }
  }
}

TEST(BathGases, FalloffRatesCountByMoleFraction) {
  expect_constants("A", {1e-3, 1, 30, 1e4}, [](double pressure) {
    const double high = arrhenius(2e6, 0.5, 1000), collider = total_at(pressure) * (1 + 11 * water);
    const double centre = 0.5 * std::exp(-kelvin / 100) + 0.5 * std::exp(-kelvin / 2000);
    return argon * falloff(arrhenius(1e15, -1, 0), high, collider, 0.7 + std::exp(-5000 / kelvin)) +
           helium * falloff(arrhenius(3e12, 0, 200), high, collider, 1) +
           (1 - argon - helium) * falloff(arrhenius(4e15, -1, 500), high, collider, centre);
  });
}

TEST(BathGases, ChemicallyActivatedRatesCountByMoleFraction) {
  expect_constants("D", {0.01, 1, 100}, [](double pressure) {
    const auto activated = [&](double high) { return 3e5 / (1 + 3e5 * total_at(pressure) / high); };
    return helium * activated(7) + (1 - helium) * activated(arrhenius(2, 0, 100));
  });
}

TEST(BathGases, PlogRatesCountByMoleFraction) {
  expect_constants("C", {0.2, 3, 90}, [](double pressure) {
    return argon * arrhenius(5e4, 0, 300) + (1 - argon) * 1e5 * pressure;
  });
}

TEST(Plog, KeepsItsSignAndCrossesZeroLinearly) {
  const auto plog = [](double pressure) {
    const double first = arrhenius(-100, 1, 500), second = arrhenius(-300, 1, 500) - 2e5;
    const double third = arrhenius(400, 1, 0), fourth = arrhenius(9e5, 0, 100);
    if (pressure < 0.01) return first;
    if (pressure < 0.1) return first * std::pow(second / first, std::log10(pressure / 0.01));
    if (pressure < 1) return second + (third - second) * std::log10(pressure / 0.1);
    if (pressure < 10) return third * std::pow(fourth / third, std::log10(pressure));
    return pressure < 50 ? fourth * std::log(50 / pressure) / std::log(5.0) : 0.0;
  };
  expect_constants("B", {1e-3, 0.02, 0.2, 0.9, 4, 20, 70, 500},
                   [&](double pressure) { return 1e6 + plog(pressure); });
}

}  // namespace
}  // namespace chemlanes::testing
