#pragma once

#include <string>
#include <vector>

#include "chemlanes/mechanism/model/model.hpp"

namespace chemlanes::detail::analysis {

/// The texts that an OpenFOAM case needs to burn a mechanism with the plug-in.
struct CaseFiles {
  std::string species;    ///< The lists of elements and species, and an empty one of reactions.
  std::string thermo;     ///< Each species' weight, elements, NASA polynomials and Sutherland law.
  std::string mechanism;  ///< The mechanism as YAML, with the same names of species.
  std::vector<std::string> warnings;
};

/// A species whose name OpenFOAM cannot read, or has for a field of its own, is renamed in all three. Throws
/// InputError for a malformed transport record.
[[nodiscard]] CaseFiles openfoam_case_files(mechanism::Model model);

}  // namespace chemlanes::detail::analysis
