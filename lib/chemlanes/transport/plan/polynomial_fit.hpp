#pragma once

#include <vector>

namespace chemlanes::detail::transport {

/// Which errors a fit makes least.
enum class Errors { absolute, relative };

/// The coefficients of 1, x, x^2 ... of the least-squares polynomial through the points. With fewer points
/// than terms, the highest are zero.
[[nodiscard]] std::vector<double> fit_polynomial(const std::vector<double>& x, const std::vector<double>& y,
                                                 int terms, Errors errors);

}  // namespace chemlanes::detail::transport
