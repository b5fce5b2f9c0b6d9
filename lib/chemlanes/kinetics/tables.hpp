#pragma once

#include <cstdint>

#include "chemlanes/constants.hpp"
#include "chemlanes/kinetics/forms/form.hpp"
#include "chemlanes/kinetics/thermo.hpp"
#include "chemlanes/linear/sparse_product.hpp"

// The kinetics of a mechanism, as flat tables.
//
// A cell's state is a vector: the kmol per kg of each species, the temperature, and the species' total. In
// that order the last two seldom swap rows in the LU.
// Concentrations are numbered by species, and go on with the colliders' weighted sums.
// Rate constants are numbered by form, and go on with the exponentials that Arrhenius rates share.
// A channel is a reaction, or two irreversible ones that undo each other; each has one rate of progress.
namespace chemlanes::detail::kinetics {

struct alignas(16) FormEntry {
  FormHandle handle;
  int collider;
  /// The concentrations it reads are inputs[first_input, last_input), the collider first.
  int first_input, last_input;
};

enum class Reverse : std::uint8_t { none, by_equilibrium, by_constant };

/// A channel with at most three molecules a side, colliders included, and no other orders: nearly all are.
struct alignas(16) MassAction {
  double factor;  ///< The forward rate constant is this times rate constant number `constant`.
  int constant;
  Reverse reverse;
  std::uint8_t reactant_count, product_count;
  /// 1 if the last of each side is a collider's sum, which leaves the equilibrium alone; or 0.
  std::uint8_t colliders;
  int reactants[3], products[3];
  int reverse_constant;
  int first_partial;  ///< Where its derivatives start: by each reactant, then by each product.
  double reverse_factor;
};

/// The amount, in kmol/kg, down to which a rate law of order under 1 holds.
inline constexpr double one_molecule = 1 / avogadro;

struct Power {
  int concentration;
  double order;
};

/// A channel that is not MassAction.
struct PowerLaw {
  double factor;
  int constant;
  bool reversible;
  int first_power, first_reverse_power, last_power;
  int first_change, last_change;  ///< The range of its net coefficients in `changes`.
  double forward_order, reverse_order;
  int first_partial;
};

/// Sums of coefficients, which weigh the two directions in the chemical time.
struct Yield {
  double forward, reverse;
};

/// The reaction of each direction of a channel; they differ only in a pair.
struct alignas(8) ChannelReactions {
  int forward, reverse;
};

struct KineticsTables {
  int species = 0;
  bool constant_pressure = false;
  ThermoTables thermo;
  Table<int> balanced_species;  ///< Those in the equilibrium constant of some mass-action channel.
  /// Between these temperatures no product of the species' equilibrium factors leaves the range of a double.
  double coldest_product = 0, hottest_product = 0;

  linear::SparseMatrix colliders;  ///< Gives the colliders from the state; the first is the total.
  int form_colliders = 0;          ///< How many of the leading colliders the rate forms read.
  Table<LogArrhenius> exponentials;
  LogArrhenius exponent_bound{};  ///< Above 1 K, no exponent is larger than this in magnitude.
  Table<FormEntry> forms;
  Table<int> form_inputs;
  Table<unsigned char> form_parameters;

  Table<MassAction> mass_action;
  Table<PowerLaw> power_laws;
  Table<Power> powers;
  Table<linear::MatrixEntry> changes;
  Table<Yield> yields;
  Table<ChannelReactions> reactions;
  linear::SparseMatrix production;  ///< Gives the production rates from the rates of progress.
  /// Gives each species' loss from the whole workspace, with the two directions where evaluate_losses() has
  /// them.
  linear::SparseMatrix consumption;

  Offset concentrations, log2_colliders, enthalpies, constants, progress;
  Offset equilibrium_factors, inverse_factors, affinities;
  Offset capacities, affinity_slopes;
  Offset constant_slopes;  ///< d/dT of a form's value, or of an exponential's logarithm.
  Offset input_slopes;     ///< The derivative of a form's value by each of its inputs.
  /// Derivatives of the rates of progress: by the forms' inputs, by the channels' concentrations, and,
  /// divided by the density, by the temperature and the total.
  /// They come last in the workspace, since they have twins in floats.
  Offset input_partials, partials, by_temperature, by_total;
  Offset multipliers, reverse_multipliers;  ///< A cell's own multiplier of each channel.
  /// The solver's multiplier of each reaction, for generated code. The tables have them in their factors.
  Table<double> common_multipliers;

  /// Whether equilibrium constants must be formed from the affinities, as logarithms.
  template <class Real>
  [[nodiscard]] CHEMLANES_INLINE MaskOf<Real> is_extreme(const Real& temperature) const {
    return temperature < coldest_product || temperature > hottest_product;
  }
  [[nodiscard]] CHEMLANES_INLINE int temperature_index() const { return species; }
  [[nodiscard]] CHEMLANES_INLINE int total_index() const { return species + 1; }
};

/// What the rates depend on, beside the amounts.
template <class Real>
struct Gas {
  Temperature<Real> temperature;
  Real density, inverse_density, inverse_total;
  bool integrating;             ///< The rates are for the integrator; see raise().
  bool multiplied;              ///< The workspace has the cell's rate multipliers.
  Digits digits = Digits::all;  ///< What is needed of the exponentials.
};

/// A team waits for memory, and would gain nothing from fewer digits.
template <class Lanes>
CHEMLANES_INLINE Digits digits_for(const Gas<typename Lanes::Real>& gas) {
  return Lanes::parallel ? Digits::all : gas.digits;
}

}  // namespace chemlanes::detail::kinetics
