#pragma once

#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/transport/plan/collision_integrals.hpp"

// The kinetic theory of dilute gases, by Chapman and Enskog, for one species or one pair. It runs on the
// host; the kernels use fits to it. Each species must have transport data.
namespace chemlanes::detail::transport {

/// The potential between molecules of two species, or of one.
struct Collision {
  Collision(const mechanism::Species& first, const mechanism::Species& second);

  /// p D / T^1.5 for the binary diffusion coefficient D, in SI units, given Omega(1,1)*.
  [[nodiscard]] double scaled_diffusivity(double omega11) const;

  double well_depth;      ///< K
  double diameter;        ///< m
  double reduced_dipole;  ///< delta*
  double reduced_mass;    ///< kg
};

/// A species as a pure gas.
class PureGas {
 public:
  explicit PureGas(const mechanism::Species& species);

  /// In Pa s.
  [[nodiscard]] double viscosity(double temperature) const;
  /// In W/m/K, given cp / R at this temperature.
  [[nodiscard]] double conductivity(double temperature, double capacity) const;

 private:
  [[nodiscard]] CollisionIntegrals::Omegas omegas(double temperature) const;

  mechanism::TransportData data_;
  double weight_;
  Collision collision_;
  CollisionIntegrals integrals_;
};

/// A pure species' viscosity, in Pa s.
[[nodiscard]] inline double species_viscosity(const mechanism::Species& species, double temperature) {
  return PureGas(species).viscosity(temperature);
}

}  // namespace chemlanes::detail::transport
