// Makes `solver chemlanes;` known to OpenFOAM when the library is loaded.
#include "chemistry_model.hpp"
#include "psiReactionThermo.H"
#include "rhoReactionThermo.H"
#include "thermoPhysicsTypes.H"

namespace chemlanes::foam {
namespace {

template <class ReactionThermo, class ThermoType>
class Selectable {
  using Base = Foam::BasicChemistryModel<ReactionThermo>;
  typename Base::template addthermoConstructorToTable<ChemistryModel<ReactionThermo, ThermoType>> entry_{
      Foam::word("chemlanes<standard<" + std::string(ReactionThermo::typeName_()) + "," +
                 ThermoType::typeName() + ">>")};
};

/// The ideal gases with NASA fits for which OpenFOAM has chemistry.
template <class ReactionThermo>
struct IdealGases {
  Selectable<ReactionThermo, Foam::gasHThermoPhysics> enthalpy;
  Selectable<ReactionThermo, Foam::gasEThermoPhysics> energy;
  Selectable<ReactionThermo, Foam::incompressibleGasHThermoPhysics> incompressible_enthalpy;
  Selectable<ReactionThermo, Foam::incompressibleGasEThermoPhysics> incompressible_energy;
};

IdealGases<Foam::psiReactionThermo> psi_models;
IdealGases<Foam::rhoReactionThermo> rho_models;

}  // namespace
}  // namespace chemlanes::foam
