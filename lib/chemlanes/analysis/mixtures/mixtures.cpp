#include "chemlanes/analysis/mixtures/mixtures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::analysis {
namespace {

constexpr std::string_view separators = ",; \t\n";

/// The oxygen atoms that one molecule needs to burn completely; negative if it has them to spare.
double oxygen_demand(const mechanism::Model& model, std::size_t species) {
  double demand = 0;
  for (const mechanism::Amount& atoms : model.species[species].composition) {
    const std::string symbol = upper_case(model.elements[atoms.index].symbol);
    demand += atoms.value * (symbol == "C" || symbol == "S" ? 2
                             : symbol == "H"                ? 0.5
                             : symbol == "O"                ? -1
                                                            : 0);
  }
  return demand;
}

double oxygen_demand(const mechanism::Model& model, const std::vector<double>& mole_fractions) {
  double demand = 0;
  for (std::size_t index = 0; index < model.species.size(); ++index)
    demand += mole_fractions[index] * oxygen_demand(model, index);
  return demand;
}

void normalise(std::vector<double>& fractions) {
  const double sum = std::accumulate(fractions.begin(), fractions.end(), 0.0);
  for (double& fraction : fractions) fraction /= sum;
}

/// Removes "name:moles" from the front of the text. Names may hold commas, so the colon is sought first.
std::pair<std::string, std::string_view> take_term(std::string_view& text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::string name(trim(text.substr(0, colon)));
  text = trim(text.substr(std::min(colon + 1, text.size())));
  const std::string_view moles = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(text.find_first_not_of(separators, moles.size()), text.size()));
  return {name, moles};
}

std::int64_t size_of(const units::Sweep& sweep) { return static_cast<std::int64_t>(sweep.values.size()); }

}  // namespace

int require_species(const Mechanism& mechanism, const std::string& name, const std::string& place) {
  const int index = mechanism.species_index(name);
  if (index >= 0) return index;
  const std::vector<std::string> names = mechanism.species_names();
  const std::string hint = suggestion(name, {names.begin(), names.end()});
  throw InputError(place + ": unknown species '" + name + "': phase '" + mechanism.phase() + "' of " +
                   mechanism.name() + " has no such name" +
                   (hint.empty() ? "; correct it, or choose another mechanism or phase" : hint));
}

std::vector<std::optional<double>> parse_terms(std::string_view text, const Mechanism& mechanism,
                                               const std::string& place, const std::string& example) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(place + ": " + cause + "; write a list like " + example);
  };
  std::vector<std::optional<double>> amounts(mechanism.species_count());
  for (text = trim(text); !text.empty();) {
    const auto [name, moles] = take_term(text);
    const std::optional<double> amount = parse_number(moles);
    if (!amount || *amount < 0) refuse("'" + name + "' needs an amount that is a number of at least 0");
    std::optional<double>& slot = amounts[require_species(mechanism, name, place)];
    if (slot) refuse("'" + name + "' is named twice");
    slot = amount;
  }
  return amounts;
}

std::vector<double> parse_composition(std::string_view text, const Mechanism& mechanism,
                                      const std::string& place) {
  std::vector<double> fractions(mechanism.species_count());
  text = trim(text);
  if (mechanism.species_index(std::string(text)) >= 0 || text.find_first_of(":,") == std::string_view::npos) {
    fractions[require_species(mechanism, std::string(text), place)] = 1;
    return fractions;
  }
  const std::string example = "O2:1,N2:3.76";
  const std::vector<std::optional<double>> amounts = parse_terms(text, mechanism, place, example);
  for (std::size_t k = 0; k < amounts.size(); ++k) fractions[k] = amounts[k].value_or(0);
  const double total = std::accumulate(fractions.begin(), fractions.end(), 0.0);
  if (total == 0 || !std::isfinite(total))
    throw InputError(place + ": the amounts need a finite sum above 0; write a list like " + example);
  normalise(fractions);
  return fractions;
}

void convert_to_mass_fractions(const std::vector<double>& weights, std::vector<double>& rows) {
  for (std::size_t start = 0; start < rows.size(); start += weights.size()) {
    double* row = &rows[start];
    const double moles = std::accumulate(row, row + weights.size(), 0.0);
    const double mass = std::inner_product(weights.begin(), weights.end(), row, 0.0);
    if (!(mass > 0 && moles > 0 && std::isfinite(mass))) continue;  // The solver refuses it as it is.
    for (std::size_t index = 0; index < weights.size(); ++index)
      row[index] *= weights[index] * (moles / mass);
  }
}

Premixer::Premixer(const Mechanism& mechanism, const Reactant& fuel, const Reactant& oxidizer)
    : weights_(mechanism.molecular_weights()),
      fuel_(fuel.mole_fractions),
      oxidizer_(oxidizer.mole_fractions) {
  const double needed = oxygen_demand(mechanism.model(), fuel_);
  const double spare = -oxygen_demand(mechanism.model(), oxidizer_);
  if (needed <= 0) throw InputError("the fuel needs no oxygen, so phi has no meaning; correct " + fuel.place);
  if (spare <= 0) throw InputError("the oxidizer has no oxygen to spare; correct " + oxidizer.place);
  stoichiometric_fuel_ = spare / needed;
}

std::vector<double> Premixer::mass_fractions(double equivalence_ratio) const {
  std::vector<double> fractions(weights_.size());
  for (std::size_t index = 0; index < fractions.size(); ++index) {
    fractions[index] = equivalence_ratio * stoichiometric_fuel_ * fuel_[index] + oxidizer_[index];
  }
  normalise(fractions);
  convert_to_mass_fractions(weights_, fractions);
  return fractions;
}

Composition::Composition(const Mechanism& mechanism, std::vector<double> moles)
    : mass_fractions(std::move(moles)) {
  double needed = 0, spare = 0;
  for (std::size_t index = 0; index < mass_fractions.size(); ++index) {
    const double demand = mass_fractions[index] * oxygen_demand(mechanism.model(), index);
    (demand > 0 ? needed : spare) += std::abs(demand);
  }
  constexpr double resolution = 1e9;  // So that a stoichiometric mixture has 1, and not 0.9999999999999998.
  if (spare > 0) phi = std::round(needed / spare * resolution) / resolution;
  normalise(mass_fractions);
  convert_to_mass_fractions(mechanism.molecular_weights(), mass_fractions);
}

std::vector<std::int64_t> MixtureGrid::shape() const {
  std::vector<std::int64_t> extents;
  for (const units::Sweep* sweep : {&phi, &temperature, &pressure}) {
    if (sweep->is_axis) extents.push_back(size_of(*sweep));
  }
  return extents;
}

std::vector<std::string> MixtureGrid::axis_names() const {
  std::vector<std::string> names;
  if (phi.is_axis) names.emplace_back("phi");
  if (temperature.is_axis) names.emplace_back("temperature");
  if (pressure.is_axis) names.emplace_back("pressure");
  return names;
}

Conditions MixtureGrid::conditions(std::int64_t mixture) const {
  const std::int64_t pressures = size_of(pressure), states = size_of(temperature) * pressures;
  const auto* fixed = std::get_if<Composition>(&source);
  return {fixed != nullptr ? fixed->phi : phi.values[mixture / states],
          temperature.values[mixture % states / pressures], pressure.values[mixture % pressures]};
}

std::vector<double> MixtureGrid::mass_fractions(std::int64_t mixture) const {
  if (const auto* fixed = std::get_if<Composition>(&source)) return fixed->mass_fractions;
  return std::get<Premixer>(source).mass_fractions(
      phi.values[mixture / size_of(temperature) / size_of(pressure)]);
}

}  // namespace chemlanes::detail::analysis
