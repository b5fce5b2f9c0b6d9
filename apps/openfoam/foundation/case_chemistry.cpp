#include "case_chemistry.hpp"

#include "ReactionList.H"
#include "entries.hpp"
#include "forGases.H"

namespace chemlanes::foam {

std::vector<CaseSpecies> read_species(const Foam::fluidMulticomponentThermo& thermo) {
  const std::string type = thermo.thermoName();
  if (type.find("janaf<perfectGas<") == std::string::npos &&
      type.find("janaf<incompressiblePerfectGas<") == std::string::npos) {
    FatalErrorIn("chemlanes") << "The species are of type " << type.c_str()
                              << ", but chemlanes needs the thermo janaf, and a perfect gas."
                              << Foam::exit(Foam::FatalError);
  }
  std::vector<CaseSpecies> species;
  for (Foam::label k = 0; k < thermo.species().size(); ++k) {
    const Foam::dictionary& entries = thermo.properties().subDict(thermo.species()[k]);
    species.push_back({thermo.species()[k], thermo.WiValue(k), {}, entries.subDict("thermodynamics")});
    const Foam::dictionary elements = entries.subOrEmptyDict("elements");
    for (const Foam::word& symbol : elements.toc())
      species.back().elements[symbol] = value_of<int>(elements, symbol.c_str());
  }
  return species;
}

// OpenFOAM's reader converts the units. It is a template on the type of the gas, which the rates do not
// depend on, so one type serves for every case.
std::vector<CaseReaction> read_reactions(const Foam::fluidMulticomponentThermo& thermo,
                                         const Foam::dictionary& properties, double& hottest) {
  using Gas = Foam::sutherlandTransport<
      Foam::species::thermo<Foam::janafThermo<Foam::perfectGas<Foam::specie>>, Foam::sensibleEnthalpy>>;
  Foam::IStringStream any_transport("As 1; Ts 1;");
  const Foam::dictionary transport(any_transport);
  Foam::PtrList<Gas> gases(thermo.species().size());
  for (Foam::label k = 0; k < gases.size(); ++k) {
    Foam::dictionary entries = thermo.properties().subDict(thermo.species()[k]);
    entries.set("transport", transport);
    gases.set(k, new Gas(thermo.species()[k], entries));
  }
  const Foam::ReactionList<Gas> reactions(thermo.species(), gases, thermo.mesh(), properties);
  for (Foam::label i = 0; i < reactions.size(); ++i) hottest = std::min(hottest, reactions[i].Thigh());
  return case_reactions(reactions);
}

}  // namespace chemlanes::foam
