#include "chemlanes/transport/plan/collision_integrals.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "chemlanes/transport/plan/monchick_mason.hpp"
#include "chemlanes/transport/plan/polynomial_fit.hpp"

namespace chemlanes::detail::transport {
namespace {

using namespace monchick_mason;

const std::vector<double>& log_temperatures() {
  static const std::vector<double> logarithms = [] {
    std::vector<double> values;
    for (const double temperature : reduced_temperatures) values.push_back(std::log(temperature));
    return values;
  }();
  return logarithms;
}

/// What each column counts at this dipole moment, by a polynomial of degree 6 along a row. Without a dipole,
/// the first column holds as it stands.
std::vector<double> column_weights(double reduced_dipole) {
  if (reduced_dipole == 0) return {1};
  std::vector<double> distances, weights;
  for (const double dipole : reduced_dipoles) distances.push_back(dipole - reduced_dipole);
  for (int column = 0; column < columns; ++column) {
    std::vector<double> unit(columns);
    unit[column] = 1;
    weights.push_back(fit_polynomial(distances, unit, 7, Errors::absolute).front());
  }
  return weights;
}

std::vector<double> blend_columns(const CollisionTable& table, const std::vector<double>& weights) {
  std::vector<double> values(rows);
  for (int row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < weights.size(); ++column)
      values[row] += weights[column] * table[row][column];
  }
  return values;
}

int rows_below(double reduced_temperature) {
  const double* first = std::begin(reduced_temperatures);
  return static_cast<int>(std::lower_bound(first, first + rows, reduced_temperature) - first);
}

}  // namespace

CollisionIntegrals::CollisionIntegrals(double reduced_dipole) {
  const std::vector<double> weights = column_weights(reduced_dipole);
  omega22_ = blend_columns(omega22, weights);
  a_star_ = blend_columns(a_star, weights);
  c_star_ = blend_columns(c_star, weights);
}

// A parabola through the row below and the two above. Those that end at T* = 75 serve for all that is hotter.
CollisionIntegrals::Omegas CollisionIntegrals::at(double log_reduced_temperature) const {
  const std::vector<double>& nodes = log_temperatures();
  const auto i =
      std::upper_bound(nodes.begin() + 1, nodes.end() - 3, log_reduced_temperature) - nodes.begin() - 1;
  const double x0 = nodes[i], x1 = nodes[i + 1], x2 = nodes[i + 2], x = log_reduced_temperature;
  const double first = (x - x1) * (x - x2) / ((x0 - x1) * (x0 - x2));
  const double last = (x - x0) * (x - x1) / ((x2 - x0) * (x2 - x1));
  const auto parabola = [&](const std::vector<double>& y) {
    return y[i + 1] + first * (y[i] - y[i + 1]) + last * (y[i + 2] - y[i + 1]);
  };
  const double viscosity = parabola(omega22_);
  return {viscosity / parabola(a_star_), viscosity};
}

std::vector<double> CollisionIntegrals::fit_c_star(double lowest, double highest, int terms) const {
  int first = rows_below(lowest) - 1, end = rows_below(highest) + 1;
  if (first < 0 || end > rows) {
    first = 0;
    end = rows;
  }
  const std::vector<double>& nodes = log_temperatures();
  return fit_polynomial({nodes.begin() + first, nodes.begin() + end},
                        {c_star_.begin() + first, c_star_.begin() + end}, terms, Errors::absolute);
}

}  // namespace chemlanes::detail::transport
