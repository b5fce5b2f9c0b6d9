#pragma once

#include "chemlanes/integrator/error_scale.hpp"
#include "chemlanes/kinetics/kinetics.hpp"
#include "chemlanes/reactor/energy.hpp"

namespace chemlanes::detail::reactor {

/// The Kernels policy that reads the mechanism from tables. A Kernels type does the work of a step that
/// depends on the mechanism; a reactor's equations call it.
///
/// Its Linear policy owns the matrix: matrix(), factor(), the determinant's sign and
/// solve().
template <class Lanes, class Linear = linear::SparseLu<Lanes>>
class TableKernels {
 public:
  using Real = typename Lanes::Real;
  using Vector = typename Lanes::Vector;

  /// Whether other kernels take over a cell that fails on these.
  static constexpr bool hands_over = false;

  CHEMLANES_INLINE TableKernels(const Lanes& lanes, const ReactorTables& tables)
      : lanes_(lanes), tables_(tables), linear_(lanes, tables.lu) {}

  /// Adds each species' production, over the density, to `sum`. Returns the energy of the state, without the
  /// fits' jumps. Ends in a barrier.
  CHEMLANES_INLINE Real add_rates(Vector state, const kinetics::Gas<Real>& gas, Vector sum) const {
    kinetics::evaluate_progress<false>(lanes_, tables_.kinetics, state, gas);
    add_production(gas.inverse_density, sum);
    return state_energy(state, gas);
  }

  /// As add_rates(), and writes the rate at which the reactions take each species, over the density.
  CHEMLANES_INLINE Real add_rates_and_losses(Vector state, const kinetics::Gas<Real>& gas, Vector sum,
                                             Vector losses) const {
    kinetics::evaluate_losses(lanes_, tables_.kinetics, state, gas, losses);
    add_production(gas.inverse_density, sum);
    return state_energy(state, gas);
  }

  /// Hears of the step that linearise() is about to serve. Kernels that hand cells over need not have it.
  CHEMLANES_INLINE void begin(const integrator::Step<Real>& /*step*/) {}

  /// As add_rates(), and forms the matrix shift M - J, with the energy's row divided by the heat capacity.
  /// Returns the energy and the heat capacity.
  CHEMLANES_INLINE Energy<Real> linearise(Vector state, const kinetics::Gas<Real>& gas, const Real& shift,
                                          Vector sum) {
    const Real capacity = prepare_derivatives(state, gas);
    differentiate(lanes_, gas, shift, capacity);
    add_production(gas.inverse_density, sum);
    form_matrix(lanes_, tables_.matrix.weights);
    return {state_energy(state, gas), capacity};
  }

  /// Before factor(), cuts the species k with is_pinned(k) off from the others, by a huge diagonal. Kernels
  /// that hand cells over need not have it.
  template <class IsPinned>
  CHEMLANES_INLINE void pin(const IsPinned& is_pinned) {
    const auto matrix = linear_.matrix();
    lanes_.for_each(tables_.species.size, [&](int k) CHEMLANES_BODY {
      auto& diagonal = matrix[tables_.diagonal[k]];
      diagonal = select(is_pinned(k), 1e100, diagonal);
    });
    lanes_.sync();
  }

  /// Factors the matrix, and returns whether the step is short enough for it.
  CHEMLANES_INLINE typename Lanes::Mask factor(const Real& shift) {
    linear_.factor();
    // The determinant is positive for a small step, and changes sign as the step outgrows a growing mode.
    // The head's pivots tend to the shift, so a small one is cured by a smaller step too.
    return linear_.is_positive_and_stable(1e4 / shift);
  }

  /// Overwrites the right-hand side x with the solution.
  CHEMLANES_INLINE void solve(Vector x, Digits /*needed*/) const { linear_.solve(x); }

 protected:
  /// Evaluates the rate constants and their slopes. Returns the heat capacity.
  CHEMLANES_INLINE Real prepare_derivatives(Vector state, const kinetics::Gas<Real>& gas) const {
    const kinetics::KineticsTables& kinetics = tables_.kinetics;
    kinetics::evaluate_constants<true>(lanes_, kinetics, state, gas);
    const double work = flow_work(tables_);
    const Vector capacities = lanes_[kinetics.capacities];
    return lanes_.sum(kinetics.species,
                      [&](int k) CHEMLANES_BODY { return state[k] * (capacities[k] - work); });
  }

  /// Leaves the rates of progress in the workspace, and all that the matrix is a sum of in `arrays`, which
  /// are the lanes or their FloatTwins. Ends in a barrier.
  template <class Arrays>
  CHEMLANES_INLINE void differentiate(const Arrays& arrays, const kinetics::Gas<Real>& gas, const Real& shift,
                                      const Real& capacity) const {
    lanes_.single([&]() CHEMLANES_BODY {
      round_into(arrays[tables_.one][0], Real(1.0));
      round_into(arrays[tables_.shift][0], shift);
    });
    const auto energy_row = arrays[tables_.energy_row];
    const Real scale = energy_row_scale(tables_, capacity);
    lanes_.for_each(tables_.species.size,
                    [&](int k) CHEMLANES_BODY { round_into(energy_row[k], species_energy(k, gas) * scale); });
    kinetics::evaluate_channels<true>(lanes_, arrays, tables_.kinetics, gas);
  }

  /// Ends in a barrier.
  template <class Arrays, class Weight>
  CHEMLANES_PHASE void form_matrix(const Arrays& arrays, Table<Weight> weights) const {
    using Entry = typename Arrays::Real;
    const auto matrix = arrays[tables_.lu.matrix];
    linear::multiply<Entry>(lanes_, tables_.matrix, weights, arrays[Offset()],
                            [&](int entry, const Entry& value) CHEMLANES_BODY { matrix[entry] = value; });
  }

  [[nodiscard]] CHEMLANES_INLINE Real species_energy(int k, const kinetics::Gas<Real>& gas) const {
    return mul_sub(flow_work(tables_), gas.temperature.value, lanes_[tables_.kinetics.enthalpies][k]);
  }

  /// It follows the rate constants, and ends in a barrier.
  [[nodiscard]] CHEMLANES_INLINE Real state_energy(Vector state, const kinetics::Gas<Real>& gas) const {
    return lanes_.sum(tables_.species.size,
                      [&](int k) CHEMLANES_BODY { return state[k] * species_energy(k, gas); });
  }

  /// Ends in a barrier.
  CHEMLANES_INLINE void add_production(const Real& scale, Vector sum) const {
    kinetics::sum_production(lanes_, tables_.kinetics, [sum, scale](int k, const Real& rate) CHEMLANES_BODY {
      sum[k] = mul_add(rate, scale, sum[k]);
    });
  }

  const Lanes& lanes_;
  const ReactorTables& tables_;
  Linear linear_;
};

}  // namespace chemlanes::detail::reactor
