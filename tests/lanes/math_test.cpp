#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "chemlanes/lanes/pack.hpp"

#include "chemlanes/lanes/dual.hpp"
#include "chemlanes/lanes/serial_lanes.hpp"

namespace chemlanes::detail {
namespace {

using Wide = Pack<2>;

TEST(Math, ExponentialAndLogarithmMatchTheStandardOnes) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(-1020, 1020);
  for (int i = 0; i < 20000; ++i) {
    const double x = i % 2 == 0 ? exponent(random) : exponent(random) / 1000, power = std::exp2(x);
    EXPECT_NEAR(exponential2(x) / power, 1, 4e-14) << x;
    EXPECT_NEAR(exponential2(x, Digits::fewer) / power, 1, 4e-9) << x;
    EXPECT_NEAR(logarithm2(power), std::log2(power), 5e-16 * std::fmax(1, std::abs(x))) << x;
  }
}

TEST(Math, PowersOfTwoAreExactAndTheEndsSaturate) {
  EXPECT_EQ(exponential2(0.0), 1);
  EXPECT_EQ(exponential2(-3.0), 0.125);
  EXPECT_EQ(logarithm2(1024.0), 10);
  EXPECT_EQ(exponential2(-1e300), 0);
  EXPECT_EQ(exponential2(-infinity), 0);
  EXPECT_EQ(exponential2(1e300), infinity);
}

TEST(Math, TheShortExponentialHasNoJumpWhereItsPiecesMeet) {
  EXPECT_NEAR(exponential2(2.5 + 1e-13, Digits::fewer) / exponential2(2.5 - 1e-13, Digits::fewer), 1, 1e-12);
}

TEST(Math, APackGivesTheScalarsBits) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> exponent(-1100, 1100);
  const auto formula = [](const auto& x) {
    return select(x > 0.0, logarithm2(abs(x)), mul_sub(x, x, sqrt(abs(x)))) + exponential2(x) / x +
           exponential2(-x, Digits::fewer);
  };
  for (int i = 0; i < 2000; ++i) {
    Wide x = 0.0;
    for (int slot = 0; slot < slot_count<Wide>; ++slot) slot_of(x, slot) = exponent(random);
    const Wide y = formula(x);
    for (int slot = 0; slot < slot_count<Wide>; ++slot) {
      EXPECT_EQ(to_bits(slot_of(y, slot)), to_bits(formula(slot_of(x, slot))));
    }
  }
}

TEST(Math, DualsCarryDerivatives) {
  // f = 2^(x / y) log2(x y)
  const Dual<double> x(3.0, 1, 0), y(2.0, 0, 1);
  const Dual<double> f = exponential2(x / y) * logarithm2(x * y);
  const double power = std::exp2(1.5), logarithm = std::log2(6.0), ln2 = std::log(2.0);
  EXPECT_NEAR(f.value, power * logarithm, 1e-12);
  EXPECT_NEAR(f.by_first, power * (ln2 / 2 * logarithm + 1 / (3 * ln2)), 1e-12);
  EXPECT_NEAR(f.by_second, power * (-0.75 * ln2 * logarithm + 1 / (2 * ln2)), 1e-12);
}

TEST(SerialLanes, EachSlotOfAPackHasItsOwnArgmax) {
  const SerialLanes<Wide> lanes;
  const int size = slot_count<Wide> + 2;
  const auto largest = lanes.argmax_abs(1, size, [](int i) {
    Wide values = 0.0;
    for (int slot = 0; slot < slot_count<Wide>; ++slot) slot_of(values, slot) = i > slot ? -7 : 1;
    slot_of(values, 0) = not_a_number;
    return values;
  });
  EXPECT_EQ(slot_of(largest.index, 0), 1);
  for (int slot = 1; slot < slot_count<Wide>; ++slot) {
    EXPECT_EQ(slot_of(largest.index, slot), slot + 1);
    EXPECT_EQ(slot_of(largest.magnitude, slot), 7);
  }
}

TEST(SerialLanes, AnyLooksAtEverySlot) {
  const SerialLanes<Wide> lanes;
  EXPECT_FALSE(lanes.any(Wide::Mask(false)));
  for (int slot = 0; slot < slot_count<Wide>; ++slot) {
    Wide values = 0.0;
    slot_of(values, slot) = 1;
    EXPECT_TRUE(lanes.any(values > 0.0));
    EXPECT_FALSE(all_of(values < 1.0));
  }
}

TEST(DenseIndex, GoesByRowsOrByColumns) {
  EXPECT_EQ(dense_index<false>(5, 1, 3), 8);
  EXPECT_EQ(dense_index<true>(5, 1, 3), 16);
}

}  // namespace
}  // namespace chemlanes::detail
