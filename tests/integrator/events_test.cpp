#include "chemlanes/integrator/events.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace chemlanes::detail::integrator {
namespace {

template <class Function>
PeakFinder<double> sampled(bool of_slope, const std::vector<double>& times, const Function& function) {
  PeakFinder<double> peak(of_slope);
  peak.start(true, times[0], function(times[0]));
  for (std::size_t i = 1; i < times.size(); ++i) peak.add(true, times[i], function(times[i]), true);
  return peak;
}

TEST(PeakFinder, IsExactForAParabolaAtUnevenTimes) {
  const auto peak = sampled(false, {0, 1, 2.5, 2.75, 6, 7}, [](double t) { return 9 - (t - 3) * (t - 3); });
  EXPECT_NEAR(peak.time(), 3, 1e-13);
  EXPECT_EQ(peak.earliest(), 1);
  EXPECT_EQ(peak.latest(), 6);
}

TEST(PeakFinder, FindsACubicsInflectionAtEvenTimes) {
  const auto peak = sampled(true, {0, 1, 2, 3, 4, 5}, [](double t) { return 50 * t - std::pow(t - 2.3, 3); });
  EXPECT_NEAR(peak.time(), 2.3, 1e-13);
  EXPECT_EQ(peak.earliest(), 1);
  EXPECT_EQ(peak.latest(), 4);
}

TEST(PeakFinder, MayFindItAtEitherEnd) {
  EXPECT_EQ(sampled(true, {1, 2, 3, 4}, [](double t) { return t * t; }).time(), 4);
  EXPECT_EQ(sampled(true, {1, 2, 3, 4}, [](double t) { return std::sqrt(t); }).time(), 1);
  EXPECT_EQ(sampled(false, {1, 2, 3, 4}, [](double t) { return -t; }).time(), 1);
  EXPECT_EQ(sampled(true, {1, 2}, [](double /*t*/) { return 5.0; }).time(), 1);
}

TEST(CrossingFinder, ArrivesInAFewStepsFromEitherSide) {
  for (const double sign : {1.0, -1.0}) {
    CrossingFinder<double> crossing;
    crossing.start(true, 1, std::exp(2.5 * sign), 1e-6);
    double time = 0;
    for (int attempts = 0; !crossing.has_arrived(); ++attempts) {
      ASSERT_LT(attempts, 20);
      const double size = std::min(0.3, crossing.aim() - time);
      if (!crossing.overshoots(true, time, size, std::exp(sign * (time + size)))) time += size;
    }
    EXPECT_NEAR(time, 2.5, 1e-7);
  }
}

}  // namespace
}  // namespace chemlanes::detail::integrator
