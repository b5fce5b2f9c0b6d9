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

/// 2^x for an x from -1023 to 1024; see exponential2().
template <class Real>
CHEMLANES_INLINE Real bounded_exponential2(const Real& bounded) {
  constexpr double shift = rounding_shift + 1023;
  const Real shifted = bounded + shift;
  const Real r = bounded - (shifted - shift);
  const Real r2 = r * r;
  // Two chains, of the odd and of the even powers, halve the latency.
  Real odd = mul_add(1.0203121063391729e-07, r2, 1.525268684626772e-05);
  Real even = mul_add(1.3255224878668817e-06, r2, 0.00015403455852453838);
  odd = mul_add(odd, r2, 0.0013333558179043112);
  even = mul_add(even, r2, 0.009618129159402558);
  odd = mul_add(odd, r2, 0.055504108664760424);
  even = mul_add(even, r2, 0.2402265069581299);
  odd = mul_add(odd, r2, ln_2);
  even = mul_add(even, r2, 1.0);
  return mul_add(odd, r, even) * map_bits(shifted, [](auto bits) CHEMLANES_BODY { return bits << 52; });
}

/// 2^x to 4e-14, which is about the rounding error of a rate constant's exponent. Gives 0 below 2^-1022.5,
/// infinity above 2^1023.5, and anything for a NaN.
template <class Real>
CHEMLANES_INLINE Real exponential2(const Real& x) {
  return bounded_exponential2(min(1024.0, max(-1023.0, x)));
}

/// How many digits a rate constant needs: all of a double's, or nine.
enum class Digits { all, fewer };

/// 2^x as above, or with fewer digits to 4e-9. That error is a continuous function of x, so unlike a float's
/// rounding it adds no noise to a step's stages.
template <class Real>
CHEMLANES_INLINE Real exponential2(const Real& x, Digits digits) {
  if (digits == Digits::all) return exponential2(x);
  constexpr double shift = rounding_shift + 1023;
  const Real bounded = min(1024.0, max(-1023.0, x));
  const Real shifted = bounded + shift;
  const Real r = bounded - (shifted - shift);
  Real power = mul_add(0.0001546973197652043, r, 0.001341000096589771);
  power = mul_add(power, r, 0.009618030782512822);
  power = mul_add(power, r, 0.055502973142000644);
  power = mul_add(power, r, 0.24022651084117191);
  power = mul_add(power, r, 0.6931472253950106);
  return mul_add(power, r, 1.0) * map_bits(shifted, [](auto bits) CHEMLANES_BODY { return bits << 52; });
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
  Real even = mul_add(0.24291792583205285, s4, 0.3206163926121705);
  Real odd = mul_add(0.26144410044781163, s4, 0.41219840198678415);
  even = mul_add(even, s4, 0.5770780172467053);
  odd = mul_add(odd, s4, 0.9617966939243338);
  even = mul_add(even, s4, 2.885390081777927);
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
