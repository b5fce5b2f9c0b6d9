#pragma once

#include "chemlanes/compiled/cell_layout.hpp"
#include "chemlanes/integrator/rosenbrock.hpp"
#include "chemlanes/lanes/serial_lanes.hpp"

namespace chemlanes::detail::compiled {

/// The cells whose arrays are interleaved: those of a warp.
#ifdef CHEMLANES_ON_CUDA
inline constexpr int interleaved_cells = 32;
#else
inline constexpr int interleaved_cells = 1;
#endif

/// One cell's array among those of its warp.
struct InterleavedVector {
  double* first;

  CHEMLANES_INLINE double& operator[](int i) const { return first[i * interleaved_cells]; }
  CHEMLANES_INLINE InterleavedVector operator+(int i) const { return {first + i * interleaved_cells}; }
};

/// The lanes of generated code: a GPU thread has one cell, and a group of warps steps together. The code is
/// larger than the instruction cache, and they then fetch it once for all. A block has two or three groups,
/// so that one computes while another waits for memory. See SerialLanes for the contract.
template <class GeneratedCode>
struct ThreadLanes : SerialLanes<double> {
  using Code = GeneratedCode;
  using Vector = InterleavedVector;

  static constexpr CellLayout layout{Code::shape()};
  /// With the stages in shared memory, short code is worth more than long batches.
  static constexpr int loads_in_flight = layout.has_draft ? 56 : 12;

  double* shared_end;  ///< This thread's offsets in shared memory count back from here.
  double* global;

  /// The lanes of a thread, from its numbers in the block and in the grid.
  static CHEMLANES_INLINE ThreadLanes of(double* shared, int in_block, double* workspace, int in_grid) {
    const int lane = in_block % interleaved_cells;
    return {{},
            shared + (in_block - lane + interleaved_cells) * layout.shared_doubles + lane,
            workspace + static_cast<std::size_t>(in_grid - lane) * layout.global_doubles + lane};
  }

  CHEMLANES_INLINE Vector operator[](Offset array) const {
    return Vector{array.value < 0 ? shared_end : global} + array.value;
  }

  [[nodiscard]] CHEMLANES_INLINE bool any(bool mask) const {
#ifdef CHEMLANES_ON_CUDA
    constexpr unsigned size = Code::shape().group_threads();
    const unsigned group = threadIdx.x / size, members = ::min(size, blockDim.x - group * size);
    unsigned vote = mask ? 1 : 0;
    // Barrier 0 is the whole block's.
    asm volatile("{.reg .pred p; setp.ne.u32 p, %0, 0; bar.red.or.pred p, %1, %2, p; selp.u32 %0, 1, 0, p;}"
                 : "+r"(vote)
                 : "r"(1 + group), "r"(members)
                 : "memory");
    return vote != 0;
#else
    return mask;
#endif
  }

  template <class Body>
  CHEMLANES_INLINE void for_each(int n, const Body& body) const {
#ifdef CHEMLANES_ON_CUDA
#pragma unroll unrolled
#endif
    for (int i = 0; i < n; ++i) body(i);
  }

  template <int Count, class Body>
  CHEMLANES_INLINE void dispatch(int i, const Body& body) const {
    if constexpr (Count > 1) {
      if (i < Count - 1) return dispatch<Count - 1>(i, body);
    }
    body(Count - 1);
  }

  template <class Body>
  CHEMLANES_INLINE void where(bool wanted, const Body& body) const {
    if (wanted) body();
  }

  [[nodiscard]] CHEMLANES_INLINE Vector draft(Vector array) const {
    return layout.has_draft ? right() : array;
  }
  CHEMLANES_INLINE void commit(Vector array) const {
    if constexpr (layout.has_draft) copy(right(), array);
  }
  [[nodiscard]] CHEMLANES_INLINE Vector right() const { return (*this)[Offset{layout.right.value}]; }

  /// Copies a value for each unknown.
  CHEMLANES_INLINE void copy(Vector from, Vector to) const {
    constexpr int unknowns = Code::shape().species + 2;
    CHEMLANES_UNROLL
    for (int i = 0; i < unknowns; ++i) to[i] = from[i];
  }

  template <class Term>
  [[nodiscard]] CHEMLANES_INLINE double sum(int n, const Term& term) const {
    double total = 0;
    for_each(n, [&](int i) CHEMLANES_BODY { total = add(total, term(i)); });
    return total;
  }

  /// Never fused with a product, so that two sums of the same terms have the same bits. The temperature of a
  /// cell in which nothing reacts would otherwise move by the difference between two sums of its energy.
  static CHEMLANES_INLINE double add(double total, double term) {
#ifdef CHEMLANES_ON_CUDA
    return __dadd_rn(total, term);
#else
    return total + term;
#endif
  }

 private:
  /// How far other loops are unrolled.
  static constexpr int unrolled = layout.state.value < 0 ? 2 : 4;
};

template <class Code, class Store>
CHEMLANES_INLINE void multiply_moments(const ThreadLanes<Code>& /*lanes*/,
                                       const reactor::ElementTables& /*elements*/, InterleavedVector amounts,
                                       const Store& store) {
  Code::multiply_moments(amounts, store);
}

template <class Code, class Store>
CHEMLANES_INLINE void multiply_atoms(const ThreadLanes<Code>& /*lanes*/,
                                     const reactor::ElementTables& /*elements*/,
                                     InterleavedVector multipliers, const Store& store) {
  Code::multiply_atoms(multipliers, store);
}

}  // namespace chemlanes::detail::compiled

template <class Code>
inline constexpr bool
    chemlanes::detail::integrator::defers_slope<chemlanes::detail::compiled::ThreadLanes<Code>> = true;
