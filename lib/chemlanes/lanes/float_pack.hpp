#pragma once

#include "chemlanes/lanes/pack.hpp"

#include "chemlanes/lanes/floats.hpp"

namespace chemlanes::detail::lanes {

/// The compiler's own vector of floats, since xsimd has none of half the native size.
template <int Count>
struct FloatVector {
  using Type __attribute__((vector_size(sizeof(float) * Count))) = float;
};

template <class Vector>
CHEMLANES_INLINE Vector fused_floats(Vector a, Vector b, Vector c) {
#ifdef __FMA__
  if constexpr (sizeof(Vector) == 16) {
    return _mm_fmadd_ps(a, b, c);
  } else if constexpr (sizeof(Vector) == 32) {
    return _mm256_fmadd_ps(a, b, c);
  } else {
    return _mm512_fmadd_ps(a, b, c);
  }
#else
  return a * b + c;
#endif
}

// Returns a FloatPack whose part p is the expression.
#define CHEMLANES_BY_PART(expression)                             \
  FloatPack result;                                               \
  CHEMLANES_UNROLL                                                \
  for (int p = 0; p < count; ++p) result.parts[p] = (expression); \
  return result

/// A float for each slot of a Pack<Parts>, in half as many vectors.
template <int Parts>
struct FloatPack {
  static constexpr int count = (Parts + 1) / 2;
  using Vector = typename FloatVector<Parts * native_width / count>::Type;
  Vector parts[count];

  FloatPack() = default;
  ~FloatPack() = default;
  CHEMLANES_INLINE FloatPack(float value) {  // NOLINT(google-explicit-constructor): as in Pack.
    CHEMLANES_UNROLL
    for (int p = 0; p < count; ++p) parts[p] = value - Vector{};
  }
  CHEMLANES_INLINE FloatPack(const FloatPack& other) { *this = other; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  CHEMLANES_INLINE FloatPack& operator=(const FloatPack& other) {
    CHEMLANES_UNROLL
    for (int p = 0; p < count; ++p) parts[p] = other.parts[p];
    return *this;
  }

  friend CHEMLANES_INLINE FloatPack operator+(const FloatPack& a, const FloatPack& b) {
    CHEMLANES_BY_PART(a.parts[p] + b.parts[p]);
  }
  friend CHEMLANES_INLINE FloatPack operator*(const FloatPack& a, const FloatPack& b) {
    CHEMLANES_BY_PART(a.parts[p] * b.parts[p]);
  }
  friend CHEMLANES_INLINE FloatPack operator/(const FloatPack& a, const FloatPack& b) {
    CHEMLANES_BY_PART(a.parts[p] / b.parts[p]);
  }
  friend CHEMLANES_INLINE FloatPack mul_add(const FloatPack& a, const FloatPack& b, const FloatPack& c) {
    CHEMLANES_BY_PART(fused_floats(a.parts[p], b.parts[p], c.parts[p]));
  }
  friend CHEMLANES_INLINE FloatPack mul_sub(const FloatPack& a, const FloatPack& b, const FloatPack& c) {
    CHEMLANES_BY_PART(fused_floats(-a.parts[p], b.parts[p], c.parts[p]));
  }
};

#undef CHEMLANES_BY_PART

template <int Parts>
struct FloatsFor<Pack<Parts>> {
  using Type = FloatPack<Parts>;
};

// These two convert on the way from and to memory, one native vector of doubles at a time.

/// The floats that stand for one native vector of doubles.
using HalfVector __attribute__((vector_size(sizeof(NativeVector) / 2), may_alias)) = float;

template <int Parts>
CHEMLANES_INLINE Pack<Parts> to_real(const FloatPack<Parts>& floats) {
  const auto* halves = reinterpret_cast<const HalfVector*>(&floats);
  Pack<Parts> result;
  CHEMLANES_UNROLL
  for (int p = 0; p < Parts; ++p) {
    // GCC 12 would split the portable conversion in two.
#if defined(__AVX512F__)
    result.parts[p] = _mm512_cvtps_pd(halves[p]);
#elif defined(__AVX__)
    result.parts[p] = _mm256_cvtps_pd(halves[p]);
#else
    result.parts[p] = __builtin_convertvector(halves[p], NativeVector::register_type);
#endif
  }
  return result;
}

template <int Parts>
CHEMLANES_INLINE void round_into(FloatPack<Parts>& place, const Pack<Parts>& value) {
  using Half = typename FloatVector<native_width>::Type;
  auto* halves = reinterpret_cast<HalfVector*>(&place);
  CHEMLANES_UNROLL
  for (int p = 0; p < Parts; ++p) halves[p] = __builtin_convertvector(value.parts[p].data, Half);
}

}  // namespace chemlanes::detail::lanes
