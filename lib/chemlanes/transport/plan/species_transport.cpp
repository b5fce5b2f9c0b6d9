#include "chemlanes/transport/plan/species_transport.hpp"

#include <cmath>

#include "chemlanes/error.hpp"

namespace chemlanes::detail::transport {
namespace {

using mechanism::Species, mechanism::TransportData;

constexpr double pi = 3.141592653589793;
constexpr double angstrom = 1e-10;
/// Debye^2 / (4 pi epsilon_0 k Angstrom^3), in K: the energy of two unit dipoles at unit distance.
constexpr double dipole_temperature = 1e-19 / boltzmann;

const TransportData& data_of(const Species& species) {
  if (!species.transport) throw InputError("species " + species.name + " has no transport data");
  return *species.transport;
}

double cube(double x) { return x * x * x; }

/// The factor by which the dipole that a polar molecule induces in a nonpolar one deepens their well, as
/// its square root.
double induction(const TransportData& polar, const TransportData& nonpolar) {
  const double dipole_energy = dipole_temperature * polar.dipole * polar.dipole / cube(polar.diameter);
  return 1 + 0.25 * nonpolar.polarizability / cube(nonpolar.diameter) * dipole_energy /
                 std::sqrt(polar.well_depth * nonpolar.well_depth);
}

/// Parker's law, as Brau and Jonkman extended it. The rotational collision number goes as its inverse.
double parker(double well_depth, double temperature) {
  const double x = well_depth / temperature;
  return 1 + (0.25 * pi * pi + 2) * x + pi * std::sqrt(pi * x) * (0.5 + x);
}

}  // namespace

Collision::Collision(const Species& first, const Species& second)
    : reduced_mass(first.weight * second.weight / ((first.weight + second.weight) * avogadro)) {
  const TransportData &a = data_of(first), &b = data_of(second);
  const double depth = std::sqrt(a.well_depth * b.well_depth), distance = (a.diameter + b.diameter) / 2;
  const double factor = (a.dipole > 0) == (b.dipole > 0) ? 1
                        : a.dipole > 0                   ? induction(a, b)
                                                         : induction(b, a);
  well_depth = depth * factor * factor;
  diameter = angstrom * distance / std::pow(factor, 1.0 / 6);
  reduced_dipole = 0.5 * dipole_temperature * a.dipole * b.dipole / (depth * cube(distance));
}

double Collision::scaled_diffusivity(double omega11) const {
  return 3.0 / 16 * boltzmann * std::sqrt(2 * boltzmann / (pi * reduced_mass)) /
         (diameter * diameter * omega11);
}

PureGas::PureGas(const Species& species)
    : data_(data_of(species)),
      weight_(species.weight),
      collision_(species, species),
      integrals_(collision_.reduced_dipole) {}

CollisionIntegrals::Omegas PureGas::omegas(double temperature) const {
  return integrals_.at(std::log(temperature / data_.well_depth));
}

double PureGas::viscosity(double temperature) const {
  const double mass = weight_ / avogadro, diameter = collision_.diameter;
  return 5.0 / 16 * std::sqrt(mass * boltzmann * temperature / pi) /
         (diameter * diameter * omegas(temperature).viscosity);
}

// Warnatz's form of the theory of Mason and Monchick. Internal energy travels by self-diffusion, and
// collisions trade some of the rotational energy for translational.
double PureGas::conductivity(double temperature, double capacity) const {
  constexpr double rotational_capacities[] = {0, 1, 1.5};
  const double rotational = rotational_capacities[static_cast<int>(data_.geometry)];
  const CollisionIntegrals::Omegas omega = omegas(temperature);
  const double inverse_schmidt = 1.2 * omega.viscosity / omega.diffusion;  // rho D / mu
  const double collisions =
      data_.rotational_relaxation * parker(data_.well_depth, 298) / parker(data_.well_depth, temperature);
  const double gap = 2.5 - inverse_schmidt;
  const double exchange =
      rotational * gap * gap / (0.5 * pi * collisions + 5.0 / 3 * rotational + inverse_schmidt);
  return viscosity(temperature) * gas_constant / weight_ *
         (2.5 * 1.5 + inverse_schmidt * (capacity - 2.5) - exchange);
}

}  // namespace chemlanes::detail::transport
