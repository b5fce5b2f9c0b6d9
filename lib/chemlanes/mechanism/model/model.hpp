#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "chemlanes/constants.hpp"
#include "chemlanes/support/text.hpp"

// A mechanism as the readers leave it: names resolved to indices, every number in kg, m, s, kmol, K.
namespace chemlanes::detail::mechanism {

/// A number attached to a species or, in a composition, to an element.
struct Amount {
  int index = 0;
  double value = 0;
};

struct Element {
  std::string symbol;
  double weight = 0;
};

enum class ThermoModel { nasa7, nasa9, shomate, constant_cp };

/// The fit of a species' standard-state properties.
struct Thermo {
  ThermoModel model = ThermoModel::nasa7;
  std::vector<double> temperatures;  ///< The ends of the ranges ascend, and are one more than `ranges`.
  /// Each range has 7 or 9 coefficients, and the coldest is first. A constant_cp has one of T0, h0, s0, cp0.
  std::vector<std::vector<double>> ranges;
};

/// A molecule's shape, which says how many ways it can rotate. The values are Chemkin's.
enum class Geometry { atom, linear, nonlinear };
inline constexpr std::array<const char*, 3> geometry_names{"atom", "linear", "nonlinear"};

/// The parameters of a species' Stockmayer potential. Unlike the rest of the model they keep the units that
/// both formats have.
struct TransportData {
  Geometry geometry = Geometry::atom;
  double well_depth = 0;             ///< K
  double diameter = 0;               ///< Angstrom
  double dipole = 0;                 ///< Debye
  double polarizability = 0;         ///< Angstrom^3
  double rotational_relaxation = 0;  ///< The collision number at 298 K.
  /// These serve Cantera's other transport models, and are only kept for the YAML writer.
  double acentric_factor = 0, dispersion_coefficient = 0, quadrupole_polarizability = 0;
  Place place;
};

struct Species {
  std::string name;
  std::vector<Amount> composition;
  double weight = 0;
  Thermo thermo;
  Place place;
  std::optional<TransportData> transport = {};
  /// The message about a malformed transport record. The chemistry needs none, so it is thrown only when
  /// transport is asked for.
  std::string transport_fault = {};
};

/// The rate constant k = factor T^exponent exp(-activation_temperature / T).
struct Arrhenius {
  double factor = 0;
  double exponent = 0;
  double activation_temperature = 0;
};

/// The falloff function, which gives the broadening factor F.
enum class Blending { lindemann, troe, sri, tsang };

/// A rate between a low- and a high-pressure limit.
struct Falloff {
  Arrhenius low, high;
  bool chemically_activated = false;
  Blending blending = Blending::lindemann;
  /// The parameters are A, T3, T1, T2 (0 if absent) for Troe; A, B, C, D, E (D = 1 and E = 0 if absent) for
  /// SRI; and A, B for Tsang.
  std::array<double, 5> parameters{};
  bool states_zero_t2 = false;  ///< The file gives T2 as 0, which earns a warning.
};

/// A rate that is tabulated at several pressures.
struct Plog {
  struct Node {
    double pressure = 0;
    std::vector<Arrhenius> terms;  ///< The rate at this pressure is their sum.

    /// Returns 1 if any term is positive, or else -1 if any is negative, or else 0.
    [[nodiscard]] int sign() const;
  };
  std::vector<Node> nodes;  ///< The nodes have distinct pressures, in ascending order.

  /// Whether every node is positive, as Cantera requires.
  [[nodiscard]] bool is_positive() const;
};

/// A rate whose logarithm is a Chebyshev series in 1/T and log p.
struct Chebyshev {
  double min_temperature = 0, max_temperature = 0;
  double min_pressure = 0, max_pressure = 0;
  std::vector<std::vector<double>> coefficients;  ///< The series gives log10 k in SI, by [T][p].
};

/// An Arrhenius rate whose activation energy follows the reaction's enthalpy.
struct BlowersMasel {
  Arrhenius intrinsic;          ///< Its activation temperature is Ea0 / R.
  double bond_temperature = 0;  ///< The bond energy w, divided by R.
};

/// The pressure-dependent rate with one collider, within a mixture rule.
using PressureRate = std::variant<Plog, Falloff, Chebyshev>;

/// Cantera's reduced-pressure linear mixture rule.
struct LinearBurke {
  struct Collider {
    int species = 0;
    Arrhenius efficiency;  ///< The efficiency is relative to M, also where the file gives `eig0`.
    std::optional<PressureRate> rate;
  };
  PressureRate reference;  ///< The rate with collider M.
  std::vector<Collider> colliders;
};

/// Chemkin's mixture rule, in which each bath gas's own rate counts by its mole fraction. All have one form.
struct BathGases {
  struct Gas {
    int species = 0;
    PressureRate rate;
  };
  PressureRate mixture;  ///< The rate that counts for all other species.
  std::vector<Gas> gases;
};

/// The content hash counts a form by its position here, so a new form goes last.
using Rate = std::variant<Arrhenius, Falloff, Plog, Chebyshev, BlowersMasel, LinearBurke, BathGases>;

/// The falloff rate that this is or, with bath gases, that of their mixture. Null for any other rate.
[[nodiscard]] const Falloff* falloff_of(const Rate& rate);

/// Whether the rate takes [M] as its argument. Any other is multiplied by [M], if it has a third body.
[[nodiscard]] inline bool is_falloff(const Rate& rate) { return falloff_of(rate) != nullptr; }

/// A third body, with [M] = default_efficiency C_total + sum of (efficiency - default_efficiency) C.
struct ThirdBody {
  int species = -1;  ///< The named collider, which `efficiencies` also lists; -1 for M.
  double default_efficiency = 1;
  std::vector<Amount> efficiencies;
};

struct Reaction {
  std::vector<Amount> reactants, products;  ///< A side lists a species once, and not the collider.
  std::vector<Amount> orders;               ///< A reactant that has no order here keeps its coefficient.
  bool reversible = true;
  bool duplicate = false;
  std::optional<ThirdBody> third_body;  ///< A falloff reaction always has a third body.
  Rate rate;
  double multiplier = 1;  ///< The multiplier scales both directions.
  std::string equation;   ///< The equation as the file has it, for messages.
  Place place;
  /// The products' orders. Only with these may a reversible reaction have `orders`; as in OpenFOAM, its
  /// reverse rate constant is still the forward one over the equilibrium constant.
  std::vector<Amount> reverse_orders = {};
};

/// What `validate` does where a reaction with a named collider repeats one with M.
enum class ColliderOverlap { warn, error, mark_duplicate, modify_efficiency };

/// One ideal-gas phase with its reactions.
struct Model {
  std::string name;  ///< The file's name without folder or extension.
  std::string phase;
  std::string description;
  std::vector<Element> elements;
  std::vector<Species> species;
  std::vector<Reaction> reactions;
  double reference_pressure = one_atmosphere;
  std::vector<std::string> warnings;
  ColliderOverlap collider_overlap = ColliderOverlap::warn;
};

/// The element with this symbol ("Ar", case-sensitive) or name ("argon"), under its symbol. Also knows D, Tr
/// and the electron, E. Elements without a stable isotope have no standard weight and are not found.
[[nodiscard]] std::optional<Element> standard_element(std::string_view symbol_or_name);

/// Hashes the species and reactions, in their order and in SI, to 16 hexadecimal digits. Numbers count to 11
/// significant digits. File and phase names, layout, units and the order of terms do not count.
/// Nor do transport data.
[[nodiscard]] std::string content_hash(const Model& model);

/// Hashes in the same way what transport properties depend on beside the content hash.
[[nodiscard]] std::string transport_hash(const Model& model);

}  // namespace chemlanes::detail::mechanism
