#pragma once

#include "chemlanes/lanes/scalar.hpp"
#include "chemlanes/lanes/workspace.hpp"

// Single precision, for the matrix of a step. Each Real has a type of floats with the same slots, which has
// +, *, /, mul_add() and mul_sub(), and gives the same bits for every width.
namespace chemlanes::detail::lanes {

template <class Real>
struct FloatsFor;
template <>
struct FloatsFor<double> {
  using Type = float;
};
template <class Real>
using FloatOf = typename FloatsFor<Real>::Type;

CHEMLANES_INLINE float mul_add(float a, float b, float c) {
#if defined(CHEMLANES_ON_DEVICE) || defined(__FMA__)
  return ::fmaf(a, b, c);
#else
  return a * b + c;
#endif
}
CHEMLANES_INLINE float mul_sub(float a, float b, float c) { return mul_add(-a, b, c); }

/// Reads a Real, or its floats, as a Real.
template <class Real>
CHEMLANES_INLINE const Real& to_real(const Real& number) {
  return number;
}
CHEMLANES_INLINE double to_real(float number) { return number; }

/// Reads an entry as a Number: its own type, or the Real whose floats it is.
template <class Number, class Entry>
CHEMLANES_INLINE decltype(auto) read_as(const Entry& entry) {
  if constexpr (std::is_same_v<Number, Entry>) {
    return (entry);
  } else {
    return to_real(entry);
  }
}

/// Writes a Real to a place that holds a Real, or its floats.
template <class Real>
CHEMLANES_INLINE void round_into(Real& place, const Real& value) {
  place = value;
}
CHEMLANES_INLINE void round_into(float& place, double value) { place = static_cast<float>(value); }

/// Some arrays of the workspace have a twin in floats; see WorkspaceSize::take_twins(). This gives the twins
/// by the offsets of their arrays, so code that takes its `arrays` as an argument runs on it or on the lanes.
template <class Lanes>
struct FloatTwins {
  using Real = FloatOf<typename Lanes::Real>;
  using Vector = typename Lanes::template VectorOf<Real>;

  const Lanes& lanes;
  Offset origin;

  CHEMLANES_INLINE Vector operator[](Offset array) const {
    return Lanes::template view_as<Real>(lanes[origin]) + array.value;
  }
};

}  // namespace chemlanes::detail::lanes
