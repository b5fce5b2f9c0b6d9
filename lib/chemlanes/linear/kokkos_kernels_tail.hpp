#pragma once

#include <Kokkos_Core.hpp>

#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_LU_Team_Impl.hpp>
#include <KokkosBatched_Trsv_Decl.hpp>
#include <KokkosBatched_Trsv_Team_Impl.hpp>
#include <type_traits>

#include "chemlanes/linear/dense_lu.hpp"

namespace chemlanes::detail::linear {

/// Kokkos Kernels' batched LU in place of PivotedTail. It does not pivot, and needs a team of one cell.
struct KokkosKernelsTail {
  template <class Lanes>
  static CHEMLANES_INLINE bool factor(const Lanes& lanes, const DenseLu<Lanes>& lu) {
    KokkosBatched::TeamLU<Member<Lanes>, KokkosBatched::Algo::LU::Unblocked>::invoke(lanes.member(),
                                                                                     view(lu));
    lanes.sync();
    lanes.for_each(lu.n, [&](int k) {
      lu.inverse_pivots[k] = 1.0 / lu(k, k);
      lu.pivot_rows[k] = k;
    });
    lanes.sync();
    return false;
  }

  template <class Number, class Lanes, class Entry>
  static CHEMLANES_INLINE void solve(const Lanes& lanes, const DenseLu<Lanes>& lu, bool /*swapped*/,
                                     typename Lanes::Vector spare, const Entry& entry) {
    using KokkosBatched::Diag;
    using KokkosBatched::Uplo;
    lanes.for_each(lu.n, [&](int i) { spare[i] = entry(i); });
    lanes.sync();
    const Unmanaged<Number*> x(&spare[0], lu.n);
    Trsv<Lanes, Uplo::Lower, Diag::Unit>::invoke(lanes.member(), 1.0, view(lu), x);
    lanes.sync();
    Trsv<Lanes, Uplo::Upper, Diag::NonUnit>::invoke(lanes.member(), 1.0, view(lu), x);
    lanes.sync();
    lanes.for_each(lu.n, [&](int i) { entry(i) = spare[i]; });
    lanes.sync();
  }

 private:
  template <class Data>
  using Unmanaged = Kokkos::View<Data, Kokkos::LayoutLeft, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  template <class Lanes>
  using Member = std::decay_t<decltype(std::declval<Lanes>().member())>;
  template <class Lanes, class Triangle, class Diagonal>
  using Trsv = KokkosBatched::TeamTrsv<Member<Lanes>, Triangle, KokkosBatched::Trans::NoTranspose, Diagonal,
                                       KokkosBatched::Algo::Trsv::Unblocked>;

  template <class Lanes>
  static CHEMLANES_INLINE Unmanaged<double**> view(const DenseLu<Lanes>& lu) {
    static_assert(Lanes::column_major);
    return Unmanaged<double**>(&lu.matrix[0], lu.n, lu.n);
  }
};

}  // namespace chemlanes::detail::linear
