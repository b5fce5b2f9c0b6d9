#pragma once

#include "StandardChemistryModel.H"
#include "extrapolatedCalculatedFvPatchFields.H"
#include "net_rates.hpp"
#include "thermodynamicConstants.H"

namespace chemlanes::foam {

/// OpenCFD's chemical time: the moles in a cell, over the mean rate at which the forward reactions make their
/// products.
void set_chemical_time(const FieldSolver& solver, const State& state, const std::vector<double>& weights,
                       Foam::scalarField& time);

/// Whether chemistryType selects the method TDAC.
[[nodiscard]] bool selects_tdac(const Foam::dictionary& properties);

/// OpenCFD's standard chemistry model, with every rate from the mechanism in use, for all cells in one call.
template <class ReactionThermo, class ThermoType>
class ChemistryModel : public Foam::StandardChemistryModel<ReactionThermo, ThermoType> {
  using Standard = Foam::StandardChemistryModel<ReactionThermo, ThermoType>;

 public:
  explicit ChemistryModel(ReactionThermo& thermo)
      : Standard(thermo),
        solver_(*this, this->mesh(),
                {CHEMLANES_CONSTANT_DENSITY_ENTHALPY, this->subOrEmptyDict("odeCoeffs"), selects_tdac(*this)},
                {case_species(), [this] { return case_reactions(this->reactions_); },
                 Foam::constant::thermodynamic::Pstd}) {}

  Foam::label nReaction() const override { return static_cast<Foam::label>(solver_.reactions().size()); }

  Foam::scalar solve(Foam::scalar dt) override {
    // The answer may become the flow's next step, which OpenFOAM lets double at most.
    return std::min(advance({&dt, 1}), 2 * dt);
  }

  Foam::scalar solve(const Foam::scalarField& dt) override { return advance(dt); }

  /// Only the two calls above would lead here.
  void solve(Foam::scalarField&, Foam::scalar&, Foam::scalar&, Foam::scalar&, Foam::scalar&) const override {
    FatalErrorIn("chemlanes") << "This solver advances whole fields only." << Foam::exit(Foam::FatalError);
  }

  void calculate() override {
    if (this->chemistry_) solver_.production_rates(state(this->thermo().rho()()), arrays_of(this->RR_));
  }

  Foam::tmp<Foam::volScalarField> tc() const override {
    auto time =
        Foam::volScalarField::New("tc", this->mesh(), Foam::dimensionedScalar(Foam::dimTime, Foam::SMALL),
                                  Foam::extrapolatedCalculatedFvPatchScalarField::typeName);
    if (this->chemistry_) {
      std::vector<double> weights;
      for (const ThermoType& species : this->specieThermo_) weights.push_back(species.W());
      set_chemical_time(solver_, state(this->thermo().rho()()), weights, time.ref());
    }
    time.ref().correctBoundaryConditions();
    return time;
  }

  /// As OpenCFD defines it, this is the rate of progress times the weight, whatever the species' coefficient.
  Foam::tmp<Foam::volScalarField::Internal> calculateRR(Foam::label reaction,
                                                        Foam::label species) const override {
    const std::vector<double>& net = net_rates_.of(reaction, solver_, state(this->thermo().rho()()));
    auto rate = Foam::volScalarField::Internal::New(
        "RR", this->mesh(), Foam::dimensionedScalar(Foam::dimDensity / Foam::dimTime, 0));
    const double weight = this->specieThermo_[species].W();
    std::transform(net.begin(), net.end(), rate.ref().begin(), [=](double value) { return value * weight; });
    return rate;
  }

 private:
  [[nodiscard]] State state(const Foam::scalarField& density) const {
    return {this->thermo().T(), density, arrays_of(this->Y_)};
  }

  Foam::scalar advance(const Foam::UList<Foam::scalar>& dt) {
    if (!this->chemistry_) return Foam::GREAT;
    const Foam::tmp<Foam::volScalarField> density = this->thermo().rho();
    State cells = state(density());
    if (this->Treact_ > 0) {
      for (const double temperature : cells.temperature)
        cells.reacts.push_back(std::islessequal(temperature, this->Treact_) ? 0 : 1);
    }
    return solver_.advance(cells, dt, this->deltaTChem_, this->deltaTChemMax_, arrays_of(this->RR_));
  }

  [[nodiscard]] std::vector<CaseSpecies> case_species() const {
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

  FieldSolver solver_;
  mutable NetRates net_rates_;
};

}  // namespace chemlanes::foam
