#pragma once

#include "chemlanes/kinetics/forms/form.hpp"

namespace chemlanes::detail::kinetics {

/// A rate whose logarithm is linear in log p between tabulated pressures, and constant beyond them.
struct PlogForm {
  struct Term {
    double sign;
    LogArrhenius magnitude;
  };
  struct Node {
    double log2_pressure;
    double inverse_width;  ///< One over the distance in log2 p to the next node.
    Slice<Term> terms;
  };

  Slice<Node> nodes;

  /// The rate is NaN where the terms at a pressure that is needed have a negative sum.
  template <class Number, class Cell>
  CHEMLANES_APART Number rate(const Conditions<Number> at, const Cell cell) const {
    const Table<Node> table = cell[nodes];
    const Number log2_pressure = at.log2_pressure();
    Number log2_rate(0.0);
    // Each node's weight is a hat function of the pressure, so a pack's cells may lie in different intervals.
    int i = 0;
    while (i + 1 < table.size && all_of(log2_pressure > table[i + 1].log2_pressure)) ++i;
    for (Number rising(1.0); i < table.size && any_of(rising > 0.0); ++i) {
      const Node& node = table[i];
      const Number beyond = min(max(node.inverse_width * (log2_pressure - node.log2_pressure), 0.0), 1.0);
      const Number next = i + 1 < table.size
                              ? select(log2_pressure > table[i + 1].log2_pressure, Number(1.0), beyond)
                              : beyond;
      const Number weight = rising - next;
      log2_rate =
          select(weight > 0.0, mul_add(weight, log2_at_node(cell[node.terms], at.temperature), log2_rate),
                 log2_rate);
      rising = next;
    }
    return mul_add(0.0, log2_rate, exponential2(log2_rate, cell.digits));
  }

  template <class Number>
  static CHEMLANES_INLINE Number log2_at_node(Table<Term> terms, const Temperature<Number>& t) {
    if (terms.size == 1) return terms[0].magnitude(t);
    Number sum(tiny);
    for (int i = 0; i < terms.size; ++i)
      sum = mul_add(terms[i].sign, exponential2(terms[i].magnitude(t)), sum);
    return select(sum > 0.0, logarithm2(sum), Number(not_a_number));
  }
};

/// A PLOG rate that is negative or zero at some pressure, as authors write it to take one channel out of a
/// total or to switch a reaction off. Between two nodes of one sign log |k| is linear in log p, and elsewhere
/// k is.
struct SignedPlogForm {
  Slice<PlogForm::Node> magnitudes;  ///< The table of |k|.
  Slice<double> signs;               ///< The sign of k at each node: 1, -1 or 0.

  template <class Number, class Cell>
  CHEMLANES_APART Number rate(const Conditions<Number> at, const Cell cell) const {
    const Table<PlogForm::Node> nodes = cell[magnitudes];
    const Table<double> sign = cell[signs];
    const Number log2_pressure = at.log2_pressure();
    // The product with zero carries a NaN past the exponential.
    const auto value = [&](int node, const Number& log2_magnitude) CHEMLANES_BODY {
      return mul_add(0.0, log2_magnitude, sign[node] * exponential2(log2_magnitude));
    };
    Number lower = PlogForm::log2_at_node(cell[nodes[0].terms], at.temperature);
    Number result = value(0, lower);
    // Each interval overwrites the result of the cells whose pressure is in it or above it.
    for (int i = 0; i + 1 < nodes.size && any_of(log2_pressure > nodes[i].log2_pressure); ++i) {
      const Number upper = PlogForm::log2_at_node(cell[nodes[i + 1].terms], at.temperature);
      const Number weight = nodes[i].inverse_width * (log2_pressure - nodes[i].log2_pressure);
      const Number at_upper = value(i + 1, upper);
      const Number between = sign[i] == sign[i + 1]
                                 ? value(i, mul_add(weight, upper - lower, lower))
                                 : mul_add(weight, at_upper, mul_add(-1.0, weight, 1.0) * value(i, lower));
      result = select(weight > 0.0, select(weight < 1.0, between, at_upper), result);
      lower = upper;
    }
    return result;
  }
};

}  // namespace chemlanes::detail::kinetics
