#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "chemlanes/mechanism/mechanism.hpp"
#include "chemlanes/units/quantity.hpp"

// Compositions hold one value for each species of the mechanism. An InputError begins with `place`.
namespace chemlanes::detail::analysis {

/// The index of a species. Throws InputError, with a suggestion, if the mechanism has none of that name.
[[nodiscard]] int require_species(const Mechanism& mechanism, const std::string& name,
                                  const std::string& place);

/// The number that each species has in a list such as "O2:1, N2:3.76", if any. A message shows the example.
[[nodiscard]] std::vector<std::optional<double>> parse_terms(std::string_view text,
                                                             const Mechanism& mechanism,
                                                             const std::string& place,
                                                             const std::string& example);

/// The mole fractions of "CH4" or "O2:1, N2:3.76".
[[nodiscard]] std::vector<double> parse_composition(std::string_view text, const Mechanism& mechanism,
                                                    const std::string& place);

/// Converts rows of mole fractions in place. A row keeps its sum, so that a wrong one is still seen as wrong.
void convert_to_mass_fractions(const std::vector<double>& weights, std::vector<double>& rows);

/// The mole fractions of a fuel or an oxidizer.
struct Reactant {
  std::vector<double> mole_fractions;
  std::string place;  ///< Where the user gave them, for messages.
};

/// Mixes a fuel and an oxidizer. At an equivalence ratio of 1, all C, H and S can burn to CO2, H2O and SO2.
class Premixer {
 public:
  /// Throws InputError if the fuel needs no oxygen or the oxidizer has none to spare.
  Premixer(const Mechanism& mechanism, const Reactant& fuel, const Reactant& oxidizer);

  [[nodiscard]] std::vector<double> mass_fractions(double equivalence_ratio) const;

 private:
  std::vector<double> weights_, fuel_, oxidizer_;
  double stoichiometric_fuel_ = 0;  ///< The moles of fuel that one mole of oxidizer burns.
};

/// A mixture that was given species by species.
struct Composition {
  /// The amounts need a sum above 0, but not of 1.
  Composition(const Mechanism& mechanism, std::vector<double> moles);

  std::vector<double> mass_fractions;
  /// The oxygen that its fuels need, over what its oxidizers spare. It is empty if there is no oxidizer.
  std::optional<double> phi;
};

using MixtureSource = std::variant<Premixer, Composition>;

/// What names a fresh mixture in tables, plots and messages.
struct Conditions {
  std::optional<double> phi;
  double temperature = 0, pressure = 0;
};

/// Every combination of three sweeps. Those that are axes become the cell axes, in this order.
struct MixtureGrid {
  MixtureSource source;
  units::Sweep phi, temperature, pressure;  ///< With a Composition, `phi` has one value, which is not used.

  [[nodiscard]] std::vector<std::int64_t> shape() const;
  [[nodiscard]] std::vector<std::string> axis_names() const;
  /// Mixtures are numbered with the pressure running fastest.
  [[nodiscard]] Conditions conditions(std::int64_t mixture) const;
  [[nodiscard]] std::vector<double> mass_fractions(std::int64_t mixture) const;
};

}  // namespace chemlanes::detail::analysis
