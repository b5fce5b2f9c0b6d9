#pragma once

#include <vector>

namespace chemlanes::detail::transport {

/// The reduced collision integrals of one kind of collision, against the logarithm of the reduced
/// temperature. Monchick and Mason's tables are interpolated as Cantera does it: another way would move the
/// properties by up to a few parts in a thousand.
class CollisionIntegrals {
 public:
  explicit CollisionIntegrals(double reduced_dipole);

  struct Omegas {
    double diffusion, viscosity;  ///< Omega(1,1)* and Omega(2,2)*
  };
  [[nodiscard]] Omegas at(double log_reduced_temperature) const;

  /// A polynomial in log T* for C*, through the table's rows that enclose this range of T*. If the range
  /// leaves the table, it goes through all rows.
  [[nodiscard]] std::vector<double> fit_c_star(double lowest, double highest, int terms) const;

 private:
  std::vector<double> omega22_, a_star_, c_star_;  ///< One value for each row.
};

}  // namespace chemlanes::detail::transport
