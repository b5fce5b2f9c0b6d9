#pragma once

#include "case_mechanism.hpp"
#include "fluidMulticomponentThermo.H"

// Reads the species and reactions of a case of the Foundation's OpenFOAM.
namespace chemlanes::foam {

/// It is a FatalError unless they are ideal gases with NASA fits.
[[nodiscard]] std::vector<CaseSpecies> read_species(const Foam::fluidMulticomponentThermo& thermo);

/// `properties` is chemistryProperties. `hottest` is lowered to the least Thigh of the reactions.
[[nodiscard]] std::vector<CaseReaction> read_reactions(const Foam::fluidMulticomponentThermo& thermo,
                                                       const Foam::dictionary& properties, double& hottest);

}  // namespace chemlanes::foam
