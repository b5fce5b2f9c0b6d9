#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "support/scratch_folder.hpp"
#include "support/solver_fixture.hpp"

namespace chemlanes::testing {
namespace {

Options in_doubles(Options options) {
  options.precision = Precision::double_precision;
  return options;
}

/// A and B turn into each other at this rate, and B slowly into C. No heat is released.
Mechanism isomers(double fast_rate) {
  std::ostringstream text;
  text << "phases:\n- {name: gas, thermo: ideal-gas, species: [A, B, C], kinetics: gas}\nspecies:\n";
  for (const char* name : {"A", "B", "C"})
    text << "- {name: " << name << ", composition: {N: 2}, thermo: {model: constant-cp, cp0: 3.0e+4}}\n";
  text << "reactions:\n- {equation: A <=> B, rate-constant: {A: " << fast_rate << ", b: 0, Ea: 0}}\n"
       << "- {equation: B => C, rate-constant: {A: 2.0e+4, b: 0, Ea: 0}}\n";
  return read_mechanism(test::ScratchFolder().write("isomers.yaml", text.str()));
}

TEST(Precision, ASlowModeSurvivesBesideAnEquilibriumOfAnySpeed) {
  for (const double fast_rate : {1e11, 1e12, 1e13, 1e15, 1e17}) {
    const Mechanism mechanism = isomers(fast_rate);
    Batch cells;
    cells.dt = {1e-7, 1e-6, 1e-5, 9e-5};
    for (std::size_t i = 0; i < cells.dt.size(); ++i)
      cells.add(mechanism, 1000, 1e5, {{"A", 0.5}, {"B", 0.5}});
    for (const Options& options : every_lanes_type()) {
      const Batch result = advance(mechanism, options, cells, 0);
      for (int i = 0; i < cells.size(); ++i) {
        const double made = -std::expm1(-1e4 * cells.dt[i]);
        EXPECT_NEAR(result.fraction(i, 2), made, 1e-5 * made) << describe(options) << ' ' << fast_rate;
      }
    }
  }
}

TEST(Precision, AmountsBeyondAFloatsRangeAreFollowedToTheirTolerance) {
  const Mechanism mechanism = isomers(1e8);
  for (const double trace : {1e-30, 1e-55}) {
    Batch cells;
    cells.add(mechanism, 1000, 1e5, {{"A", trace}, {"B", trace}, {"C", 1}});
    for (Options options : every_lanes_type()) {
      options.atol = 1e-8 * trace;
      const Batch result = advance(mechanism, options, cells, 9e-5);
      // The slow mode of the two rate equations, whose fast one has died away.
      const double rate = 1e8 + 1e4 - std::hypot(1e8, 1e4), left = 2 * trace * std::exp(-rate * 9e-5);
      EXPECT_NEAR(result.fraction(0, 0) + result.fraction(0, 1), left, 1e-5 * left) << describe(options);
    }
  }
}

/// Burning hydrogen, for intervals from a nanosecond to a second and at pressures up to 1000 bar. Some cells
/// keep to floats, some outgrow them, and some never try them.
Batch burning_cells(const Mechanism& mechanism) {
  Batch cells;
  for (int i = 0; i < 45; ++i) {
    cells.add(mechanism, 1500 + 30 * i, 1e5 * std::pow(10, i % 4),
              {{"H2", 0.03}, {"O2", 0.22}, {"N2", 0.75}});
    cells.dt.push_back(std::vector{1e-9, 1e-6, 9e-5, 1e-3, 1.0}[i % 5]);
  }
  return cells;
}

TEST(Precision, FloatsTakeTheStepsOfDoublesToTheSameEnd) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  const Batch cells = burning_cells(mechanism);
  for (const Options& options : every_lanes_type()) {
    if (options.lanes == Lanes::compiled) continue;  // They hand cells over, and have tests of their own.
    SCOPED_TRACE(describe(options));
    const Batch mixed = advance(mechanism, options, cells, 0),
                exact = advance(mechanism, in_doubles(options), cells, 0);
    EXPECT_NE(mixed.mass_fractions, exact.mass_fractions);
    EXPECT_LE(mixed.report.steps, 1.01 * exact.report.steps);
    for (std::size_t i = 0; i < exact.mass_fractions.size(); ++i)
      EXPECT_NEAR(mixed.mass_fractions[i], exact.mass_fractions[i],
                  2 * (options.atol + options.rtol * exact.mass_fractions[i]));
  }
}

TEST(Precision, ACellsBitsDoNotDependOnItsNeighboursPrecision) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  const Batch cells = burning_cells(mechanism);
  Options serial, simd;
  serial.lanes = Lanes::serial;
  simd.lanes = Lanes::simd;
  const Batch alone = advance(mechanism, serial, cells, 0);
  for (const int threads : {1, 4, 12}) {  // Fewer cells for each thread take narrower packs.
    simd.threads = threads;
    const Batch packed = advance(mechanism, simd, cells, 0);
    EXPECT_EQ(packed.mass_fractions, alone.mass_fractions) << threads;
    EXPECT_EQ(packed.steps, alone.steps) << threads;
  }
}

TEST(Precision, RatesAndTheirJacobianKeepAllDigits) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  Batch cells = burning_cells(mechanism);
  cells.jacobian.resize(static_cast<std::size_t>(cells.size()) * (cells.species() + 1) *
                        (cells.species() + 1));
  Options options;
  options.lanes = Lanes::simd;
  const Batch usual = rates(mechanism, options, cells), exact = rates(mechanism, in_doubles(options), cells);
  EXPECT_EQ(usual.production_rates, exact.production_rates);
  EXPECT_EQ(usual.jacobian, exact.jacobian);
}

}  // namespace
}  // namespace chemlanes::testing
