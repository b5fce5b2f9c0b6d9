#pragma once

#include <cmath>
#include <cstdint>

#include "chemlanes/lanes/intrinsics.hpp"

// Fast math would fold away the exponential's range reduction and the tests for NaN, and mark wrong cells
// good.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "chemlanes' kernels need IEEE arithmetic: compile this file with -fno-fast-math"
#endif

// A scalar and a pack must agree on whether a multiply-add is fused, or their bits would differ.
#if defined(CHEMLANES_ON_DEVICE) || defined(__FMA__) || defined(__AVX512F__) || defined(__aarch64__)
#define CHEMLANES_HAS_FMA 1
#endif

// The physics is written on a type Real, which is a double or a Pack of them, with these operations.
// Both give the same bits.
namespace chemlanes::detail::lanes {

inline constexpr double infinity = __builtin_huge_val();
inline constexpr double not_a_number = __builtin_nan("");

/// How many cells one Real holds. The place of each is called a slot.
template <class Real>
inline constexpr int slot_count = 1;

template <class Real>
using MaskOf = decltype(Real() < Real());

CHEMLANES_INLINE double& slot_of(double& value, int /*slot*/) { return value; }
CHEMLANES_INLINE double slot_of(const double& value, int /*slot*/) { return value; }

template <class Real>
CHEMLANES_INLINE void swap_slot(Real& a, Real& b, int slot) {
  const double first = slot_of(a, slot);
  slot_of(a, slot) = slot_of(b, slot);
  slot_of(b, slot) = first;
}

CHEMLANES_INLINE double select(bool mask, double if_set, double otherwise) {
  return mask ? if_set : otherwise;
}

/// any_of() and all_of() see one thread's own cells; a decision that leads to a barrier needs the lanes'
/// any().
CHEMLANES_INLINE bool any_of(bool mask) { return mask; }
CHEMLANES_INLINE bool all_of(bool mask) { return mask; }

/// Returns a b + c, rounded once where the hardware can.
CHEMLANES_INLINE double mul_add(double a, double b, double c) {
#ifdef CHEMLANES_HAS_FMA
  return ::fma(a, b, c);
#else
  return a * b + c;
#endif
}

/// Returns c - a b, rounded as mul_add() is.
CHEMLANES_INLINE double mul_sub(double a, double b, double c) { return mul_add(-a, b, c); }

/// A constant for a calculation with Reals like the first argument; see Pack's.
template <class Real>
CHEMLANES_INLINE double constant_for(const Real& /*like*/, double value) {
  return value;
}

/// For the inner loops. In a generated kernel these two take no branch, may be off in the last bit, and give
/// NaN for a divisor of zero or infinity.
template <class Real>
CHEMLANES_INLINE Real reciprocal(const Real& x) {
  return 1.0 / x;
}
template <class Real>
CHEMLANES_INLINE Real divide(const Real& a, const Real& b) {
  return a / b;
}

#if defined(CHEMLANES_GENERATED) && defined(CHEMLANES_ON_CUDA)
CHEMLANES_INLINE double reciprocal(double x) {
  double guess = 0;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
  // The guess has 20 bits, and 1 / (1 - r) = 1 + r + r^2 triples them.
  const double r = mul_sub(x, guess, 1.0);
  return mul_add(mul_add(r, r, r), guess, guess);
}
CHEMLANES_INLINE double divide(double a, double b) { return a * reciprocal(b); }
#endif

CHEMLANES_INLINE double abs(double value) { return ::fabs(value); }
CHEMLANES_INLINE double sqrt(double value) { return ::sqrt(value); }

/// A NaN may or may not pass through min() and max().
CHEMLANES_INLINE double min(double a, double b) { return a < b ? a : b; }
CHEMLANES_INLINE double max(double a, double b) { return a > b ? a : b; }

/// The double whose bits are function(the bits of value).
template <class Function>
CHEMLANES_INLINE double map_bits(double value, const Function& function) {
  return from_bits(function(to_bits(value)));
}

}  // namespace chemlanes::detail::lanes
