#pragma once

#include "chemlanes/lanes/workspace.hpp"

namespace chemlanes::detail::transport {

/// The properties of species and of pairs are polynomials with so many terms, in log2(T / K) - fit_origin.
inline constexpr int fit_terms = 5;
inline constexpr double fit_origin = 10;

struct SpeciesFits {
  double viscosity[fit_terms];     ///< sqrt(mu / sqrt(W T))
  double conductivity[fit_terms];  ///< lambda / sqrt(T)
  double weight, root_weight;
  double inverse_lewis;  ///< It is read only with constant Lewis numbers.
};

struct alignas(16) PairFits {
  double diffusivity[fit_terms];  ///< p D / T^1.5
  double wilke;                   ///< 1 / sqrt(8 (W_j + W_k))
};

/// What thermal diffusion needs of a pair.
struct ThermalPair {
  double log_well_depth;   ///< log(epsilon / k)
  double inverse_weights;  ///< 1 / (W_j + W_k)
  int fit;                 ///< Its place among the ThermalFits, which all nonpolar collisions share.
};

/// 1.2 C* - 1, as a polynomial in log T*.
struct ThermalFit {
  static constexpr int terms = 9;
  double coefficients[terms];
};

/// All that a kernel knows about a mechanism's transport.
struct TransportTables {
  Table<SpeciesFits> species;
  /// The pair of species k and j < k is number k (k - 1) / 2 + j. A mechanism of one species has that with
  /// itself.
  Table<PairFits> pairs;
  Table<ThermalPair> thermal_pairs;
  Table<ThermalFit> thermal_fits;
  /// Diffusion follows from the conductivity, and the pairs have no diffusivity and no thermal part.
  bool constant_lewis = false;

  // Each array of the workspace has one value for each species, or where it says so two: no pair has any.
  Offset fractions;      ///< Two: X, at least a trace; then X W.
  Offset roots;          ///< The value of each species' viscosity fit.
  Offset wilke;          ///< The sum of X_j Phi_kj over the other species j.
  Offset weights, sums;  ///< Two each, for any sum over partners.
  Offset diffusion, diffusion_mole, diffusion_mass, thermal_diffusion;
};

}  // namespace chemlanes::detail::transport
