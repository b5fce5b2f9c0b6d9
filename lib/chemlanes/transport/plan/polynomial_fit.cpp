#include "chemlanes/transport/plan/polynomial_fit.hpp"

#include <algorithm>
#include <cstddef>

namespace chemlanes::detail::transport {

// Forsythe's method: polynomials that are orthogonal over the points follow from a recurrence,
// next = (x - shift) present - ratio previous, and each takes its own share of the data.
std::vector<double> fit_polynomial(const std::vector<double>& x, const std::vector<double>& y, int terms,
                                   Errors errors) {
  const std::size_t points = x.size(), size = terms;
  // A polynomial is its coefficients, and then its values at the points divided by the scale of their errors.
  std::vector<double> previous(size + points), present(size + points), rest(points), fit(size);
  present[0] = 1;
  for (std::size_t i = 0; i < points; ++i) {
    present[size + i] = errors == Errors::relative ? 1 / y[i] : 1;
    rest[i] = y[i] * present[size + i];
  }
  double previous_norm = 1;
  for (std::size_t degree = 0; degree < std::min(size, points); ++degree) {
    double norm = 0, moment = 0, overlap = 0;
    for (std::size_t i = 0; i < points; ++i) {
      const double value = present[size + i];
      norm += value * value;
      moment += value * value * x[i];
      overlap += value * rest[i];
    }
    const double share = overlap / norm, shift = moment / norm, ratio = norm / previous_norm;
    for (std::size_t i = 0; i < size; ++i) {
      fit[i] += share * present[i];
      previous[i] = (i > 0 ? present[i - 1] : 0) - shift * present[i] - ratio * previous[i];
    }
    for (std::size_t i = 0; i < points; ++i) {
      rest[i] -= share * present[size + i];
      previous[size + i] = (x[i] - shift) * present[size + i] - ratio * previous[size + i];
    }
    previous.swap(present);
    previous_norm = norm;
  }
  return fit;
}

}  // namespace chemlanes::detail::transport
