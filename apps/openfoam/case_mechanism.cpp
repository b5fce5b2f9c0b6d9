#include "case_mechanism.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>
#include <utility>

#include "Tuple2.H"
#include "entries.hpp"
#include "scalarList.H"
#include "thermodynamicConstants.H"

namespace chemlanes::foam {
namespace {

using Foam::dictionary;
using Side = CaseReaction::Side;
using SpeciesList = std::vector<CaseSpecies>;

std::string quote(const std::string& text) {
  std::string result = "'";
  for (const char letter : text) result.append(letter == '\'' ? 2 : 1, letter);
  return result + "'";
}

double number(const dictionary& entries, const char* key) { return value_of<Foam::scalar>(entries, key); }

// A case gives each molecular weight apart from its elements, and rounds it. To keep the very same weights,
// the elements here weigh nothing, and each species has its weight as so many atoms of a further element,
// "kg".
void write_phase(std::ostream& out, const SpeciesList& species) {
  std::set<std::string> elements;
  for (const CaseSpecies& one : species) {
    for (const auto& [symbol, count] : one.elements) elements.insert(symbol);
  }
  out << "units: {length: m, quantity: kmol, activation-energy: K}\n"
      << "phases:\n- name: case\n  thermo: ideal-gas\n  kinetics: gas\n  elements: [kg";
  for (const std::string& symbol : elements) out << ", " << quote(symbol);
  out << "]\nelements:\n- {symbol: kg, atomic-weight: 1}\n";
  for (const std::string& symbol : elements) out << "- {symbol: " << quote(symbol) << ", atomic-weight: 0}\n";
}

void write_species(std::ostream& out, const CaseSpecies& species, double standard_pressure) {
  // Equilibrium constants depend on the standard pressure over the gas constant, and OpenFOAM has its own of
  // each.
  constexpr double si_gas_constant = 8314.46261815324;
  out << "- name: " << quote(species.name) << "\n  composition: {kg: " << species.weight;
  for (const auto& [symbol, count] : species.elements) out << ", " << quote(symbol) << ": " << count;
  out << "}\n  thermo:\n    model: NASA7\n    reference-pressure: "
      << standard_pressure * si_gas_constant / Foam::constant::thermodynamic::RR
      << "\n    temperature-ranges: [" << number(species.fits, "Tlow") << ", "
      << number(species.fits, "Tcommon") << ", " << number(species.fits, "Thigh") << "]\n    data:\n";
  for (const char* range : {"lowCpCoeffs", "highCpCoeffs"}) {
    const char* separator = "    - [";
    for (const double value : value_of<Foam::scalarList>(species.fits, range))
      out << std::exchange(separator, ", ") << value;
    out << "]\n";
  }
}

/// One entry of the list of reactions. A reaction with a reverse rate of its own makes two.
struct Entry {
  const Side &reactants, &products;
  bool reversible;
  std::string rate;  ///< The middle of OpenFOAM's type, such as "thirdBodyArrhenius".
  const dictionary& parameters;

  [[nodiscard]] bool has_falloff() const { return rate.find("FallOff") != std::string::npos; }
  [[nodiscard]] bool has_third_body() const { return rate == "thirdBodyArrhenius"; }

  [[nodiscard]] std::multiset<int> species() const {
    std::multiset<int> numbers;
    for (const Side* side : {&reactants, &products}) {
      for (const auto& [k, term] : *side) numbers.insert(k);
    }
    return numbers;
  }
};

bool has_orders(const Side& side) {
  return std::any_of(side.begin(), side.end(),
                     [](const auto& item) { return item.second.order != item.second.coefficient; });
}

void refuse(const CaseReaction& reaction, const std::string& cause) {
  FatalErrorIn("chemlanes") << "Reaction " << reaction.name.c_str() << ", "
                            << value_of<Foam::string>(reaction.parameters, "reaction") << ", "
                            << cause.c_str() << ".\n"
                            << "Name a mechanism file in chemlanesCoeffs, or use another chemistry solver."
                            << Foam::exit(Foam::FatalError);
}

/// OpenCFD's "reversiblethirdBodyArrheniusReaction" is the Foundation's "reversibleThirdBodyArrhenius".
bool is_type(const std::string& type, const std::string& name) {
  const auto equals = [&](const std::string& word) {
    return std::equal(type.begin(), type.end(), word.begin(), word.end(),
                      [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
  };
  return equals(name) || equals(name + "Reaction");
}

void add_entries(const CaseReaction& reaction, std::vector<Entry>& entries) {
  const dictionary& parameters = reaction.parameters;
  for (const std::string rate : {"Arrhenius", "thirdBodyArrhenius", "ArrheniusLindemannFallOff",
                                 "ArrheniusTroeFallOff", "ArrheniusSRIFallOff"}) {
    const auto is = [&](const char* direction) { return is_type(reaction.type, direction + rate); };
    if (is("nonEquilibriumReversible")) {
      entries.push_back({reaction.reactants, reaction.products, false, rate, parameters.subDict("forward")});
      entries.push_back({reaction.products, reaction.reactants, false, rate, parameters.subDict("reverse")});
      return;
    }
    if (is("reversible") || is("irreversible")) {
      entries.push_back({reaction.reactants, reaction.products, is("reversible"), rate, parameters});
      return;
    }
  }
  refuse(reaction, "is of type " + reaction.type + ", which chemlanes cannot take from a case");
}

std::string equation_of(const Entry& entry, const SpeciesList& species) {
  std::ostringstream out;
  out.precision(17);
  for (const Side* side : {&entry.reactants, &entry.products}) {
    const char* separator = side == &entry.reactants ? "" : entry.reversible ? " <=> " : " => ";
    for (const auto& [k, term] : *side) {
      out << std::exchange(separator, " + ");
      if (term.coefficient != 1) out << term.coefficient << ' ';
      out << species[k].name;
    }
    out << (entry.has_falloff() ? " (+M)" : entry.has_third_body() ? " + M" : "");
  }
  return out.str();
}

void write_arrhenius(std::ostream& out, const char* key, const dictionary& rate) {
  out << "  " << key << ": {A: " << number(rate, "A") << ", b: " << number(rate, "beta")
      << ", Ea: " << number(rate, "Ta") << "}\n";
}

void write_efficiencies(std::ostream& out, const dictionary& third_body) {
  const char* separator = "";
  out << "  efficiencies: {";
  for (const auto& item :
       value_of<Foam::List<Foam::Tuple2<Foam::word, Foam::scalar>>>(third_body, "coeffs")) {
    if (item.second() != 1)
      out << std::exchange(separator, ", ") << quote(item.first()) << ": " << item.second();
  }
  out << "}\n";
}

void write_falloff(std::ostream& out, const Entry& entry) {
  write_arrhenius(out, "low-P-rate-constant", entry.parameters.subDict("k0"));
  write_arrhenius(out, "high-P-rate-constant", entry.parameters.subDict("kInf"));
  write_efficiencies(out, entry.parameters.subDict("thirdBodyEfficiencies"));
  const auto blend = [&](const char* key) { return number(entry.parameters.subDict("F"), key); };
  if (entry.rate == "ArrheniusTroeFallOff") {
    // In YAML a T2 of zero drops its term, which in OpenFOAM is then one.
    out << "  Troe: {A: " << blend("alpha") << ", T3: " << blend("Tsss") << ", T1: " << blend("Ts")
        << ", T2: " << (blend("Tss") == 0 ? 1e-30 : blend("Tss")) << "}\n";
  } else if (entry.rate == "ArrheniusSRIFallOff") {
    out << "  SRI: {A: " << blend("a") << ", B: " << blend("b") << ", C: " << blend("c")
        << ", D: " << blend("d") << ", E: " << blend("e") << "}\n";
  }
}

void write_orders(std::ostream& out, const char* key, const Side& side, const SpeciesList& species) {
  out << "  " << key << ":\n";
  for (const auto& [k, term] : side) out << "    " << quote(species[k].name) << ": " << term.order << '\n';
}

void write_entry(std::ostream& out, const Entry& entry, bool duplicate, const SpeciesList& species) {
  out << "- equation: " << quote(equation_of(entry, species)) << "\n  type: "
      << (entry.has_falloff()      ? "falloff"
          : entry.has_third_body() ? "three-body"
                                   : "elementary")
      << "\n  negative-A: true\n  duplicate: " << (duplicate ? "true" : "false") << '\n';
  if (entry.has_falloff()) {
    write_falloff(out, entry);
  } else {
    write_arrhenius(out, "rate-constant", entry.parameters);
    if (entry.has_third_body()) write_efficiencies(out, entry.parameters);
  }
  if (!has_orders(entry.reactants) && !(entry.reversible && has_orders(entry.products))) return;
  out << "  negative-orders: true\n";
  write_orders(out, "orders", entry.reactants, species);
  if (entry.reversible) write_orders(out, "reverse-orders", entry.products, species);
}

}  // namespace

std::string to_yaml(const CaseChemistry& chemistry, const std::vector<CaseReaction>& reactions) {
  const SpeciesList& species = chemistry.species;
  std::ostringstream out;
  out.precision(17);
  write_phase(out, species);
  out << "species:\n";
  for (const CaseSpecies& one : species) write_species(out, one, chemistry.standard_pressure);

  std::vector<Entry> entries;
  for (const CaseReaction& reaction : reactions) add_entries(reaction, entries);
  // OpenFOAM adds the rates of repeated reactions without a mark, so all that could be such get one.
  std::map<std::multiset<int>, int> counts;
  for (const Entry& entry : entries) ++counts[entry.species()];
  out << (entries.empty() ? "reactions: []\n" : "reactions:\n");
  for (const Entry& entry : entries) write_entry(out, entry, counts[entry.species()] > 1, species);
  return out.str();
}

}  // namespace chemlanes::foam
