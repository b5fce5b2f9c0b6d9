#include "chemlanes/integrator/diagonal_step.hpp"

#include <gtest/gtest.h>

#include "integrator/small_system.hpp"

namespace chemlanes::testing {
namespace {

using Vector = std::vector<Complex>;

/// y = 1 / (1 + t), and what it loses goes to z.
Vector recombination(Complex /*t*/, const Vector& y) { return {-y[0] * y[0], y[0] * y[0]}; }

TEST(DiagonalStep, IsOfSecondOrder) {
  const auto error = [](int steps) {
    SmallSystem system(recombination, {1, 0}, 2);
    for (int i = 0; i < steps; ++i) {
      EXPECT_TRUE(system.attempt_diagonally(1.0 / steps).resolved);
      system.accept();
    }
    EXPECT_NEAR(system.state()[0] + system.state()[1], 1, 1e-14);
    return std::abs(system.state()[0] - 0.5);
  };
  EXPECT_NEAR(std::log2(error(80) / error(160)), 2, 0.05);
}

Vector decay(Complex /*t*/, const Vector& y) { return {1000.0 - y[0]}; }

TEST(DiagonalStep, DampsADecayAtAnyStepAndItsEstimateCoversTheError) {
  for (int power = -4; power < 20; ++power) {
    const double h = std::ldexp(1.0, power);
    SmallSystem system(decay, {1001}, 1, 0, 1);
    const double estimate = system.attempt_diagonally(h).error;
    system.accept();
    const double disturbance = system.state()[0] - 1000;
    EXPECT_LT(std::abs(disturbance), h < 100 ? 1 : 0.1) << h;
    EXPECT_LT(std::abs(disturbance - std::exp(-h)), estimate) << h;
  }
}

/// Two radicals turn into each other a thousand times in a unit of time, and multiply at the rate 0.1.
Vector fast_chain(Complex /*t*/, const Vector& y) {
  return {1000.0 * (y[1] - y[0]) + 0.1 * y[0], 1000.0 * (y[0] - y[1]) + 0.1 * y[1], 1000.0 * y[0]};
}

TEST(DiagonalStep, RefusesToFreezeAGrowingPoolFarBelowAtol) {
  SmallSystem system(fast_chain, {1e-15, 1e-15, 0}, 3, 1e-2, 1e-6);
  const auto attempt = system.attempt_diagonally(0.1);
  EXPECT_LT(attempt.error, 1);
  EXPECT_FALSE(attempt.resolved);

  EXPECT_TRUE(system.attempt_diagonally(5e-4).resolved);
  system.accept();
  EXPECT_NEAR(system.state()[0], 1e-15 * std::exp(0.1 * 5e-4), 1e-27);
}

}  // namespace
}  // namespace chemlanes::testing
