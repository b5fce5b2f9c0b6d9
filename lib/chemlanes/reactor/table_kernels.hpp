#pragma once

#include "chemlanes/kinetics/kinetics.hpp"
#include "chemlanes/reactor/energy.hpp"

namespace chemlanes::detail::reactor {

/// The Kernels policy that reads the mechanism from tables. A Kernels type does the work of a step that
/// depends on the mechanism; a reactor's equations call it.
///
/// Its Linear policy owns the matrix: the type of its numbers, matrix(), factor(), the determinant's sign and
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
    return add_production(state, gas, sum);
  }

  /// As add_rates(), and writes the rate at which the reactions take each species, over the density.
  CHEMLANES_INLINE Real add_rates_and_losses(Vector state, const kinetics::Gas<Real>& gas, Vector sum,
                                             Vector losses) const {
    kinetics::evaluate_losses(lanes_, tables_.kinetics, state, gas, losses);
    return add_production(state, gas, sum);
  }

  /// As add_rates(), and forms the matrix shift M - J, with the energy's row divided by the heat capacity.
  /// Returns the energy and the heat capacity.
  CHEMLANES_INLINE Energy<Real> linearise(Vector state, const kinetics::Gas<Real>& gas, const Real& shift,
                                          Vector sum) {
    const kinetics::KineticsTables& kinetics = tables_.kinetics;
    lanes_.single([&]() CHEMLANES_BODY {
      lanes_[tables_.one][0] = 1.0;
      lanes_[tables_.shift][0] = shift;
    });
    kinetics::evaluate_progress<true>(lanes_, kinetics, state, gas);

    const double work = flow_work(tables_);
    const Vector capacities = lanes_[kinetics.capacities], energy_row = lanes_[tables_.energy_row];
    const Real capacity =
        lanes_.sum(kinetics.species, [&](int k) CHEMLANES_BODY { return state[k] * (capacities[k] - work); });
    const Real scale = energy_row_scale(tables_, capacity);
    lanes_.for_each(kinetics.species,
                    [&](int k) CHEMLANES_BODY { energy_row[k] = species_energy(k, gas) * scale; });
    const Real energy = add_production(state, gas, sum);

    const auto matrix = linear_.matrix();
    linear::multiply(lanes_, tables_.matrix, lanes_[Offset()],
                     [&](int entry, const Real& value) CHEMLANES_BODY { matrix[entry] = value; });
    return {energy, capacity};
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
  CHEMLANES_INLINE void solve(Vector x) const { linear_.solve(x); }

 private:
  [[nodiscard]] CHEMLANES_INLINE Real species_energy(int k, const kinetics::Gas<Real>& gas) const {
    return mul_sub(flow_work(tables_), gas.temperature.value, lanes_[tables_.kinetics.enthalpies][k]);
  }

  CHEMLANES_INLINE Real add_production(Vector state, const kinetics::Gas<Real>& gas, Vector sum) const {
    const kinetics::KineticsTables& kinetics = tables_.kinetics;
    const Real energy =
        lanes_.sum(kinetics.species, [&](int k) CHEMLANES_BODY { return state[k] * species_energy(k, gas); });
    const Real scale = gas.inverse_density;
    kinetics::sum_production(lanes_, kinetics, [sum, scale](int k, const Real& rate) CHEMLANES_BODY {
      sum[k] = mul_add(rate, scale, sum[k]);
    });
    return energy;
  }

  const Lanes& lanes_;
  const ReactorTables& tables_;
  Linear linear_;
};

}  // namespace chemlanes::detail::reactor
