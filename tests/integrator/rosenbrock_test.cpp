#include <gtest/gtest.h>

#include <numeric>
#include "integrator/small_system.hpp"

namespace chemlanes::testing {
namespace {

using detail::integrator::rodas3;
using detail::integrator::rodas5p;
using detail::integrator::Tableau;
using Vector = std::vector<Complex>;

/// A nonlinear, time-dependent DAE of index 1, with the solution y = exp(sin t), z = y^2 + t.
Vector dae(Complex t, const Vector& u) {
  const Complex y = u[0], z = u[1];
  return {std::cos(t) * (z - t) / y, (y * y + t) / z - 1.0};
}

TEST(Rosenbrock, EachMethodHasItsOrderOnATimeDependentDae) {
  for (const Tableau& method : {rodas3, rodas5p}) {
    const auto error = [&](int steps) {
      SmallSystem system(dae, {1, 1}, 1);
      double largest = 0;
      for (int i = 0; i < steps; ++i) {
        EXPECT_TRUE(system.attempt(method, 1.0 * i / steps, 1.0 / steps).resolved);
        system.accept();
        largest = std::fmax(largest, std::abs(system.state()[0] - std::exp(std::sin((i + 1.0) / steps))));
      }
      return largest;
    };
    EXPECT_NEAR(std::log2(error(80) / error(160)), method.order, 0.25);
  }
}

TEST(Rosenbrock, TheErrorEstimateHasTheOrderThatTheControllerAssumes) {
  for (const Tableau& method : {rodas3, rodas5p}) {
    const double t = 0.3, y = std::exp(std::sin(t));
    SmallSystem system(dae, {y, y * y + t}, 1);
    const double longer = system.attempt(method, t, 0.004).error,
                 shorter = system.attempt(method, t, 0.002).error;
    EXPECT_NEAR(std::log2(longer / shorter), method.order, 0.25);
  }
}

/// A disturbance that is small beside the amount, so that only the linear rules judge it.
Vector decay(Complex /*t*/, const Vector& y) { return {1000.0 - y[0]}; }

TEST(Rosenbrock, TheEstimateCoversTheErrorOfADecayingModeAtAnyStep) {
  for (const Tableau& method : {rodas3, rodas5p}) {
    for (int power = -4; power < 20; ++power) {
      const double h = std::ldexp(1.0, power);
      SmallSystem system(decay, {1001}, 1, 0, 1);
      const double estimate = system.attempt(method, 0, h).error;
      system.accept();
      const double error = std::abs(system.state()[0] - 1000 - std::exp(-h));
      EXPECT_LT(error, 1.2 * estimate) << "order " << method.order << ", h " << h;
      if (h > 100) {
        EXPECT_GT(error, 0.9 * estimate) << "order " << method.order << ", h " << h;
      }
    }
  }
}

TEST(Rosenbrock, AToleranceLooserThanAThousandthIsFollowedHalfway) {
  const auto error_at = [](double rtol) {
    return SmallSystem(decay, {1001}, 1, rtol, 1e-30).attempt(rodas5p, 0, 1).error;
  };
  EXPECT_NEAR(error_at(1e-5) / error_at(1e-3), 100, 1e-6);
  EXPECT_NEAR(error_at(1e-3) / error_at(1e-1), 10, 1e-6);
}

/// A step of y' = 1 from 0 to 1, in which the solve of one stage is off by this share.
double step_with_wrong_solve(const Tableau& method, int wrong_stage, double share) {
  std::vector<double> stages;
  for (int s = 0; s < method.stages; ++s) {
    const double right = std::inner_product(stages.begin(), stages.end(), method.c[s], 1.0);
    stages.push_back(method.gamma * right * (s == wrong_stage ? 1 + share : 1));
  }
  return std::inner_product(stages.begin(), stages.end(), method.a[method.stages - 1], stages.back());
}

TEST(Rosenbrock, TheStagesThatMagnifyRoundingAreMarked) {
  for (const Tableau& method : {rodas3, rodas5p}) {
    for (int s = 0; s < method.stages; ++s)
      EXPECT_EQ(std::abs(step_with_wrong_solve(method, s, 1e-6) - 1) > 1e-6, method.magnifies[s]) << s;
  }
}

/// An atom turns into a heavy radical.
Vector abstraction(Complex /*t*/, const Vector& y) { return {-y[0], y[0]}; }

TEST(Rosenbrock, SettingAnOvershootToZeroMakesNoSeedForAPool) {
  constexpr double seed = 1e-13;
  int accepted = 0;
  for (int power = 3; power < 24; ++power) {
    SmallSystem system(abstraction, {seed, 0}, 2, 1e-6, 1e-10);
    system.make_heavy(1, 100);
    if (system.attempt(rodas5p, 0, std::ldexp(1.0, power), true).error > 1) continue;
    system.accept();
    ++accepted;
    EXPECT_NEAR(system.state()[0] + system.state()[1], seed, 5e-5 * seed) << power;
  }
  EXPECT_GT(accepted, 0);
}

TEST(Rosenbrock, AStepThatContinuesIsJudgedByWhatIsLeftOfItsError) {
  // The atol is so small that all of it applies.
  SmallSystem system(decay, {1001}, 1, 0, 1e-10);
  for (const double h : {-1.0, 0.1, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 1e3}) {
    const double share = system.attempt(rodas5p, 0, h, true).error / system.attempt(rodas5p, 0, h).error;
    // Between its zeros, w (2 w - 1)^2 rises to 2 / 27.
    EXPECT_NEAR(share, std::exp(-h), 2.0 / 27 + 0.1 * std::exp(-h)) << h;
    EXPECT_GT(share, 0.0199) << "no more than 50 tolerances are hidden, at " << h;
  }
}

// The two problems and their solutions are those of the Test Set for IVP Solvers (Mazzia and Magherini,
// 2008).
Vector robertson(Complex /*t*/, const Vector& y) {
  const Complex first = 0.04 * y[0] - 1e4 * y[1] * y[2], second = 3e7 * y[1] * y[1];
  return {-first, first - second, second};
}

Vector hires(Complex /*t*/, const Vector& y) {
  const Complex binding = 280.0 * y[5] * y[7] - 1.81 * y[6];
  return {-1.71 * y[0] + 0.43 * y[1] + 8.32 * y[2] + 0.0007,
          1.71 * y[0] - 8.75 * y[1],
          -10.03 * y[2] + 0.43 * y[3] + 0.035 * y[4],
          8.32 * y[1] + 1.71 * y[2] - 1.12 * y[3],
          -1.745 * y[4] + 0.43 * y[5] + 0.43 * y[6],
          -280.0 * y[5] * y[7] + 0.69 * y[3] + 1.71 * y[4] - 0.43 * y[5] + 0.69 * y[6],
          binding,
          -binding};
}

void expect_solution(Slope slope, const std::vector<double>& initial, double end,
                     const std::vector<double>& published) {
  for (const Tableau& method : {rodas3, rodas5p}) {
    SmallSystem system(slope, initial, detail::count_of(initial), 1e-8, 1e-22);
    EXPECT_LT(system.integrate(method, end), method.order == 5 ? 2000 : 50000);
    for (std::size_t i = 0; i < published.size(); ++i)
      EXPECT_NEAR(system.state()[i] / published[i], 1, 1e-6) << i;
  }
}

TEST(Rosenbrock, SolvesRobertsonsProblem) {
  expect_solution(robertson, {1, 0, 0}, 1e11,
                  {0.2083340149701255e-7, 0.8333360770334713e-13, 0.9999999791665050});
}

TEST(Rosenbrock, SolvesHires) {
  expect_solution(
      hires, {1, 0, 0, 0, 0, 0, 0, 0.0057}, 321.8122,
      {0.7371312573325668e-3, 0.1442485726316185e-3, 0.5888729740967575e-4, 0.1175651343283149e-2,
       0.2386356198831331e-2, 0.6238968252742796e-2, 0.2849998395185769e-2, 0.2850001604814231e-2});
}

Vector logistic(Complex /*t*/, const Vector& y) { return {y[0] * (1.0 - y[0])}; }

TEST(Rosenbrock, AGrowingModeFarBelowTheToleranceIsNotSteppedOver) {
  for (const Tableau& method : {rodas3, rodas5p}) {
    SmallSystem system(logistic, {1e-20}, 1, 1e-6, 1e-10);
    const detail::integrator::Attempt<double> leap = system.attempt(method, 0, 1e4);
    EXPECT_LT(leap.error, 1) << "the error estimate alone would accept this step";
    EXPECT_FALSE(leap.resolved);
    system.integrate(method, 1e4);
    EXPECT_NEAR(system.state()[0], 1, 1e-6);
  }
}

TEST(Rosenbrock, AGrowingModeWithoutASeedDoesNotHoldTheStepDown) {
  SmallSystem system(logistic, {0}, 1, 1e-6, 1e-10);
  EXPECT_EQ(system.integrate(rodas5p, 1e9), 1);
  EXPECT_EQ(system.state()[0], 0);
}

TEST(Rosenbrock, AnAmountBelowMinusAtolFailsTheStep) {
  SmallSystem system([](Complex /*t*/, const Vector& /*y*/) { return Vector{-1.0}; }, {1}, 1, 1e-6, 1e-3);
  EXPECT_LT(system.attempt(rodas5p, 0, 1.0005).error, 1);
  system.accept();
  EXPECT_EQ(system.state()[0], 0);
  EXPECT_GT(system.attempt(rodas5p, 0, 0.002).error, 1);
}

}  // namespace
}  // namespace chemlanes::testing
