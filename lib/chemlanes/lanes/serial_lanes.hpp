#pragma once

#include "chemlanes/lanes/scalar.hpp"

namespace chemlanes::detail::lanes {

/// A matrix lies by rows for one thread, and by columns for a team, whose lanes take neighbouring rows.
template <bool ColumnMajor>
CHEMLANES_INLINE int dense_index(int n, int row, int column) {
  return ColumnMajor ? column * n + row : row * n + column;
}

/// The running result of a search for a pivot.
template <class Real>
struct Largest {
  Real magnitude;
  Real index;

  /// Keeps the earlier index on a tie, and never takes a NaN.
  CHEMLANES_INLINE void offer(const Real& other_magnitude, const Real& other_index) {
    const auto larger = other_magnitude > magnitude || (other_magnitude == magnitude && other_index < index);
    magnitude = select(larger, other_magnitude, magnitude);
    index = select(larger, other_index, index);
  }
};

/// One thread does all of a cell's work, or with a Pack for Scalar, all of several cells' in lock step.
/// The comments here are the contract of every lanes type.
template <class Scalar>
struct SerialLanes {
  using Real = Scalar;
  using Mask = MaskOf<Real>;
  /// An array in the cells' workspace: it has [] and +.
  using Vector = Real*;
  template <class Number>
  using VectorOf = Number*;

  static constexpr bool parallel = false;
  static constexpr bool column_major = false;
  /// How many loads a loop of batched_loops.hpp starts at once; 0 if each element waits for its own.
  static constexpr int loads_in_flight = 0;

  /// The memory from `start` on, as an array of a smaller type that has the same slots.
  template <class Number>
  [[nodiscard]] static CHEMLANES_INLINE Number* view_as(Vector start) {
    return reinterpret_cast<Number*>(start);
  }

  /// How many lanes share a cell.
  [[nodiscard]] CHEMLANES_INLINE int lanes() const { return 1; }

  /// Calls body(i) once for each i in [0, n), in any order, on any lane. No barrier follows.
  template <class Body>
  CHEMLANES_INLINE void for_each(int n, const Body& body) const {
    for (int i = 0; i < n; ++i) body(i);
  }

  /// Calls body() on one lane of each cell. No barrier follows.
  template <class Body>
  CHEMLANES_INLINE void single(const Body& body) const {
    body();
  }

  /// Calls body(i), for an i in [0, Count). Lanes whose loops gain from it compile the body for each i.
  template <int Count, class Body>
  CHEMLANES_INLINE void dispatch(int i, const Body& body) const {
    body(i);
  }

  /// Calls body(), which lanes with one cell to a thread may skip where it is not `wanted`. The body must not
  /// call any().
  template <class Body>
  CHEMLANES_INLINE void where(const Mask& /*wanted*/, const Body& body) const {
    body();
  }

  /// Where to work out an array: in itself, or in a faster memory, from which commit() copies it. There is
  /// one draft at a time.
  [[nodiscard]] CHEMLANES_INLINE Vector draft(Vector array) const { return array; }
  CHEMLANES_INLINE void commit(Vector /*array*/) const {}

  /// A barrier. Every lane must reach it, as it must each of the functions below, which end in one.
  CHEMLANES_INLINE void sync() const {}

  /// Whether the mask is set on any lane, for any cell.
  [[nodiscard]] CHEMLANES_INLINE bool any(const Mask& mask) const { return any_of(mask); }

  /// Gives every lane the value that the lane of single() has.
  [[nodiscard]] CHEMLANES_INLINE Real broadcast(const Real& value) const { return value; }

  /// Calls term(i) as for_each does, and gives every lane the total.
  template <class Term>
  [[nodiscard]] CHEMLANES_INLINE Real sum(int n, const Term& term) const {
    Real total = 0.0;
    for (int i = 0; i < n; ++i) total = total + term(i);
    return total;
  }

  /// The largest |value(i)| for i in [first, n), and the lowest i that has it. If there is no value but NaN,
  /// the magnitude is -1 and the index is `first`.
  template <class Value>
  [[nodiscard]] CHEMLANES_INLINE Largest<Real> argmax_abs(int first, int n, const Value& value) const {
    Largest<Real> largest{-1.0, static_cast<double>(first)};
    for (int i = first; i < n; ++i) largest.offer(abs(value(i)), static_cast<double>(i));
    return largest;
  }
};

}  // namespace chemlanes::detail::lanes
