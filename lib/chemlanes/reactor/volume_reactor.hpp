#pragma once

#include "chemlanes/reactor/closed_reactor.hpp"

namespace chemlanes::detail::reactor {

/// A cell's volume over its initial one, as a cubic in the time since `start`.
template <class Real>
struct VolumePiece {
  static constexpr int terms = 4;

  Real start = 0.0;
  Real coefficients[terms] = {1.0, 0.0, 0.0, 0.0};

  [[nodiscard]] CHEMLANES_INLINE Real value(const Real& time) const {
    const Real t = time - start;
    return mul_add(mul_add(mul_add(coefficients[3], t, coefficients[2]), t, coefficients[1]), t,
                   coefficients[0]);
  }
  [[nodiscard]] CHEMLANES_INLINE Real slope(const Real& time) const {
    const Real t = time - start;
    return mul_add(mul_add(3.0 * coefficients[3], t, 2.0 * coefficients[2]), t, coefficients[1]);
  }
  [[nodiscard]] CHEMLANES_INLINE Real curvature(const Real& time) const {
    return mul_add(6.0 * coefficients[3], time - start, 2.0 * coefficients[2]);
  }
};

/// The work has no absolute tolerance, and is no part of a step's motion.
inline constexpr integrator::AmountTolerance work_tolerance{0, 0, 0, false};

/// Where a VolumeReactor keeps what Base has no room for.
struct WorkLayout {
  int unknowns = 0;  ///< 1 if the volume moves, or 0.
  Offset response;   ///< A vector of the gas's unknowns.
};

/// The Reactor policy of a closed cell whose volume V is prescribed. Base must hold the density, and the
/// internal energy or the temperature. With no unknown for the work it is Base, and one kernel serves both.
///
/// The work that is done on the gas is one more unknown, ahead of the gas's. It is kept as w = exp(work /
/// initial p v), which is positive like an amount, so that the integrator holds its error to rtol:
///   dw/dt = -w (p v / initial p v) (dV/dt) / V.
template <class Base = ClosedReactor>
struct VolumeReactor {
  template <class Real>
  using Held = typename Base::template Invariants<Real>;

  template <class Real>
  struct Invariants {
    Held<Real> initial;
    Real work_unit = 1.0;  ///< The initial p v, in the units of the energies.
    VolumePiece<Real> volume;

    CHEMLANES_INLINE void take(const MaskOf<Real>& taking, const Invariants& other) {
      initial.take(taking, other.initial);
      work_unit = select(taking, other.work_unit, work_unit);
    }

    /// The density and the energy at this time and with these unknowns.
    template <class Vector>
    [[nodiscard]] CHEMLANES_INLINE Held<Real> held(WorkLayout layout, const Real& time,
                                                   Vector unknowns) const {
      if (layout.unknowns == 0) return initial;
      const Real work = select(unknowns[0] > 0.0, (ln_2 * work_unit) * logarithm2(unknowns[0]), not_a_number);
      return {initial.held / volume.value(time), initial.continuous_energy + work,
              initial.final_energy + work};
    }
  };

  static constexpr double no_work = 1;  ///< The work's unknown at the start.

  template <class Lanes, class Real = typename Lanes::Real>
  static CHEMLANES_INLINE Invariants<Real> start(const Lanes& lanes, const ReactorTables& tables,
                                                 const GasState<Real>& gas) {
    return {Base::start(lanes, tables, gas), gas.temperature * gas.total, {}};
  }

  /// As Base::finish(), with what the cell holds at that moment.
  template <class Lanes, class Real = typename Lanes::Real>
  static CHEMLANES_INLINE GasState<Real> finish(const Lanes& lanes, const ReactorTables& tables,
                                                const Held<Real>& held,
                                                const typename Lanes::Mask& finishing) {
    return Base::finish(lanes, tables, held, finishing, false).gas;
  }

  template <class Lanes, class Kernels = TableKernels<Lanes>>
  class Equations;
};

/// Base factors its own matrix A. The work's row and column are eliminated around it, so the Jacobian is
/// exact. The Kernels must keep A in doubles; see add_time_slope().
template <class Base>
template <class Lanes, class Kernels>
class VolumeReactor<Base>::Equations {
 public:
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  using Vector = typename Lanes::Vector;

  CHEMLANES_INLINE Equations(const Lanes& lanes, const ReactorTables& tables,
                             const Invariants<Real>& invariants, Forcing forcing, WorkLayout layout)
      : lanes_(lanes),
        tables_(tables),
        invariants_(invariants),
        layout_(layout),
        held_(invariants.initial),
        gas_(lanes, tables, held_, forcing),
        state_(lanes[layout.response]),
        slope_(state_) {}

  CHEMLANES_INLINE Mask linearise(const integrator::Step<Real>& step, Vector state, const Real& shift,
                                  Vector slope) {
    held_ = invariants_.held(layout_, step.time, state);
    const Mask resolved = gas_.linearise(step, state + layout_.unknowns, shift, slope + layout_.unknowns);
    if (layout_.unknowns == 0) return resolved;
    state_ = state + 1;
    slope_ = slope + 1;
    shift_ = shift;
    linearise_work(step.time, state[0], slope);
    return resolved && pivot_ > 0.0;
  }

  CHEMLANES_INLINE void add_slope(const Real& time, Vector state, Vector sum) {
    if (layout_.unknowns > 0) {
      held_ = invariants_.held(layout_, time, state);
      const Real growth = invariants_.volume.slope(time) / invariants_.volume.value(time);
      lanes_.single([&]() CHEMLANES_BODY {
        sum[0] = mul_sub(growth * state[0], relative_flow_work(state + 1), sum[0]);
      });
    }
    gas_.add_slope(time, state + layout_.unknowns, sum + layout_.unknowns);
  }

  /// Time enters the rates f through the density alone, which multiplies the amounts and their total, v. So
  /// density df/d(density) = J v - f, where J v = shift M v - A v. The part in A v needs no product: the next
  /// solve() takes v off its solution instead.
  CHEMLANES_INLINE void add_time_slope(const Real& weight, Vector sum) {
    gas_.add_time_slope(weight, sum + layout_.unknowns);
    if (layout_.unknowns == 0) return;
    compression_ = -weight * growth_;
    const int species = tables_.species.size;
    lanes_.for_each(species, [&](int k) CHEMLANES_BODY {
      sum[1 + k] = mul_add(compression_, shift_ * state_[k] - slope_[k], sum[1 + k]);
    });
    lanes_.single([&]() CHEMLANES_BODY {
      sum[0] = mul_add(weight, work_time_slope_, sum[0]);
      sum[1 + temperature_index()] = mul_add(compression_, scaled_energy_, sum[1 + temperature_index()]);
    });
    lanes_.sync();
  }

  CHEMLANES_INLINE void solve(Vector x, Digits digits) {
    gas_.solve(x + layout_.unknowns, digits);
    if (layout_.unknowns > 0) solve_for_work(x);
  }

  [[nodiscard]] CHEMLANES_INLINE Real heat_capacity() const { return gas_.heat_capacity(); }

 private:
  [[nodiscard]] CHEMLANES_INLINE int temperature_index() const {
    return tables_.kinetics.temperature_index();
  }
  [[nodiscard]] CHEMLANES_INLINE int total_index() const { return tables_.kinetics.total_index(); }

  [[nodiscard]] CHEMLANES_INLINE Real relative_flow_work(Vector gas) const {
    return gas[temperature_index()] * gas[total_index()] / invariants_.work_unit;
  }

  /// The work's row of the matrix, times these changes of T and of the total.
  [[nodiscard]] CHEMLANES_INLINE Real work_row(const Real& temperature, const Real& total) const {
    return loss_ * (temperature / state_[temperature_index()] + total / state_[total_index()]);
  }

  /// Also finds the response of the gas's unknowns to the work, which enters the energy's row.
  CHEMLANES_PHASE void linearise_work(const Real& time, const Real work, Vector slope) {
    const VolumePiece<Real>& volume = invariants_.volume;
    const Real size = volume.value(time), flow_work = relative_flow_work(state_);
    growth_ = volume.slope(time) / size;
    loss_ = growth_ * work * flow_work;
    work_time_slope_ = work * flow_work * (growth_ * growth_ - volume.curvature(time) / size);
    const Real scale = energy_row_scale(tables_, gas_.heat_capacity() * state_[total_index()]);
    scaled_energy_ = scale * held_.continuous_energy - slope_[temperature_index()];

    const Vector response = lanes_[layout_.response];
    lanes_.single([&]() CHEMLANES_BODY { slope[0] = -loss_; });
    lanes_.for_each(tables_.step.unknowns, [&](int i) CHEMLANES_BODY {
      response[i] = i == temperature_index() ? scale * invariants_.work_unit / work : Real(0.0);
    });
    lanes_.sync();
    gas_.solve(response, Digits::all);
    pivot_ = shift_ + growth_ * flow_work + work_row(response[temperature_index()], response[total_index()]);
  }

  CHEMLANES_PHASE void solve_for_work(Vector x) {
    const Vector gas = x + 1, response = lanes_[layout_.response];
    const Real total = mul_sub(compression_, state_[total_index()], gas[total_index()]);
    const Real work = (x[0] - work_row(gas[temperature_index()], total)) / pivot_;
    lanes_.sync();
    lanes_.single([&]() CHEMLANES_BODY { x[0] = work; });
    lanes_.for_each(tables_.step.unknowns, [&](int i) CHEMLANES_BODY {
      const Real change = i == temperature_index() ? gas[i] : mul_sub(compression_, state_[i], gas[i]);
      gas[i] = mul_add(work, response[i], change);
    });
    lanes_.sync();
    compression_ = 0.0;
  }

  const Lanes& lanes_;
  const ReactorTables& tables_;
  const Invariants<Real>& invariants_;
  WorkLayout layout_;
  Held<Real> held_;  ///< Base's equations read it, so it is set for each of their calls.
  typename Base::template Equations<Lanes, Kernels> gas_;

  // These are as they were linearised.
  Vector state_, slope_;  ///< The gas's part of each.
  Real shift_ = 0.0;
  Real growth_ = 0.0;  ///< (dV/dt) / V
  Real loss_ = 0.0;    ///< -dw/dt
  Real work_time_slope_ = 0.0;
  Real scaled_energy_ = 0.0;  ///< The energy's row of A v.
  Real pivot_ = 1.0;          ///< The work's diagonal entry, once the gas is eliminated.

  Real compression_ = 0.0;  ///< How much of v the next solve takes off.
};

}  // namespace chemlanes::detail::reactor
