#pragma once

#include <memory>

#include "case_mechanism.hpp"
#include "chemlanes/chemlanes.h"

namespace chemlanes::foam {

/// A reaction as OpenFOAM counts them, which may be two of the library's.
struct Reaction {
  using Side = std::map<int, double>;  ///< The coefficients, by the numbers of the case's species.

  Foam::word name;
  Side reactants, products;
  std::int64_t number;   ///< Its number in the library.
  bool has_own_reverse;  ///< If so, the library's next reaction is its reverse.
};

/// The mechanism file that chemlanesCoeffs names, or else the case's own reactions.
class MechanismInUse {
 public:
  MechanismInUse(const Foam::dictionary& settings, const CaseChemistry& chemistry);

  [[nodiscard]] const chemlanes_mechanism* handle() const { return handle_.get(); }
  [[nodiscard]] const std::vector<Reaction>& reactions() const { return reactions_; }
  /// The number of reactions as the library counts them.
  [[nodiscard]] std::int64_t library_reactions() const { return info_.reaction_count; }

 private:
  void read_file(const Foam::dictionary& settings, const std::vector<CaseSpecies>& species);
  void translate(const CaseChemistry& chemistry);
  void adopt(chemlanes_mechanism* mechanism);
  [[nodiscard]] std::vector<int> match_species(const std::vector<CaseSpecies>& species) const;

  std::unique_ptr<chemlanes_mechanism, void (*)(chemlanes_mechanism*)> handle_{nullptr,
                                                                               chemlanes_mechanism_destroy};
  chemlanes_mechanism_info info_{};
  std::vector<Reaction> reactions_;
};

}  // namespace chemlanes::foam
