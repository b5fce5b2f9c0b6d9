#include "mechanism_in_use.hpp"

#include <cmath>

#include "entries.hpp"

namespace chemlanes::foam {
namespace {

Reaction::Side side_of(const CaseReaction::Side& side) {
  Reaction::Side coefficients;
  for (const auto& [k, term] : side) coefficients[k] = term.coefficient;
  return coefficients;
}

/// A species that the case lacks is left out. The solver refuses the mechanism if a reaction changes one.
Reaction::Side side_of(const std::vector<double>& coefficients, const std::vector<int>& in_case) {
  Reaction::Side side;
  for (std::size_t k = 0; k < coefficients.size(); ++k) {
    if (coefficients[k] != 0 && in_case[k] >= 0) side[in_case[k]] = coefficients[k];
  }
  return side;
}

}  // namespace

MechanismInUse::MechanismInUse(const Foam::dictionary& settings, const CaseChemistry& chemistry) {
  if (settings.found("mechanism") || settings.found("thermoFile") || settings.found("phase")) {
    read_file(settings, chemistry.species);
  } else {
    translate(chemistry);
  }
  Foam::Info << "chemlanes " << chemlanes_version() << ": " << info_.species_count << " species and "
             << static_cast<Foam::label>(reactions_.size()) << " reactions from " << info_.name << Foam::endl;
  for (std::int64_t i = 0; i < info_.warning_count; ++i)
    WarningIn("chemlanes") << info_.warnings[i] << Foam::endl;
}

void MechanismInUse::read_file(const Foam::dictionary& settings, const std::vector<CaseSpecies>& species) {
  const std::string file = value_of<Foam::fileName>(settings, "mechanism").expand();
  const std::string thermo_file = value_or(settings, "thermoFile", Foam::fileName()).expand();
  const std::string phase = value_or(settings, "phase", Foam::word());
  chemlanes_read_options options{};
  options.size = sizeof options;
  options.thermo_file = thermo_file.c_str();
  options.phase = phase.c_str();
  chemlanes_mechanism* mechanism = nullptr;
  check(chemlanes_mechanism_read(file.c_str(), &options, &mechanism));
  adopt(mechanism);

  const std::vector<int> in_case = match_species(species);
  std::vector<double> reactants(in_case.size()), products(in_case.size());
  for (std::int64_t number = 0; number < info_.reaction_count; ++number) {
    check(chemlanes_mechanism_stoichiometry(mechanism, number, reactants.data(), products.data()));
    reactions_.push_back({Foam::word("reaction" + std::to_string(number)), side_of(reactants, in_case),
                          side_of(products, in_case), number, false});
  }
}

void MechanismInUse::translate(const CaseChemistry& chemistry) {
  const std::vector<CaseReaction> reactions = chemistry.read_reactions();
  chemlanes_mechanism* mechanism = nullptr;
  if (chemlanes_mechanism_from_yaml(to_yaml(chemistry, reactions).c_str(), nullptr, &mechanism) !=
      CHEMLANES_OK) {
    FatalErrorIn("chemlanes") << "The case's species and reactions, written as YAML, are refused.\n"
                              << chemlanes_last_error() << Foam::exit(Foam::FatalError);
  }
  adopt(mechanism);
  std::int64_t number = 0;
  for (const CaseReaction& one : reactions) {
    reactions_.push_back(
        {Foam::word(one.name), side_of(one.reactants), side_of(one.products), number, one.has_own_reverse()});
    number += one.has_own_reverse() ? 2 : 1;
  }
}

void MechanismInUse::adopt(chemlanes_mechanism* mechanism) {
  handle_.reset(mechanism);
  info_.size = sizeof info_;
  check(chemlanes_mechanism_get_info(mechanism, &info_));
}

/// Gives the case's number of each of the file's species, or -1, and makes sure that both mean the same.
std::vector<int> MechanismInUse::match_species(const std::vector<CaseSpecies>& species) const {
  std::vector<int> in_case(info_.species_count, -1);
  for (int k = 0; k < static_cast<int>(species.size()); ++k) {
    std::int64_t index = -1;
    check(chemlanes_mechanism_species_index(handle(), species[k].name.c_str(), &index));
    if (index < 0) continue;  // The solver names it when it is created.
    in_case[index] = k;
    if (std::abs(info_.molecular_weights[index] / species[k].weight - 1) < 1e-3) continue;
    FatalErrorIn("chemlanes") << "Species " << species[k].name.c_str() << " weighs " << species[k].weight
                              << " kg/kmol in the case, but " << info_.molecular_weights[index]
                              << " in the mechanism file. Make both from the same data."
                              << Foam::exit(Foam::FatalError);
  }
  return in_case;
}

}  // namespace chemlanes::foam
