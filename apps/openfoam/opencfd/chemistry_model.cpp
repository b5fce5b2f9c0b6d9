#include "chemistry_model.hpp"

#include "psiReactionThermo.H"
#include "rhoReactionThermo.H"
#include "thermoPhysicsTypes.H"

namespace chemlanes::foam {

void set_chemical_time(const FieldSolver& solver, const State& state, const std::vector<double>& weights,
                       Foam::scalarField& time) {
  const std::vector<Reaction>& reactions = solver.reactions();
  std::vector<double> yields(reactions.size());
  for (std::size_t i = 0; i < reactions.size(); ++i) {
    for (const auto& [k, coefficient] : reactions[i].products) yields[i] += coefficient;
  }
  solver.for_each_cell(state, [&](Foam::label cell, Progress progress) {
    double moles_per_kg = 0, production = Foam::SMALL;
    for (std::size_t k = 0; k < weights.size(); ++k)
      moles_per_kg += state.mass_fractions[k][cell] / weights[k];
    for (std::size_t i = 0; i < reactions.size(); ++i)
      production += yields[i] * progress.forward(reactions[i]);
    time[cell] = static_cast<double>(reactions.size()) * state.density[cell] * moles_per_kg / production;
  });
}

bool selects_tdac(const Foam::dictionary& properties) {
  const Foam::dictionary& type = properties.subDict("chemistryType");
  return type.found("method") ? type.getWord("method") == "TDAC" : type.getOrDefault("TDAC", false);
}

namespace {

/// Makes `solver chemlanes;` known to OpenFOAM when the library is loaded, with either method.
template <class ReactionThermo, class ThermoType>
class Selectable {
  using Entry = typename Foam::BasicChemistryModel<ReactionThermo>::template addthermoConstructorToTable<
      ChemistryModel<ReactionThermo, ThermoType>>;

  static Foam::word name(const std::string& method) {
    return "chemlanes<" + method + "<" + ReactionThermo::typeName_() + "," + ThermoType::typeName() + ">>";
  }

  Entry standard_{name("standard")}, tdac_{name("TDAC")};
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
