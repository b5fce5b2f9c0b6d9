#pragma once

#include "StandardChemistryModel.H"
#include "StringStream.H"
#include "field_solver.hpp"

namespace chemlanes::foam {

/// OpenFOAM's standard chemistry model, with all cells advanced in one call.
template <class ReactionThermo, class ThermoType>
class ChemistryModel : public Foam::StandardChemistryModel<ReactionThermo, ThermoType> {
  using Standard = Foam::StandardChemistryModel<ReactionThermo, ThermoType>;

 public:
  explicit ChemistryModel(ReactionThermo& thermo)
      : Standard(thermo),
        solver_(
            *this, case_species(), [this] { return case_reactions(); }, this->Treact()) {}

  Foam::scalar solve(Foam::scalar dt) override {
    // The answer may become the flow's next step, which OpenFOAM lets double at most.
    return std::min(advance({&dt, 1}), 2 * dt);
  }

  Foam::scalar solve(const Foam::scalarField& dt) override { return advance(dt); }

  /// Only the two calls above would lead here.
  void solve(Foam::scalarField&, Foam::scalar&, Foam::scalar&, Foam::scalar&, Foam::scalar&) const override {
    FatalErrorIn("chemlanes") << "This solver advances whole fields only." << Foam::exit(Foam::FatalError);
  }

 private:
  Foam::scalar advance(const Foam::UList<Foam::scalar>& dt) {
    if (!this->chemistry_) return Foam::GREAT;
    const Foam::tmp<Foam::volScalarField> density = this->thermo().rho();
    Fields fields{this->thermo().T(), density(), this->mesh().cellCentres(), this->deltaTChem_, {}, {}};
    // A field may get new storage whenever it is assigned to, so its address cannot be kept.
    for (Foam::label k = 0; k < this->nSpecie_; ++k) {
      fields.mass_fractions.push_back(this->Y_[k].data());
      fields.rates.push_back(this->RR_[k].data());
    }
    const Foam::scalar shortest = solver_.solve(fields, dt);
    for (Foam::scalar& step : fields.step_size) step = std::min(step, this->deltaTChemMax_);
    return shortest;
  }

  /// Rates and fits keep their numbers private, but write them, whichever reader they came from.
  template <class Object>
  static Foam::dictionary entries_of(const Object& object) {
    Foam::OStringStream out;
    out.precision(17);
    object.write(out);
    Foam::IStringStream in(out.str());
    return Foam::dictionary(in);
  }

  std::vector<CaseSpecies> case_species() const {
    const auto composition = this->thermo().specieComposition();
    std::vector<CaseSpecies> species;
    for (Foam::label k = 0; k < this->nSpecie_; ++k) {
      const Foam::word& name = this->thermo().composition().species()[k];
      const typename ThermoType::thermoType& fits = this->specieThermo_[k];
      species.push_back({name, fits.W(), {}, entries_of(fits).subDict("thermodynamics")});
      if (!composition->found(name)) continue;
      for (const Foam::specieElement& element : (*composition)[name])
        species.back().elements[element.name()] += element.nAtoms();
    }
    return species;
  }

  std::vector<CaseReaction> case_reactions() const {
    const auto side = [&](const auto& terms) {
      CaseReaction::Side result;
      for (const auto& term : terms) {
        CaseReaction::Term& sum = result[this->thermo().composition().species()[term.index]];
        sum.coefficient += term.stoichCoeff;
        sum.order += term.exponent;
      }
      return result;
    };
    std::vector<CaseReaction> reactions;
    for (const Foam::Reaction<ThermoType>& reaction : this->reactions_) {
      reactions.push_back({reaction.name(), reaction.type(), side(reaction.lhs()), side(reaction.rhs()),
                           entries_of(reaction)});
    }
    return reactions;
  }

  FieldSolver solver_;
};

}  // namespace chemlanes::foam
