#pragma once

#include "chemlanes/equilibrium/tables.hpp"
#include "chemlanes/reactor/tables.hpp"

namespace chemlanes::detail::equilibrium {

/// Equilibrium at a given temperature and volume v, by the method of element potentials.
///
/// The amounts z always have the form log z = log v + affinity + A^T lambda, so that every reaction is in
/// equilibrium. What is left is to find the potentials lambda that give the elements their totals, A z = b.
/// They minimise the convex function sum(z) - b . lambda, whose Hessian is A diag(z) A^T. The logarithms are
/// kept in place of lambda, whose large terms would round them.
template <class Lanes>
class ElementBalance {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  using Vector = typename Lanes::Vector;

 public:
  /// The least error that solve() may be asked for: the sum of the elements' relative errors.
  static constexpr double tight = 1e-12;

  CHEMLANES_INLINE ElementBalance(const Lanes& lanes, const reactor::ReactorTables& reactor,
                                  const EquilibriumTables& tables)
      : lanes_(lanes), reactor_(reactor), tables_(tables) {}

  /// Takes the totals from the workspace's amounts, and makes a first guess. A species that has no column, or
  /// an element that the cell lacks, stays out.
  CHEMLANES_PHASE void start(const Table<int> columns, const Real& log2_volume, const Real& temperature) {
    constexpr double least_total = 1e-100, absent = -1e300;
    const Vector totals = lanes_[tables_.totals];
    multiply(tables_.by_element, amounts(), totals);
    atoms_ = lanes_.sum(tables_.elements, [&](int e) CHEMLANES_BODY {
      totals[e] = select(abs(totals[e]) > least_total, totals[e], 0.0);
      return abs(totals[e]);
    });
    const kinetics::Temperature<Real> t = kinetics::expand_temperature(temperature);
    lanes_.for_each(tables_.species, [&](int k) CHEMLANES_BODY {
      Real most = columns[k] < 0 ? Real(0.0) : atoms_;
      for (int e = tables_.signed_elements; e < tables_.elements; ++e) {
        if (atoms(e, k) > 0) most = min(most, totals[e] / atoms(e, k));
      }
      const Real affinity = kinetics::species_thermo(reactor_.kinetics.thermo, k, t).affinity;
      lanes_[tables_.ceilings][k] = logarithm2(most);
      lanes_[tables_.affinities][k] = affinity;
      logarithms()[k] = select(most > 0.0, log2_volume + affinity, absent);
    });
    lanes_.sync();
    fit_under_ceilings(0, 0.0, largest_step);
    fit_under_ceilings(tables_.signed_elements, 0.0, largest_step);
  }

  /// Takes damped Newton steps in the `wanted` cells, and counts them, until the error is within the
  /// tolerance or the count is at its limit. Returns the error, and leaves the amounts and the factors of
  /// their Hessian.
  CHEMLANES_PHASE Real solve(Mask wanted, const Real& tolerance, Real& steps, double max_steps) const {
    const Vector residuals = lanes_[tables_.potentials];
    while (true) {
      lanes_.for_each(tables_.species,
                      [&](int k) CHEMLANES_BODY { amounts()[k] = exponential2(logarithms()[k]); });
      lanes_.sync();
      multiply(tables_.products, amounts(), lanes_[tables_.matrix]);
      multiply(tables_.by_element, amounts(), residuals);
      const Real error = lanes_.sum(tables_.elements, [&](int e) CHEMLANES_BODY {
        const Real residual = lanes_[tables_.totals][e] - residuals[e];
        const Real relative = abs(residual) / scale(e);
        // A step after the rounding error of a major element would keep upsetting a trace element.
        residuals[e] = select(relative > 0.02 * tight, log2_e * residual, 0.0);
        return relative;
      });
      lanes_.single([&]() CHEMLANES_BODY { factor(); });
      wanted = wanted && error > tolerance && steps < max_steps;
      if (!lanes_.any(wanted)) return error;
      steps = select(wanted, steps + 1.0, steps);
      solve_for_changes();
      take_step(wanted, error);
    }
  }

  /// Takes from a change of the logarithms what would change the totals, to first order. It follows solve().
  CHEMLANES_PHASE void project(Vector values) const {
    lanes_.for_each(tables_.species, [&](int k) CHEMLANES_BODY { changes()[k] = amounts()[k] * values[k]; });
    lanes_.sync();
    multiply(tables_.by_element, changes(), lanes_[tables_.potentials]);
    solve_for_changes();
    lanes_.for_each(tables_.species, [&](int k) CHEMLANES_BODY { values[k] = values[k] - changes()[k]; });
    lanes_.sync();
  }

  /// Moves the `wanted` cells to another volume and temperature, with a guess of their potentials there. It
  /// follows solve(), and needs a spare array.
  CHEMLANES_PHASE void move(const Mask& wanted, const Real& log2_expansion, const Real& temperature,
                            Vector spare) const {
    const Vector affinities = lanes_[tables_.affinities];
    const kinetics::Temperature<Real> t = kinetics::expand_temperature(temperature);
    lanes_.for_each(tables_.species, [&](int k) CHEMLANES_BODY {
      const Real affinity = kinetics::species_thermo(reactor_.kinetics.thermo, k, t).affinity;
      spare[k] = log2_expansion + (affinity - affinities[k]);
      affinities[k] = select(wanted, affinity, affinities[k]);
    });
    project(spare);
    lanes_.for_each(tables_.species, [&](int k) CHEMLANES_BODY {
      logarithms()[k] = select(wanted, logarithms()[k] + spare[k], logarithms()[k]);
    });
    lanes_.sync();
    fit_under_ceilings(0, select(wanted, 1.0, infinity), 0);
  }

 private:
  /// No logarithm moves further in a step, so that it keeps the digits that it needs if it comes back.
  static constexpr double largest_step = 1e4;

  [[nodiscard]] CHEMLANES_INLINE Vector amounts() const { return lanes_[reactor_.step.state]; }
  [[nodiscard]] CHEMLANES_INLINE Vector logarithms() const { return lanes_[tables_.logarithms]; }
  [[nodiscard]] CHEMLANES_INLINE Vector changes() const { return lanes_[tables_.changes]; }
  [[nodiscard]] CHEMLANES_INLINE double atoms(int e, int k) const {
    return tables_.atoms[e * tables_.species + k];
  }
  [[nodiscard]] CHEMLANES_INLINE Real& entry(int row, int column) const {
    return lanes_[tables_.matrix][row * (row + 1) / 2 + column];
  }

  /// What an element's residual is held against. The charge's total is as a rule zero, so there it is the
  /// ions.
  [[nodiscard]] CHEMLANES_INLINE Real scale(int e) const {
    const Real total = abs(lanes_[tables_.totals][e]);
    return e < tables_.signed_elements ? total + entry(e, e) + 1e-8 * atoms_ : total + 1e-200;
  }

  /// Ends in a barrier.
  CHEMLANES_APART void multiply(const linear::SparseMatrix& matrix, Vector values, Vector result) const {
    linear::multiply(lanes_, matrix, values,
                     [&](int row, const Real& sum) CHEMLANES_BODY { result[row] = sum; });
  }

  /// Shifts each potential in turn, from element `first` on, until the logarithm of one of its species is
  /// `slack` above its ceiling and none is higher. A potential rises by `largest_rise` at most. Newton's
  /// method would take a step for each factor of e by which an amount is too high.
  CHEMLANES_APART void fit_under_ceilings(int first, const Real& slack, double largest_rise) const {
    for (int e = first; e < tables_.elements; ++e) {
      const auto excess = [&](int k) CHEMLANES_BODY {
        if (atoms(e, k) <= 0) return Real(0.0);
        return max((logarithms()[k] - lanes_[tables_.ceilings][k] - slack) / atoms(e, k) + largest_rise, 0.0);
      };
      const Real shift = largest_rise - lanes_.argmax_abs(0, tables_.species, excess).magnitude;
      lanes_.for_each(tables_.species, [&](int k) CHEMLANES_BODY {
        logarithms()[k] = mul_add(atoms(e, k), shift, logarithms()[k]);
      });
      lanes_.sync();
    }
  }

  /// L D L^T. The Hessian is singular if elements occur only in a fixed ratio, and nearly so in a cold
  /// stoichiometric mixture, so its diagonal is raised by a little more than its rounding error.
  CHEMLANES_INLINE void factor() const {
    for (int e = 0; e < tables_.elements; ++e) {
      const Real least = 1e-14 * max(entry(e, e), scale(e));
      Real pivot = entry(e, e) + least;
      // Rows keep their entries times the pivot, and the diagonal keeps the pivot's inverse.
      for (int f = 0; f < e; ++f) {
        Real value = entry(e, f);
        for (int g = 0; g < f; ++g) value = mul_sub(entry(e, g) * entry(g, g), entry(f, g), value);
        entry(e, f) = value;
        pivot = mul_sub(value * entry(f, f), value, pivot);
      }
      entry(e, e) = 1.0 / max(pivot, least);
    }
  }

  /// Solves for the potentials, which hold the right side, and leaves what they change in each logarithm.
  CHEMLANES_APART void solve_for_changes() const {
    const Vector x = lanes_[tables_.potentials];
    lanes_.single([&]() CHEMLANES_BODY {
      for (int e = 0; e < tables_.elements; ++e) {
        for (int f = 0; f < e; ++f) x[e] = mul_sub(entry(e, f), x[f], x[e]);
        x[e] = x[e] * entry(e, e);
      }
      for (int e = tables_.elements - 1; e >= 0; --e) {
        for (int f = e + 1; f < tables_.elements; ++f) x[e] = mul_sub(entry(f, e) * entry(e, e), x[f], x[e]);
      }
    });
    lanes_.sync();
    multiply(tables_.by_species, x, changes());
  }

  /// The convex function surely falls in a step that no more than quadruples any amount. A species that is
  /// still too rare to matter may grow further, until it could make up a part of the error.
  CHEMLANES_INLINE void take_step(const Mask& wanted, const Real& error) const {
    const Real log2_share = logarithm2(0.25 * min(error, 1.0));
    const auto overshoot = [&](int k) CHEMLANES_BODY {
      const Real room = lanes_[tables_.ceilings][k] + log2_share - logarithms()[k];
      return changes()[k] / select(changes()[k] > 0.0, min(max(room, 2.0), largest_step), largest_step);
    };
    const Real damping = 1.0 / max(lanes_.argmax_abs(0, tables_.species, overshoot).magnitude, 1.0);
    lanes_.for_each(tables_.species, [&](int k) CHEMLANES_BODY {
      logarithms()[k] = select(wanted, mul_add(damping, changes()[k], logarithms()[k]), logarithms()[k]);
    });
  }

  const Lanes& lanes_;
  const reactor::ReactorTables& reactor_;
  const EquilibriumTables& tables_;
  Real atoms_ = 0.0;  ///< The total of all elements.
};

}  // namespace chemlanes::detail::equilibrium
