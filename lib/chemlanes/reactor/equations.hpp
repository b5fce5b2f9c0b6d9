#pragma once

#include "chemlanes/kinetics/kinetics.hpp"
#include "chemlanes/reactor/energy.hpp"

namespace chemlanes::detail {

/// What a cell keeps constant.
template <class Real>
struct Invariants {
  Real held = 1.0;               ///< The pressure or the density.
  Real continuous_energy = 0.0;  ///< See energy.hpp.
};

/// Which of these the workspace has for its cells.
struct Forcing {
  bool species = false, energy = false;  ///< Sources.
  bool multipliers = false;
};

/// The equations of a cell, as a System for attempt_step():
///   dz_k/dt = production_k / density + source_k,
///   0 = sum(z_k) - total,
///   0 = (energy + source t - sum(z_k e_k(T))) / heat capacity, or T stays as it is.
/// Every coupling of all species with all others goes through the total or T, so the Jacobian is exact and
/// sparse.
template <class Lanes, class Tail = PivotedTail>
class CellEquations {
 public:
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  using Vector = typename Lanes::Vector;

  CHEMLANES_INLINE CellEquations(const Lanes& lanes, const ReactorTables& tables,
                                 const Invariants<Real>& invariants, Forcing forcing = {})
      : lanes_(lanes), tables_(tables), invariants_(invariants), forcing_(forcing), lu_(lanes, tables.lu) {}

  CHEMLANES_INLINE Mask linearise(const Real& time, Vector state, const Real& shift, Vector slope) {
    assemble(time, state, shift, slope);
    lu_.factor();
    // The determinant is positive for a small step, and changes sign as the step outgrows a growing mode.
    // The head's pivots tend to the shift, so a small one is cured by a smaller step too.
    return lu_.is_positive_and_stable(1e4 / shift);
  }

  /// Writes f and the matrix shift M - J.
  CHEMLANES_PHASE void assemble(const Real& time, Vector state, const Real& shift, Vector slope) {
    const KineticsTables& kinetics = tables_.kinetics;
    // The stages keep a linear constraint by themselves, if it holds at the start.
    const Real total = lanes_.sum(kinetics.species, [&](int k) CHEMLANES_BODY { return state[k]; });
    lanes_.single([&]() CHEMLANES_BODY {
      state[kinetics.total_index()] = total;
      lanes_[tables_.one][0] = 1.0;
      lanes_[tables_.shift][0] = shift;
    });
    lanes_.for_each(tables_.step.unknowns, [&](int i) CHEMLANES_BODY { slope[i] = 0.0; });
    lanes_.sync();
    const Gas<Real> gas = gas_of(state);
    evaluate_progress<true>(lanes_, kinetics, state, gas);

    const double work = flow_work(tables_);
    const Vector capacities = lanes_[kinetics.capacities], energy_row = lanes_[tables_.energy_row];
    const Real capacity =
        lanes_.sum(kinetics.species, [&](int k) CHEMLANES_BODY { return state[k] * (capacities[k] - work); });
    inverse_capacity_ = tables_.fixed_temperature ? Real(0.0) : 1.0 / capacity;
    molar_capacity_ = capacity * gas.inverse_total;
    lanes_.for_each(kinetics.species, [&](int k) CHEMLANES_BODY {
      energy_row[k] = species_energy(k, gas) * inverse_capacity_;
    });
    add_rates(time, state, gas, slope);
    const Vector matrix = lanes_[tables_.lu.matrix];
    multiply(lanes_, tables_.matrix, lanes_[Offset()],
             [&](int entry, const Real& value) CHEMLANES_BODY { matrix[entry] = value; });
  }

  CHEMLANES_INLINE void add_slope(const Real& time, Vector state, Vector sum) const {
    const Gas<Real> gas = gas_of(state);
    evaluate_progress<false>(lanes_, tables_.kinetics, state, gas);
    add_rates(time, state, gas, sum);
  }

  CHEMLANES_INLINE void add_time_slope(const Real& weight, Vector sum) const {
    if (!forcing_.energy) return;
    lanes_.single([&]() CHEMLANES_BODY {
      Real& row = sum[tables_.kinetics.temperature_index()];
      row = mul_add(weight * energy_source(), inverse_capacity_, row);
    });
    lanes_.sync();
  }

  CHEMLANES_INLINE void solve(Vector x) const { lu_.solve(x); }

  /// Per kmol and divided by R, of the state that was last linearised.
  [[nodiscard]] CHEMLANES_INLINE Real heat_capacity() const { return molar_capacity_; }

 private:
  [[nodiscard]] CHEMLANES_INLINE Gas<Real> gas_of(Vector state) const {
    const KineticsTables& kinetics = tables_.kinetics;
    const Temperature<Real> t = expand_temperature(state[kinetics.temperature_index()]);
    const Real inverse_total = 1.0 / state[kinetics.total_index()], held = invariants_.held;
    const Real density =
        kinetics.constant_pressure ? held * (1 / gas_constant) * t.inverse * inverse_total : held;
    return {t, density, 1.0 / density, inverse_total, true, forcing_.multipliers};
  }

  [[nodiscard]] CHEMLANES_INLINE Real energy_source() const {
    return lanes_[tables_.sources][tables_.species.size];
  }

  [[nodiscard]] CHEMLANES_INLINE Real species_energy(int k, const Gas<Real>& gas) const {
    return mul_sub(flow_work(tables_), gas.temperature.value, lanes_[tables_.kinetics.enthalpies][k]);
  }

  CHEMLANES_INLINE void add_rates(const Real& time, Vector state, const Gas<Real>& gas, Vector sum) const {
    const KineticsTables& kinetics = tables_.kinetics;
    if (forcing_.species) {
      const Vector sources = lanes_[tables_.sources];
      lanes_.for_each(kinetics.species, [&](int k) CHEMLANES_BODY { sum[k] = sum[k] + sources[k]; });
    }
    const Real energy =
        lanes_.sum(kinetics.species, [&](int k) CHEMLANES_BODY { return state[k] * species_energy(k, gas); });
    lanes_.single([&]() CHEMLANES_BODY {
      Real& row = sum[kinetics.temperature_index()];
      Real excess = invariants_.continuous_energy - energy;
      if (forcing_.energy) excess = mul_add(time, energy_source(), excess);
      row = mul_add(excess, inverse_capacity_, row);
    });
    const Real scale = gas.inverse_density;
    sum_production(lanes_, kinetics, [sum, scale](int k, const Real& rate) CHEMLANES_BODY {
      sum[k] = mul_add(rate, scale, sum[k]);
    });
  }

  const Lanes& lanes_;
  const ReactorTables& tables_;
  const Invariants<Real>& invariants_;
  Forcing forcing_;
  SparseLu<Lanes, Tail> lu_;
  Real inverse_capacity_ = 0.0;  ///< A constant scale for the energy's row, throughout a step.
  Real molar_capacity_ = 0.0;
};

}  // namespace chemlanes::detail
