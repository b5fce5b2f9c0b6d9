#pragma once

#include <cstdint>

// GCC 12 warns of the deliberately undefined vectors in its own AVX-512 header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include "chemlanes/lanes/scalar.hpp"

#ifdef CHEMLANES_GPU_COMPILER
#error "Packs are for the host alone: compile this file with CHEMLANES_HOST_ONLY defined"
#endif

namespace chemlanes::detail::lanes {

using NativeVector = xsimd::batch<double>;
inline constexpr int native_width = static_cast<int>(NativeVector::size);

/// A multiply-add that rounds as the scalar mul_add() does. xsimd::fma does not fuse on every x86 that can:
/// not for AVX-512 in xsimd 8, nor for AVX-VNNI (Alder Lake) since xsimd 13.
CHEMLANES_INLINE NativeVector fused(const NativeVector& a, const NativeVector& b, const NativeVector& c) {
#if defined(__AVX512F__)
  return _mm512_fmadd_pd(a, b, c);
#elif defined(__FMA__)
  return _mm256_fmadd_pd(a, b, c);
#elif defined(CHEMLANES_HAS_FMA)
  return xsimd::fma(a, b, c);
#else
  return a * b + c;
#endif
}

// Returns a Result whose part p is the expression.
#define CHEMLANES_BY_PART(Result, expression)                     \
  Result result;                                                  \
  CHEMLANES_UNROLL                                                \
  for (int p = 0; p < Parts; ++p) result.parts[p] = (expression); \
  return result

/// The result of comparing two packs: one bool for each slot.
template <int Parts>
struct PackMask {
  xsimd::batch_bool<double> parts[Parts];

  PackMask() = default;
  CHEMLANES_INLINE explicit PackMask(bool value) {
    for (auto& part : parts) part = xsimd::batch_bool<double>(value);
  }

  friend CHEMLANES_INLINE PackMask operator&&(const PackMask& a, const PackMask& b) {
    CHEMLANES_BY_PART(PackMask, a.parts[p] & b.parts[p]);
  }
  friend CHEMLANES_INLINE PackMask operator||(const PackMask& a, const PackMask& b) {
    CHEMLANES_BY_PART(PackMask, a.parts[p] | b.parts[p]);
  }
  friend CHEMLANES_INLINE PackMask operator!(const PackMask& a) { CHEMLANES_BY_PART(PackMask, ~a.parts[p]); }

  friend CHEMLANES_INLINE bool any_of(const PackMask& mask) {
    auto joined = mask.parts[0];
    for (int p = 1; p < Parts; ++p) joined = joined | mask.parts[p];
    return xsimd::any(joined);
  }
  friend CHEMLANES_INLINE bool all_of(const PackMask& mask) {
    auto joined = mask.parts[0];
    for (int p = 1; p < Parts; ++p) joined = joined & mask.parts[p];
    return xsimd::all(joined);
  }
};

/// A pack holds one number for each of several cells. It is an array of native vectors, whose independent
/// chains of operations hide each other's latency; GCC lowers a single vector wider than the hardware's
/// badly.
template <int Parts>
struct Pack {
  using Mask = PackMask<Parts>;
  NativeVector parts[Parts];

  Pack() = default;
  ~Pack() = default;
  CHEMLANES_INLINE Pack(double value) {  // NOLINT(google-explicit-constructor): constants mix with packs.
    CHEMLANES_UNROLL
    for (int p = 0; p < Parts; ++p) parts[p] = NativeVector(value);
  }
  // GCC's own copy of a large struct goes through the stack, in half vectors.
  CHEMLANES_INLINE Pack(const Pack& other) { *this = other; }
  CHEMLANES_INLINE Pack& operator=(const Pack& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    CHEMLANES_UNROLL
    for (int p = 0; p < Parts; ++p) parts[p].data = other.parts[p].data;
    return *this;
  }

#define CHEMLANES_PACK_OPERATOR(Result, symbol)                                  \
  friend CHEMLANES_INLINE Result operator symbol(const Pack& a, const Pack& b) { \
    CHEMLANES_BY_PART(Result, a.parts[p] symbol b.parts[p]);                     \
  }
  CHEMLANES_PACK_OPERATOR(Pack, +)
  CHEMLANES_PACK_OPERATOR(Pack, -)
  CHEMLANES_PACK_OPERATOR(Pack, *)
  CHEMLANES_PACK_OPERATOR(Pack, /)
  CHEMLANES_PACK_OPERATOR(Mask, <)
  CHEMLANES_PACK_OPERATOR(Mask, <=)
  CHEMLANES_PACK_OPERATOR(Mask, ==)
#undef CHEMLANES_PACK_OPERATOR
  friend CHEMLANES_INLINE Mask operator>(const Pack& a, const Pack& b) { return b < a; }
  friend CHEMLANES_INLINE Mask operator>=(const Pack& a, const Pack& b) { return b <= a; }
  friend CHEMLANES_INLINE Pack operator-(const Pack& a) {
    CHEMLANES_BY_PART(Pack, NativeVector(-a.parts[p].data));
  }

  friend CHEMLANES_INLINE Pack mul_add(const Pack& a, const Pack& b, const Pack& c) {
    CHEMLANES_BY_PART(Pack, fused(a.parts[p], b.parts[p], c.parts[p]));
  }
  friend CHEMLANES_INLINE Pack mul_sub(const Pack& a, const Pack& b, const Pack& c) {
    return mul_add(-a, b, c);
  }
  friend CHEMLANES_INLINE Pack abs(const Pack& a) { CHEMLANES_BY_PART(Pack, xsimd::abs(a.parts[p])); }
  friend CHEMLANES_INLINE Pack sqrt(const Pack& a) { CHEMLANES_BY_PART(Pack, xsimd::sqrt(a.parts[p])); }
  friend CHEMLANES_INLINE Pack min(const Pack& a, const Pack& b) {
    CHEMLANES_BY_PART(Pack, xsimd::min(a.parts[p], b.parts[p]));
  }
  friend CHEMLANES_INLINE Pack max(const Pack& a, const Pack& b) {
    CHEMLANES_BY_PART(Pack, xsimd::max(a.parts[p], b.parts[p]));
  }

  /// With only 16 registers, GCC would load a constant again for each part, and a polynomial would wait for
  /// those loads. This loads it once.
  friend CHEMLANES_INLINE Pack constant_for(const Pack& /*like*/, double value) {
    NativeVector::register_type loaded = NativeVector(value);
#if defined(__AVX__) && !defined(__AVX512F__)
    if constexpr (Parts > 1) asm volatile("" : "+x"(loaded));
#endif
    CHEMLANES_BY_PART(Pack, NativeVector(loaded));
  }

  template <class Function>
  friend CHEMLANES_INLINE Pack map_bits(const Pack& a, const Function& function) {
    // The compiler's own vectors, since xsimd's cast between batch types differs from version to version.
    using Bits __attribute__((vector_size(sizeof(NativeVector)))) = std::uint64_t;
    using Register = NativeVector::register_type;
    CHEMLANES_BY_PART(Pack, NativeVector((Register)function((Bits)a.parts[p].data)));
  }

  friend CHEMLANES_INLINE double& slot_of(Pack& a, int slot) { return reinterpret_cast<double*>(&a)[slot]; }
  friend CHEMLANES_INLINE double slot_of(const Pack& a, int slot) {
    return reinterpret_cast<const double*>(&a)[slot];
  }

  /// select() takes its choices as this type, so that the mask alone decides it, and either choice may be a
  /// plain double.
  using Same = Pack;
};

template <int Parts>
CHEMLANES_INLINE Pack<Parts> select(const PackMask<Parts>& mask, const typename Pack<Parts>::Same& if_set,
                                    const typename Pack<Parts>::Same& otherwise) {
  CHEMLANES_BY_PART(Pack<Parts>, xsimd::select(mask.parts[p], if_set.parts[p], otherwise.parts[p]));
}

#undef CHEMLANES_BY_PART

template <int Parts>
inline constexpr int slot_count<Pack<Parts>> = Parts* native_width;

}  // namespace chemlanes::detail::lanes
