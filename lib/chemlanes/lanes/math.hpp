#pragma once

#include <cstdint>

#include "chemlanes/lanes/scalar.hpp"

// One exponential and one logarithm for every lanes type and width, so that they all give the same bits.
// Base 2 needs no scaling of the argument: the tables fold log2(e) into their coefficients.
// The polynomials interpolate at Chebyshev nodes.
namespace chemlanes::detail::lanes {

inline constexpr double ln_2 = 0.6931471805599453;
inline constexpr double log2_e = 1.4426950408889634;
inline constexpr double log2_10 = 3.321928094887362;

/// Adding this rounds a double to an integer, which then stands in the low bits.
inline constexpr double rounding_shift = 0x1.8p52;

namespace bits_of {
inline constexpr std::uint64_t root_half = 0x3fe6a09e667f3bcd, one = 0x3ff0000000000000;
inline constexpr std::uint64_t fraction = 0x000fffffffffffff, two_to_52 = 0x4330000000000000;
}  // namespace bits_of

/// Horner's rule, from the highest power down.
template <class Real, class... Lower>
CHEMLANES_INLINE Real horner(const Real& x, double highest, Lower... lower) {
  Real sum = constant_for(x, highest);
  ((sum = mul_add(sum, x, constant_for(x, lower))), ...);
  return sum;
}

/// How many digits a result needs: all of a double's, or about a float's.
enum class Digits { all, fewer };

/// 2^x for an x from -1023 to 1024; see exponential2().
template <class Real>
CHEMLANES_INLINE Real bounded_exponential2(const Real& x, Digits digits = Digits::all) {
  const auto shift = constant_for(x, rounding_shift + 1023);
  const Real shifted = x + shift;
  const Real r = x - (shifted - shift);
  const Real scale = map_bits(shifted, [](auto bits) CHEMLANES_BODY { return bits << 52; });
  if (digits == Digits::fewer) {
    return scale * horner(r, 0.0001546973197652043, 0.001341000096589771, 0.009618030782512822,
                          0.055502973142000644, 0.24022651084117191, 0.6931472253950106, 1.0);
  }
  // Two chains, of the odd and of the even powers, halve the latency.
  const Real r2 = r * r;
  const Real odd = horner(r2, 1.0203121063391729e-07, 1.525268684626772e-05, 0.0013333558179043112,
                          0.055504108664760424, ln_2);
  const Real even = horner(r2, 1.3255224878668817e-06, 0.00015403455852453838, 0.009618129159402558,
                           0.2402265069581299, 1.0);
  return mul_add(odd, r, even) * scale;
}

/// 2^x to 4e-14, which is about the rounding error of a rate constant's exponent. Gives 0 below 2^-1022.5,
/// infinity above 2^1023.5, and anything for a NaN.
///
/// With fewer digits it is good to 4e-9. That error is a continuous function of x, so unlike a float's
/// rounding it adds no noise to a step's stages.
template <class Real>
CHEMLANES_INLINE Real exponential2(const Real& x, Digits digits = Digits::all) {
  return bounded_exponential2(min(constant_for(x, 1024.0), max(constant_for(x, -1023.0), x)), digits);
}

/// log2(x) to 3e-16 plus rounding, for a positive, normal x. Gives some finite number for any other.
template <class Real>
CHEMLANES_INLINE Real logarithm2(const Real& x) {
  // x = m 2^e with m in [sqrt(1/2), sqrt(2)), and log(m) = 2 atanh(s).
  const Real moved =
      map_bits(x, [](auto bits) CHEMLANES_BODY { return bits + (bits_of::one - bits_of::root_half); });
  const Real m = map_bits(
      moved, [](auto bits) CHEMLANES_BODY { return (bits & bits_of::fraction) + bits_of::root_half; });
  const Real e = map_bits(moved, [](auto bits) CHEMLANES_BODY { return (bits >> 52) | bits_of::two_to_52; });
  const Real s = divide(m - 1.0, m + 1.0);
  const Real s2 = s * s;
  const Real s4 = s2 * s2;
  const Real even =
      horner(s4, 0.24291792583205285, 0.3206163926121705, 0.5770780172467053, 2.885390081777927);
  const Real odd = horner(s4, 0.26144410044781163, 0.41219840198678415, 0.9617966939243338);
  return mul_add(mul_add(odd, s2, even), s, e - (0x1p52 + 1023));
}

template <class Real>
CHEMLANES_INLINE MaskOf<Real> is_finite(const Real& x) {
  return abs(x) < infinity;
}

template <class Real>
CHEMLANES_INLINE MaskOf<Real> is_positive(const Real& x) {
  return x > 0.0 && x < infinity;
}

/// Whether x, a whole number, is even. False for a NaN.
template <class Real>
CHEMLANES_INLINE MaskOf<Real> is_even(const Real& x) {
  const Real half = x * 0.5;
  return (half + rounding_shift) - rounding_shift == half;
}

}  // namespace chemlanes::detail::lanes
