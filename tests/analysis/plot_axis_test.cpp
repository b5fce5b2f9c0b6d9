#include <gtest/gtest.h>

#include "chemlanes/analysis/plot/plot_axis.hpp"

namespace chemlanes::detail {

using namespace analysis;

namespace {

TEST(PlotAxis, HoldsItsValuesAndHasAFewLabels) {
  for (const double low : {3e-9, 1e-3, 0.7, 40.0}) {
    for (const double ratio : {1.0, 1.0001, 1.3, 10.0, 999.0, 1e7, 1e14}) {
      for (const PlotAxis& axis : {time_axis(low, low * ratio), linear_axis(low, low * ratio)}) {
        SCOPED_TRACE(testing::Message() << low << " times " << ratio);
        EXPECT_GT(axis.fraction(low), 0);
        EXPECT_LT(axis.fraction(low * ratio), 1);
        int labels = 0;
        for (const Tick& tick : axis.ticks) labels += tick.label.empty() ? 0 : 1;
        EXPECT_GE(labels, 3);
        EXPECT_LE(labels, 15);
      }
    }
  }
  EXPECT_EQ(describe_time(2e-4), "200 µs");
  EXPECT_EQ(describe_time(1e-3), "1 ms");
}

}  // namespace
}  // namespace chemlanes::detail
