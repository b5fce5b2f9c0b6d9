#pragma once

#include "chemlanes/reactor/table_kernels.hpp"

namespace chemlanes::detail::reactor {

/// TableKernels that form and factor the matrix in floats, if the tables allow. Where a cell's step proves
/// too much for floats, its matrix is done again in doubles, and the step goes on. That depends on the cell
/// alone.
template <class Lanes>
class MixedKernels : public TableKernels<Lanes> {
  using Base = TableKernels<Lanes>;
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  using Vector = typename Lanes::Vector;
  using Twins = FloatTwins<Lanes>;
  using FloatLu = linear::SparseLu<Lanes, linear::PivotedTail, Twins>;

 public:
  CHEMLANES_INLINE MixedKernels(const Lanes& lanes, const ReactorTables& tables) : Base(lanes, tables) {}

  /// Only doubles can pin. The steps of a long interval would outgrow floats, and then cost both matrices.
  CHEMLANES_INLINE void begin(const integrator::Step<Real>& step) {
    constexpr double longest_interval = 1e-4;
    wanted_ = step.wanted;
    in_floats_ =
        Mask(tables_.float_weights.size > 0) && wanted_ && !step.pins && step.interval <= longest_interval;
  }

  /// Also factors the matrix in floats, since only that shows whether doubles are needed.
  CHEMLANES_INLINE Energy<Real> linearise(Vector state, const kinetics::Gas<Real>& gas, const Real& shift,
                                          Vector sum) {
    const Real capacity = this->prepare_derivatives(state, gas);
    const Real energy = this->state_energy(state, gas);
    // A GPU may round the two copies of the rates differently, so a cell's own choice says which it takes.
    const Mask tries_floats = in_floats_;
    if (lanes_.any(tries_floats)) {
      const Twins twins{lanes_, tables_.lu.twins};
      this->differentiate(twins, gas, shift, capacity);
      this->add_production(select(tries_floats, gas.inverse_density, 0.0), sum);
      this->form_matrix(twins, tables_.float_weights);
      in_floats_ = factor_floats(shift) && tries_floats;
    }
    any_floats_ = lanes_.any(in_floats_);
    any_doubles_ = lanes_.any(wanted_ && !in_floats_);
    if (any_doubles_) {
      this->differentiate(lanes_, gas, shift, capacity);
      if (lanes_.any(wanted_ && !tries_floats))
        this->add_production(select(tries_floats, 0.0, gas.inverse_density), sum);
      this->form_matrix(lanes_, tables_.matrix.weights);
    }
    return {energy, capacity};
  }

  CHEMLANES_INLINE Mask factor(const Real& shift) {
    if (!any_doubles_) return is_positive_;
    const Mask resolved = Base::factor(shift);
    if (any_floats_) this->linear_.take_floats(in_floats_);
    return (in_floats_ && is_positive_) || (!in_floats_ && resolved);
  }

  CHEMLANES_INLINE void solve(Vector x, Digits needed) const {
    const FloatLu floats(lanes_, tables_.lu);
    // A team waits for the factors, and would gain too little.
    const bool in_floats =
        !Lanes::parallel && needed == Digits::fewer && tables_.solves_in_floats && any_floats_;
    if (in_floats) solve_in_floats(x);
    if (any_doubles_) {
      Base::solve(x, needed);
    } else if (!in_floats) {
      floats.solve(x);
    }
    if (in_floats) take_solution(x);
  }

 private:
  using Base::lanes_;
  using Base::tables_;

  /// A power of two moves the amounts to the middle of a float's range, which then reaches down to 1e-50.
  static constexpr double float_scale = 0x1p40;

  CHEMLANES_INLINE void solve_in_floats(Vector x) const {
    const FloatLu lu(lanes_, tables_.lu);
    const auto right = lu.right();
    lanes_.for_each(tables_.step.unknowns,
                    [&](int i) CHEMLANES_BODY { round_into(right[i], float_scale * x[i]); });
    lanes_.sync();
    lu.solve_right();
  }

  /// Gives the slots in floats their solution from solve_in_floats().
  CHEMLANES_INLINE void take_solution(Vector x) const {
    const auto solution = FloatLu(lanes_, tables_.lu).right();
    lanes_.for_each(tables_.step.unknowns, [&](int i) CHEMLANES_BODY {
      const Real value = (1 / float_scale) * to_real(solution[i]);
      x[i] = any_doubles_ ? select(in_floats_, value, x[i]) : value;
    });
    lanes_.sync();
  }

  /// Returns whether the factors are fit for the step.
  ///
  /// A step far longer than the fastest reaction leaves the slow modes to the last digits of the matrix, and
  /// would damp them with a small error estimate. Rounding makes a false source of each species, of about
  /// epsilon times its diagonal entry times its change. A trial solve shows how much of the right-hand side
  /// those sources make up. Species that are merely used up fast change little, and do no harm.
  CHEMLANES_PHASE Mask factor_floats(const Real& shift) {
    FloatLu lu(lanes_, tables_.lu);
    const int species = tables_.species.size;
    const auto matrix = lu.matrix();
    const Vector diagonal = tables_.step.stage(lanes_, 0);
    const Real trace = lanes_.sum(species, [&](int k) CHEMLANES_BODY {
      return diagonal[k] = abs(to_real(matrix[tables_.diagonal[k]]));
    });
    lu.factor();
    // Without row swaps, no pivot may be far below its limit for a short step: the shift, or 1 in the border.
    const Real largest_inverse = 100.0 / shift;
    const Real sign_changes = lu.sign_changes([&](int k, const Real& inverse) CHEMLANES_BODY {
      return inverse > 0.0 && inverse < (k < species ? largest_inverse : Real(100.0));
    });
    is_positive_ = is_even(sign_changes);

    constexpr double epsilon = 0x1p-24, most_rounding = 0.25;
    const Real allowed = shift * (most_rounding / epsilon);
    const Mask sound = sign_changes >= 0.0, is_mild = trace < allowed;
    if (!lanes_.any(in_floats_ && sound && !is_mild)) return sound && is_mild;
    const auto changes = lu.right();
    lanes_.for_each(tables_.step.unknowns,
                    [&](int i) CHEMLANES_BODY { round_into(changes[i], i < species ? shift : Real(0.0)); });
    lanes_.sync();
    lu.solve_right();
    const Real rounding = lanes_.sum(
        species, [&](int k) CHEMLANES_BODY { return diagonal[k] * min(1.0, abs(to_real(changes[k]))); });
    return sound && (is_mild || rounding < allowed);
  }

  Mask wanted_{true}, in_floats_{false};
  Mask is_positive_{false};  ///< The sign of the determinant in floats.
  bool any_floats_ = false, any_doubles_ = true;
};

}  // namespace chemlanes::detail::reactor
