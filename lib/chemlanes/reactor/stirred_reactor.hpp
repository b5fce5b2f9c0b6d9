#pragma once

#include "chemlanes/reactor/closed_reactor.hpp"

namespace chemlanes::detail::reactor {

/// The Reactor policy of an open, perfectly stirred cell. Its species sources are the inflow, and as much
/// mass flows out as in:
///   dz_k/dt = production_k / density + (z_k of the feed - z_k) / residence time.
/// A cell that starts with its feed's enthalpy keeps it, so the rest is as in Base. Without sources it is
/// Base, and one kernel serves both.
template <class Base = ClosedReactor>
struct StirredReactor : Base {
  template <class Lanes, class Kernels = TableKernels<Lanes>>
  class Equations : public Base::template Equations<Lanes, Kernels> {
    using Closed = typename Base::template Equations<Lanes, Kernels>;

   public:
    using Real = typename Lanes::Real;
    using Vector = typename Lanes::Vector;

    /// Every lane must construct it, since that takes a barrier.
    CHEMLANES_INLINE Equations(const Lanes& lanes, const ReactorTables& tables,
                               const typename Base::template Invariants<Real>& invariants, Forcing forcing)
        : Closed(lanes, tables, invariants, forcing),
          open_lanes_(lanes),
          open_species_(forcing.species ? tables.species.size : 0) {
      if (open_species_ == 0) return;
      outflow_ = lanes.sum(open_species_, [&](int k) CHEMLANES_BODY {
        return tables.species[k].weight * lanes[tables.sources][k];
      });
    }

    /// The outflow adds to the diagonal of the species' rows, just as the shift does.
    CHEMLANES_INLINE typename Lanes::Mask linearise(const integrator::Step<Real>& step, Vector state,
                                                    const Real& shift, Vector slope) {
      const typename Lanes::Mask resolved = Closed::linearise(step, state, shift + outflow_, slope);
      subtract_outflow(state, slope);
      return resolved;
    }

    CHEMLANES_INLINE void add_slope(const Real& time, Vector state, Vector sum) const {
      Closed::add_slope(time, state, sum);
      subtract_outflow(state, sum);
    }

   private:
    CHEMLANES_INLINE void subtract_outflow(Vector state, Vector sum) const {
      if (open_species_ == 0) return;
      open_lanes_.for_each(open_species_,
                           [&](int k) CHEMLANES_BODY { sum[k] = mul_sub(outflow_, state[k], sum[k]); });
      open_lanes_.sync();
    }

    const Lanes& open_lanes_;
    int open_species_;    ///< How many species flow out: all or none.
    Real outflow_ = 0.0;  ///< The inverse of the residence time.
  };
};

}  // namespace chemlanes::detail::reactor
