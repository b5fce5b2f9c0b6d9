#pragma once

#include <cstddef>
#ifndef __CUDACC_RTC__
#include <Kokkos_Core.hpp>
#endif

#include "chemlanes/lanes/serial_lanes.hpp"

namespace chemlanes::detail::lanes {

/// One cell's array in a tile, which interleaves groups of `Stride` cells so that neighbouring threads read
/// neighbours. With a constant stride, the next element costs a GPU no instruction for its address.
template <int Stride, class Number = double>
class TileVector {
 public:
  CHEMLANES_INLINE explicit TileVector(Number* memory) : memory_(memory) {}
  CHEMLANES_INLINE Number& operator[](int i) const {
    return *in_global_memory(memory_ + static_cast<std::ptrdiff_t>(i) * Stride);
  }
  CHEMLANES_INLINE TileVector operator+(int i) const { return TileVector(fresh_address<Stride>(memory_, i)); }

 private:
  Number* memory_;
};

/// A Kokkos team shares the work of a tile of cells. Thread `rank` is lane rank / cells of the cell in slot
/// rank % cells. See SerialLanes for the contract.
template <class Member, int Stride = 1>
class TeamLanes {
  /// A sum is taken in this many strided shares, so that its bits do not depend on the number of lanes.
  static constexpr int shares = 16;

 public:
  using Real = double;
  using Mask = bool;
  using Vector = TileVector<Stride>;
  template <class Number>
  using VectorOf = TileVector<Stride, Number>;

  static constexpr bool parallel = true;
  static constexpr bool column_major = true;
  static constexpr int loads_in_flight = 0;
  /// How many doubles of scratch each cell needs.
  static constexpr int scratch_size = shares;

  /// The tile has 2^log2_cells cells, and the team's size must be a multiple of that.
  CHEMLANES_INLINE TeamLanes(const Member& member, int log2_cells, double* scratch)
      : member_(member), log2_cells_(log2_cells), scratch_(scratch) {}

  /// This thread's part of a workspace of `size` doubles for each cell, in which the team's cells begin at
  /// `first_cell`. Cells are interleaved in groups of Stride. On a GPU it must be in global memory, and it
  /// must have Stride doubles to spare, by which each group comes to start at a multiple of its width.
  [[nodiscard]] CHEMLANES_INLINE Vector vector(double* memory, int size, int first_cell) const {
    const int cell = first_cell + slot(), place = cell % Stride;
    const int skipped = (Stride - place_of(memory)) % Stride;
    return Vector(memory + skipped + static_cast<std::size_t>(cell - place) * size + place);
  }
  /// The cells of a group interleave their smaller numbers in the same way.
  template <class Number>
  [[nodiscard]] static CHEMLANES_INLINE VectorOf<Number> view_as(Vector start) {
    const int place = place_of(&start[0]);
    return VectorOf<Number>(reinterpret_cast<Number*>(&start[0] - place) + place);
  }
  [[nodiscard]] CHEMLANES_INLINE const Member& member() const { return member_; }
  [[nodiscard]] CHEMLANES_INLINE int lanes() const { return member_.team_size() >> log2_cells_; }

  template <class Body>
  CHEMLANES_INLINE void for_each(int n, const Body& body) const {
    CHEMLANES_KEEP_LOOP
    for (int i = lane(); i < n; i += lanes()) body(i);
  }

  template <class Body>
  CHEMLANES_INLINE void single(const Body& body) const {
    if (lane() == 0) body();
  }

  template <int Count, class Body>
  CHEMLANES_INLINE void dispatch(int i, const Body& body) const {
    body(i);
  }

  template <class Body>
  CHEMLANES_INLINE void where(bool /*wanted*/, const Body& body) const {
    body();
  }

  [[nodiscard]] CHEMLANES_INLINE Vector draft(Vector array) const { return array; }
  CHEMLANES_INLINE void commit(Vector /*array*/) const {}

  CHEMLANES_INLINE void sync() const { team_barrier(member_); }

  [[nodiscard]] CHEMLANES_INLINE bool any(bool mask) const {
#ifdef CHEMLANES_ON_CUDA_OR_HIP
    return __syncthreads_or(mask) != 0;
#else
    int result = mask ? 1 : 0;
    member_.team_reduce(Kokkos::Max<int>(result));
    sync();
    return result != 0;
#endif
  }

  [[nodiscard]] CHEMLANES_INLINE double broadcast(double value) const {
    if (lane() == 0) scratch(0) = value;
    sync();
    const double result = scratch(0);
    sync();
    return result;
  }

  template <class Term>
  [[nodiscard]] CHEMLANES_INLINE double sum(int n, const Term& term) const {
    const int used = n < shares ? n : shares;
    for_each(used, [&](int share) {
      double part = 0;
      CHEMLANES_KEEP_LOOP
      for (int i = share; i < n; i += shares) part += term(i);
      scratch(share) = part;
    });
    sync();
    double total = 0;
    for (int share = 0; share < used; ++share) total += scratch(share);
    sync();
    return total;
  }

  template <class Value>
  [[nodiscard]] CHEMLANES_INLINE Largest<double> argmax_abs(int first, int n, const Value& value) const {
    constexpr int parts = shares / 2;  // Each part needs two numbers of scratch.
    const int used = n - first < parts ? n - first : parts;
    const Largest<double> none{-1.0, static_cast<double>(first)};
    for_each(used, [&](int share) {
      Largest<double> part = none;
      for (int i = first + share; i < n; i += parts) part.offer(abs(value(i)), i);
      scratch(share) = part.magnitude;
      scratch(parts + share) = part.index;
    });
    sync();
    Largest<double> largest = none;
    for (int share = 0; share < used; ++share) largest.offer(scratch(share), scratch(parts + share));
    sync();
    return largest;
  }

 private:
  [[nodiscard]] static CHEMLANES_INLINE int place_of(const double* address) {
    return static_cast<int>(reinterpret_cast<std::size_t>(address) / sizeof(double) % Stride);
  }
  // The lane and the slot are worked out at each use, which costs a GPU less than a register that it would
  // spill.
  [[nodiscard]] CHEMLANES_INLINE int lane() const { return fresh_rank(member_) >> log2_cells_; }
  [[nodiscard]] CHEMLANES_INLINE int slot() const { return fresh_rank(member_) & ((1 << log2_cells_) - 1); }
  [[nodiscard]] CHEMLANES_INLINE double& scratch(int i) const {
    return scratch_[(i << log2_cells_) + slot()];
  }

  const Member& member_;
  int log2_cells_;
  double* scratch_;
};

}  // namespace chemlanes::detail::lanes
