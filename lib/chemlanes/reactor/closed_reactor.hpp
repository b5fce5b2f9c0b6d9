#pragma once

#include "chemlanes/integrator/rosenbrock.hpp"
#include "chemlanes/reactor/ideal_gas.hpp"
#include "chemlanes/reactor/table_kernels.hpp"

namespace chemlanes::detail::reactor {

/// What the workspace holds for its cells, beside their state.
struct Forcing {
  bool species = false, energy = false;  ///< Whether it has sources of each kind.
  bool multipliers = false;              ///< Whether it has rate multipliers.
};

/// In K. Even the most reactive fuels take milliseconds to ignite at this temperature.
inline constexpr double dormant_temperature = 600;

/// Whether a gas is too cold to ignite in this time. In a longer one, even the traces of a cold gas can run
/// through long chains.
template <class Real>
CHEMLANES_INLINE MaskOf<Real> is_dormant(const Real& temperature, const Real& time) {
  return (temperature < dormant_temperature && time <= 1e-4) || (temperature < 500.0 && time <= 1e-3);
}

/// The Reactor policy of a closed cell that holds its pressure or its density, and its enthalpy, internal
/// energy or temperature. A Reactor says how a cell starts, what its equations are, and how it finishes.
struct ClosedReactor {
  /// What a cell keeps constant, but for its sources. It is made of Reals alone.
  template <class Real>
  struct Invariants {
    Real held = 1.0;               ///< The pressure or the density.
    Real continuous_energy = 0.0;  ///< The energy without the fits' jumps, for the equations.
    Real final_energy = 0.0;       ///< The energy by the published fits, with all that a source will add.

    CHEMLANES_INLINE void take(const MaskOf<Real>& taking, const Invariants& other) {
      held = select(taking, other.held, held);
      continuous_energy = select(taking, other.continuous_energy, continuous_energy);
      final_energy = select(taking, other.final_energy, final_energy);
    }
  };

  template <class Real>
  struct End {
    GasState<Real> gas;  ///< Its total and its density count the mass with which the cell arrived.
    Real energy;
  };

  template <class Lanes, class Kernels = TableKernels<Lanes>>
  class Equations;

  /// The invariants of the workspace's amounts in this state.
  template <class Lanes, class Real = typename Lanes::Real>
  static CHEMLANES_INLINE Invariants<Real> start(const Lanes& lanes, const ReactorTables& tables,
                                                 const GasState<Real>& gas) {
    const Energy<Real> energy =
        mixture_energy<Also::continuous_energy>(lanes, tables, flow_work(tables), gas.temperature);
    return {tables.kinetics.constant_pressure ? gas.pressure : gas.density, energy.second, energy.value};
  }

  /// The state that the invariants give the workspace's amounts; NaN if the fits allow none. At a fixed
  /// temperature the energy is evaluated only if it is wanted.
  template <class Lanes, class Real = typename Lanes::Real>
  static CHEMLANES_INLINE End<Real> finish(const Lanes& lanes, const ReactorTables& tables,
                                           const Invariants<Real>& invariants,
                                           const typename Lanes::Mask& finishing, bool wants_energy) {
    const auto state = lanes[tables.step.state];
    Real temperature = state[tables.kinetics.temperature_index()], energy = invariants.final_energy;
    if (!tables.fixed_temperature) {
      temperature =
          temperature_from_energy(lanes, tables, {energy, flow_work(tables)}, temperature, finishing);
    } else if (wants_energy) {
      energy = energy_at(lanes, tables, temperature);
    }
    const Real total = lanes.sum(tables.species.size, [&](int k) CHEMLANES_BODY { return state[k]; });
    return {gas_state(temperature, total, invariants.held, tables.kinetics.constant_pressure), energy};
  }

 private:
  template <class Lanes, class Real>
  static CHEMLANES_APART Real energy_at(const Lanes lanes, const ReactorTables& tables,
                                        const Real temperature) {
    return mixture_energy<Also::capacity>(lanes, tables, flow_work(tables), temperature).value;
  }
};

/// The equations of a cell, as a System for attempt_step() and attempt_diagonal_step():
///   dz_k/dt = production_k / density + source_k,
///   0 = sum(z_k) - total,
///   0 = (energy + source t - sum(z_k e_k(T))) / heat capacity, or T stays as it is.
/// Every coupling of all species with all others goes through the total or T, so the Jacobian is exact and
/// sparse.
template <class Lanes, class Kernels>
class ClosedReactor::Equations {
 public:
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  using Vector = typename Lanes::Vector;

  CHEMLANES_INLINE Equations(const Lanes& lanes, const ReactorTables& tables,
                             const Invariants<Real>& invariants, Forcing forcing = {})
      : lanes_(lanes), tables_(tables), invariants_(invariants), forcing_(forcing), kernels_(lanes, tables) {}

  CHEMLANES_INLINE Mask linearise(const integrator::Step<Real>& step, Vector state, const Real& shift,
                                  Vector slope) {
    if constexpr (!Kernels::hands_over) kernels_.begin(step);
    assemble(step.time, state, shift, slope);
    if constexpr (!Kernels::hands_over) {
      if (lanes_.any(step.pins))
        kernels_.pin([&](int k)
                         CHEMLANES_BODY { return step.pins && integrator::is_absent(state[k], slope[k]); });
    }
    return kernels_.factor(shift);
  }

  /// For a caller who wants the values themselves, and not a step.
  CHEMLANES_INLINE void keep_all_digits() { digits_ = Digits::all; }

  /// Writes f and the matrix shift M - J.
  CHEMLANES_PHASE void assemble(const Real& time, Vector state, const Real& shift, Vector slope) {
    const kinetics::KineticsTables& kinetics = tables_.kinetics;
    // The stages keep a linear constraint by themselves, if it holds at the start.
    const Real total = lanes_.sum(kinetics.species, [&](int k) CHEMLANES_BODY { return state[k]; });
    lanes_.single([&]() CHEMLANES_BODY { state[kinetics.total_index()] = total; });
    constexpr bool has_slope = !integrator::defers_slope<Lanes>;
    lanes_.for_each(has_slope ? tables_.step.unknowns : 0, [&](int i) CHEMLANES_BODY {
      slope[i] = forcing_.species && i < kinetics.species ? lanes_[tables_.sources][i] : Real(0.0);
    });
    lanes_.sync();

    const kinetics::Gas<Real> gas = gas_of(state);
    const Energy<Real> energy = kernels_.linearise(state, gas, shift, slope);
    energy_scale_ = energy_row_scale(tables_, energy.second);
    molar_capacity_ = energy.second * gas.inverse_total;
    if (has_slope) add_to_energy_row(excess_energy(time, energy.value), slope);
  }

  CHEMLANES_INLINE void add_slope(const Real& time, Vector state, Vector sum) const {
    add_sources(sum);
    add_to_energy_row(excess_energy(time, kernels_.add_rates(state, gas_of(state), sum)), sum);
  }

  CHEMLANES_INLINE void add_slope_and_losses(Vector state, Vector sum, Vector losses) const {
    add_sources(sum);
    add_to_energy_row(excess_energy(0.0, kernels_.add_rates_and_losses(state, gas_of(state), sum, losses)),
                      sum);
  }

  /// Gives a state at the end of the interval its total, and its temperature by one step of Newton's method.
  CHEMLANES_INLINE void constrain(Vector state, Vector spare) const {
    const kinetics::KineticsTables& kinetics = tables_.kinetics;
    Real temperature = state[kinetics.temperature_index()];
    if (!tables_.fixed_temperature) {
      const Energy<Real> energy =
          energy_of<Also::capacity>(lanes_, tables_, state, flow_work(tables_), temperature, spare);
      const Real change = (invariants_.final_energy - energy.value) / energy.second;
      // A cell in which nothing happens keeps its bits.
      temperature =
          select(abs(change) <= temperature_tolerance * temperature, temperature, temperature + change);
      temperature = select(energy.second > 0.0, temperature, not_a_number);
    }
    const Real total = lanes_.sum(kinetics.species, [&](int k) CHEMLANES_BODY { return state[k]; });
    lanes_.single([&]() CHEMLANES_BODY {
      state[kinetics.temperature_index()] = temperature;
      state[kinetics.total_index()] = total;
    });
    lanes_.sync();
  }

  CHEMLANES_INLINE void add_time_slope(const Real& weight, Vector sum) const {
    if (forcing_.energy) add_to_energy_row(weight * energy_source(), sum);
  }

  CHEMLANES_INLINE void solve(Vector x, Digits digits) const { kernels_.solve(x, digits); }

  /// Whether the cell stays too cold to ignite in this time, for all that a source heats it.
  [[nodiscard]] CHEMLANES_INLINE Mask is_dormant(const Real& time) const {
    const Vector state = lanes_[tables_.step.state];
    Real temperature = state[tables_.kinetics.temperature_index()];
    if (forcing_.energy)  // A gas has a heat capacity of at least 1.5 R.
      temperature =
          temperature + time * max(energy_source(), 0.0) / (1.5 * state[tables_.kinetics.total_index()]);
    return reactor::is_dormant(temperature, time);
  }

  [[nodiscard]] CHEMLANES_INLINE const Kernels& kernels() const { return kernels_; }

  /// The heat capacity of the state that was last linearised, per kmol and divided by R.
  [[nodiscard]] CHEMLANES_INLINE Real heat_capacity() const { return molar_capacity_; }

 private:
  [[nodiscard]] CHEMLANES_INLINE kinetics::Gas<Real> gas_of(Vector state) const {
    const kinetics::KineticsTables& kinetics = tables_.kinetics;
    const kinetics::Temperature<Real> t = kinetics::expand_temperature(state[kinetics.temperature_index()]);
    const Real inverse_total = reciprocal(state[kinetics.total_index()]), held = invariants_.held;
    const Real density = kinetics.constant_pressure ? density_at(held, t, inverse_total) : held;
    return {t, density, reciprocal(density), inverse_total, true, forcing_.multipliers, digits_};
  }

  CHEMLANES_INLINE void add_sources(Vector sum) const {
    if (!forcing_.species) return;
    const Vector sources = lanes_[tables_.sources];
    lanes_.for_each(tables_.species.size, [&](int k) CHEMLANES_BODY { sum[k] = sum[k] + sources[k]; });
  }

  [[nodiscard]] CHEMLANES_INLINE Real energy_source() const {
    return lanes_[tables_.sources][tables_.species.size];
  }

  /// What the cell's energy at this time exceeds that of a state by.
  [[nodiscard]] CHEMLANES_INLINE Real excess_energy(const Real& time, const Real& of_state) const {
    const Real excess = invariants_.continuous_energy - of_state;
    return forcing_.energy ? mul_add(time, energy_source(), excess) : excess;
  }

  CHEMLANES_INLINE void add_to_energy_row(const Real& energy, Vector sum) const {
    lanes_.single([&]() CHEMLANES_BODY {
      Real& row = sum[tables_.kinetics.temperature_index()];
      row = mul_add(energy, energy_scale_, row);
    });
    lanes_.sync();
  }

  const Lanes& lanes_;
  const ReactorTables& tables_;
  const Invariants<Real>& invariants_;
  Forcing forcing_;
  Kernels kernels_;
  Digits digits_ = tables_.step_digits;
  Real energy_scale_ = 0.0;  ///< The scale of the energy's row, which is constant throughout a step.
  Real molar_capacity_ = 0.0;
};

}  // namespace chemlanes::detail::reactor
