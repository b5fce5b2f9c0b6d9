#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "IStringStream.H"
#include "OStringStream.H"
#include "dictionary.H"

namespace chemlanes::foam {

struct CaseSpecies {
  std::string name;
  double weight;                        ///< kg/kmol
  std::map<std::string, int> elements;  ///< Empty if the case names none.
  Foam::dictionary fits;                ///< Its `thermodynamics` entry.
};

struct CaseReaction {
  struct Term {
    double coefficient = 0, order = 0;
  };
  using Side = std::map<int, Term>;  ///< The keys are the numbers of the case's species.

  std::string name, type;
  Side reactants, products;
  Foam::dictionary parameters;

  /// Whether the case gives the reverse rate. In YAML such a reaction is two, with the reverse one second.
  [[nodiscard]] bool has_own_reverse() const { return type.rfind("nonEquilibrium", 0) == 0; }
};

/// The chemistry as the case has it.
struct CaseChemistry {
  std::vector<CaseSpecies> species;
  std::function<std::vector<CaseReaction>()>
      read_reactions;        ///< Not called if a mechanism file replaces them.
  double standard_pressure;  ///< Pa
};

/// Rates and fits keep their numbers private, but write them, whichever reader they came from.
template <class Object>
[[nodiscard]] Foam::dictionary entries_of(const Object& object) {
  Foam::OStringStream out;
  out.precision(17);
  object.write(out);
  Foam::IStringStream in(out.str());
  return Foam::dictionary(in);
}

/// Takes the reactions out of either OpenFOAM's list of them.
template <class List>
[[nodiscard]] std::vector<CaseReaction> case_reactions(const List& list) {
  const auto side = [](const auto& terms) {
    CaseReaction::Side result;
    for (const auto& term : terms) {
      CaseReaction::Term& sum = result[static_cast<int>(term.index)];
      sum.coefficient += term.stoichCoeff;
      sum.order += static_cast<double>(term.exponent);
    }
    return result;
  };
  std::vector<CaseReaction> reactions;
  for (Foam::label i = 0; i < list.size(); ++i) {
    const auto& one = list[i];
    reactions.push_back({one.name(), one.type(), side(one.lhs()), side(one.rhs()), entries_of(one)});
  }
  return reactions;
}

/// The case's chemistry as a YAML document with the same rates. A reaction that has no equivalent is a
/// FatalError.
[[nodiscard]] std::string to_yaml(const CaseChemistry& chemistry, const std::vector<CaseReaction>& reactions);

}  // namespace chemlanes::foam
