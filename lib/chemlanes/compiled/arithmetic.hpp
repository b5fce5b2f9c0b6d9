#pragma once

#include "chemlanes/lanes/math.hpp"

// The operations that generated code has beside those of lanes/math.hpp. On a GPU they are its special
// function unit's. A CPU runs generated code only in tests.
namespace chemlanes::detail::compiled {

// The overloads below would otherwise hide these, and a double would become a float.
using lanes::reciprocal, lanes::load_streaming;

CHEMLANES_INLINE float magnitude(float x) { return ::fabsf(x); }
CHEMLANES_INLINE double magnitude(double x) { return ::fabs(x); }

#ifdef CHEMLANES_ON_CUDA

CHEMLANES_INLINE float short_exponential2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

CHEMLANES_INLINE float short_logarithm2(float x) {
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

CHEMLANES_INLINE float reciprocal(float x) {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

/// Converts where it stands. The compiler would otherwise convert factors that are in registers once for all
/// solves, and spill them.
CHEMLANES_INLINE double widen(float x) {
  double wide = 0;
  asm volatile("cvt.f64.f32 %0, %1;" : "=d"(wide) : "f"(x));
  return wide;
}

/// The compiler would otherwise make these twice as long, to treat a NaN as fmin() and fmax() do.
CHEMLANES_INLINE double smaller(double a, double b) {
  asm("{.reg .pred p; setp.lt.f64 p, %0, %1; selp.f64 %0, %0, %1, p;}" : "+d"(a) : "d"(b));
  return a;
}
CHEMLANES_INLINE double larger(double a, double b) {
  asm("{.reg .pred p; setp.gt.f64 p, %0, %1; selp.f64 %0, %0, %1, p;}" : "+d"(a) : "d"(b));
  return a;
}

/// (bits & kept) | set, in one instruction.
CHEMLANES_INLINE std::uint32_t keep_and_set(std::uint32_t bits, std::uint32_t kept, std::uint32_t set) {
  asm("lop3.b32 %0, %0, %1, %2, 0xea;" : "+r"(bits) : "r"(kept), "r"(set));
  return bits;
}

CHEMLANES_INLINE std::uint32_t float_to_bits(float x) { return __float_as_uint(x); }
CHEMLANES_INLINE float float_from_bits(std::uint32_t bits) { return __uint_as_float(bits); }
CHEMLANES_INLINE double from_words(std::uint32_t high, std::uint32_t low) {
  return __hiloint2double(high, low);
}

#else

inline float short_exponential2(float x) { return ::exp2f(x); }
inline float short_logarithm2(float x) { return ::log2f(x); }
inline float reciprocal(float x) { return 1 / x; }
inline double widen(float x) { return x; }
inline std::uint32_t keep_and_set(std::uint32_t bits, std::uint32_t kept, std::uint32_t set) {
  return (bits & kept) | set;
}

inline std::uint32_t float_to_bits(float x) {
  std::uint32_t bits = 0;
  __builtin_memcpy(&bits, &x, sizeof bits);
  return bits;
}

inline float float_from_bits(std::uint32_t bits) {
  float x = 0;
  __builtin_memcpy(&x, &bits, sizeof x);
  return x;
}

inline double from_words(std::uint32_t high, std::uint32_t low) {
  return from_bits(std::uint64_t{high} << 32 | low);
}

#endif

CHEMLANES_INLINE double widen(double x) { return x; }

template <class Number>
CHEMLANES_INLINE Number smaller(Number a, Number b) {
  return a < b ? a : b;
}
template <class Number>
CHEMLANES_INLINE Number larger(Number a, Number b) {
  return a > b ? a : b;
}

/// The float in [1, 2) with the low 23 of these bits as its fraction.
CHEMLANES_INLINE float one_plus_fraction(std::uint64_t bits) {
  return float_from_bits(keep_and_set(static_cast<std::uint32_t>(bits), 0x7fffffU, 0x3f800000U));
}

/// Holds x to about +-1000.
CHEMLANES_INLINE double within_exponent_range(double x) {
  // The high word of a double, read as a float, is in the same order as the double.
  const float limit = float_from_bits(0x408f4000);
  const float high = ::fminf(::fmaxf(float_from_bits(to_bits(x) >> 32), -limit), limit);
  return from_words(float_to_bits(high), static_cast<std::uint32_t>(to_bits(x)));
}

/// 2^x with a double's range and a float's digits, for an x within that range.
CHEMLANES_INLINE double short_exponential2(double x) {
  // The sum is a fixed-point number with 23 bits of fraction f. Its whole part is what the exponent of the
  // float 2^(1 + f) lacks of the result's.
  const std::uint64_t fixed = to_bits(x + (0x1.8p29 + 1023 - 127 - 1));
  const std::uint32_t power = float_to_bits(short_exponential2(one_plus_fraction(fixed)));
  return from_words((static_cast<std::uint32_t>(fixed >> 3) & 0xfff00000U) + (power >> 3), power << 29);
}

/// log2(x) to 3e-7, for a positive, normal x. Gives some finite number for any other.
CHEMLANES_INLINE double short_logarithm2(double x) {
  const std::uint64_t bits = to_bits(x);
  const double exponent = from_bits((bits >> 52) | bits_of::two_to_52) - (0x1p52 + 1023);
  return exponent + short_logarithm2(one_plus_fraction(bits >> 29));
}

/// The entries of the factors that one instruction loads.
template <class Matrix>
struct alignas(16) FactorGroup {
  Matrix of[16 / sizeof(Matrix)];
};

#ifdef CHEMLANES_ON_CUDA
CHEMLANES_INLINE FactorGroup<float> load_streaming(const FactorGroup<float>& place) {
  const float4 loaded = __ldcs(reinterpret_cast<const float4*>(&place));
  return {{loaded.x, loaded.y, loaded.z, loaded.w}};
}
CHEMLANES_INLINE FactorGroup<double> load_streaming(const FactorGroup<double>& place) {
  const double2 loaded = __ldcs(reinterpret_cast<const double2*>(&place));
  return {{loaded.x, loaded.y}};
}
CHEMLANES_INLINE void store_streaming(FactorGroup<float>& place, const FactorGroup<float>& group) {
  __stcs(reinterpret_cast<float4*>(&place), {group.of[0], group.of[1], group.of[2], group.of[3]});
}
CHEMLANES_INLINE void store_streaming(FactorGroup<double>& place, const FactorGroup<double>& group) {
  __stcs(reinterpret_cast<double2*>(&place), {group.of[0], group.of[1]});
}
#else
template <class Matrix>
FactorGroup<Matrix> load_streaming(const FactorGroup<Matrix>& place) {
  return place;
}
template <class Matrix>
void store_streaming(FactorGroup<Matrix>& place, const FactorGroup<Matrix>& group) {
  place = group;
}
#endif

}  // namespace chemlanes::detail::compiled
