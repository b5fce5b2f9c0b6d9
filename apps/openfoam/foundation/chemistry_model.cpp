#include "case_chemistry.hpp"
#include "chemistryModel.H"
#include "extrapolatedCalculatedFvPatchFields.H"
#include "generatedCellZone.H"
#include "net_rates.hpp"
#include "thermodynamicConstants.H"

namespace chemlanes::foam {
namespace {

using Foam::label;
using Foam::scalar;
using Foam::tmp;
using Foam::volScalarField;
using CellField = volScalarField::Internal;

Host describe_host(const Foam::dictionary& properties) {
  return {CHEMLANES_CONSTANT_PRESSURE,
          properties.subOrEmptyDict(properties.found("ode") ? "ode" : "odeCoeffs"),
          properties.found("reduction") || properties.found("tabulation")};
}

/// The Foundation's chemistry model `chemlanes`, with every rate from the mechanism in use.
class ChemistryModel : public Foam::chemistryModel {
 public:
  explicit ChemistryModel(const Foam::fluidMulticomponentThermo& gas)
      : chemistryModel(gas),
        zone_(mesh(), *this, true, true),
        solver_(*this, mesh(), describe_host(*this),
                {read_species(gas), [&] { return read_reactions(gas, *this, hottest_); },
                 Foam::constant::thermodynamic::pStd}),
        rates_(gas.species().size()) {
    for (label k = 0; k < rates_.size(); ++k) {
      // They are registered, so that they follow the mesh when it changes.
      rates_.set(k, new CellField(Foam::IOobject("RR." + gas.Y()[k].name(), mesh().time().name(), mesh()),
                                  mesh(), no_mass_rate()));
    }
  }

  label nSpecie() const override { return rates_.size(); }
  label nReaction() const override { return static_cast<label>(solver_.reactions().size()); }
  const Foam::word& reactionName(label reaction) const override { return solver_.reactions()[reaction].name; }
  const Foam::PtrList<CellField>& RR() const override { return rates_; }

  scalar solve(scalar dt) override {
    // The answer may become the flow's next step, which OpenFOAM lets double at most.
    return std::min(advance({&dt, 1}), 2 * dt);
  }

  scalar solve(const Foam::scalarField& dt) override { return advance(dt); }

  void calculate() override {
    if (!chemistry_) return;
    warn_if_too_hot();
    solver_.production_rates(state(thermo().rho()()), arrays_of(rates_));
  }

  tmp<CellField> reactionRR(label reaction) const override {
    tmp<CellField> rate =
        CellField::New("RR:" + reactionName(reaction), mesh(),
                       Foam::dimensionedScalar(Foam::dimMoles / Foam::dimVolume / Foam::dimTime, 0));
    if (!chemistry_) return rate;
    const std::vector<double>& net = net_rates_.of(reaction, solver_, state(thermo().rho()()));
    std::copy(net.begin(), net.end(), rate.ref().begin());
    return rate;
  }

  Foam::PtrList<CellField> specieReactionRR(label reaction) const override {
    const tmp<CellField> progress = reactionRR(reaction);
    Reaction::Side changes = solver_.reactions()[reaction].products;
    for (const auto& [k, coefficient] : solver_.reactions()[reaction].reactants) changes[k] -= coefficient;
    Foam::PtrList<CellField> rates(nSpecie());
    for (label k = 0; k < nSpecie(); ++k)
      rates.set(
          k, CellField::New(progress().name() + ":" + thermo().Y()[k].name(), mesh(), no_mass_rate()).ptr());
    for (const auto& [k, change] : changes) add_multiple(change * thermo().WiValue(k), progress(), rates[k]);
    return rates;
  }

  tmp<volScalarField> tc() const override {
    tmp<volScalarField> time =
        volScalarField::New("tc", mesh(), Foam::dimensionedScalar(Foam::dimTime, Foam::small),
                            Foam::extrapolatedCalculatedFvPatchScalarField::typeName);
    if (chemistry_) {
      Foam::scalarField& values = time.ref().primitiveFieldRef();
      solver_.chemical_time(state(thermo().rho()()), values);
      for (scalar& value : values) value = value == 0 ? Foam::small : std::min(value, Foam::vGreat);
    }
    time.ref().correctBoundaryConditions();
    return time;
  }

  /// The flow's energy counts from the case's enthalpies of formation, so its source must too.
  tmp<volScalarField> Qdot() const override {
    tmp<volScalarField> heat = volScalarField::New(
        "Qdot", mesh(), Foam::dimensionedScalar(Foam::dimEnergy / Foam::dimVolume / Foam::dimTime, 0));
    for (label k = 0; chemistry_ && k < nSpecie(); ++k)
      add_multiple(-thermo().hfiValue(k), rates_[k], heat.ref().primitiveFieldRef());
    return heat;
  }

 private:
  static Foam::dimensionedScalar no_mass_rate() { return {Foam::dimDensity / Foam::dimTime, 0}; }

  static void add_multiple(scalar factor, const Foam::scalarField& term, Foam::scalarField& sum) {
    for (label cell = 0; cell < sum.size(); ++cell) sum[cell] += factor * term[cell];
  }

  [[nodiscard]] std::vector<int> cells_in_zone() const {
    if (zone_.all()) return {};
    std::vector<int> inside(mesh().nCells());
    for (label i = 0; i < zone_.nCells(); ++i) inside[zone_.celli(i)] = 1;
    return inside;
  }

  [[nodiscard]] State state(const Foam::scalarField& density) const {
    return {thermo().T(), density, arrays_of(thermo().Y()), cells_in_zone()};
  }

  void warn_if_too_hot() {
    const Foam::scalarField& temperature = thermo().T();
    if (std::none_of(temperature.begin(), temperature.end(), [&](scalar value) { return value > hottest_; }))
      return;
    Foam::Pout << "--> chemlanes warning: cells are hotter than the reactions' Thigh of " << hottest_
               << " K. The rate constants are extrapolated there, not held." << Foam::endl;
    hottest_ = Foam::vGreat;
  }

  /// The cells burn at constant pressure from the state of the last time step, in every outer iteration.
  scalar advance(const Foam::UList<scalar>& dt) {
    if (!chemistry_) return Foam::great;
    warn_if_too_hot();
    zone_.regenerate();
    const Foam::scalarField &temperature = thermo().T().oldTime(), &pressure = thermo().p().oldTime();
    Foam::scalarField density(mesh().nCells());
    State cells{temperature, density, {}, cells_in_zone()};

    // The library is given the density that OpenFOAM's gas constant makes of the pressure.
    Foam::scalarField moles_per_kg(mesh().nCells(), 0);
    for (label k = 0; k < nSpecie(); ++k) {
      const Foam::scalarField& fractions = thermo().Y()[k].oldTime();
      cells.mass_fractions.push_back(const_cast<scalar*>(fractions.cdata()));
      const scalar weight = thermo().WiValue(k);
      for (label cell = 0; cell < cells.size(); ++cell)
        moles_per_kg[cell] += std::max(fractions[cell], 0.0) / weight;
    }
    for (label cell = 0; cell < cells.size(); ++cell) {
      const scalar work = Foam::constant::thermodynamic::RR * temperature[cell] * moles_per_kg[cell];
      density[cell] = work > 0 ? pressure[cell] / work : 0;
    }
    const scalar shortest = solver_.advance(cells, dt, deltaTChem_, deltaTChemMax_, arrays_of(rates_));

    // The flow's equations count the mass by their own density, which follows from continuity.
    const Foam::scalarField& flow_density =
        mesh().lookupObject<volScalarField>(thermo().phasePropertyName("rho")).oldTime();
    for (label cell = 0; cell < cells.size(); ++cell)
      density[cell] = density[cell] > 0 ? flow_density[cell] / density[cell] : 0;
    for (label k = 0; k < nSpecie(); ++k) static_cast<Foam::scalarField&>(rates_[k]) *= density;
    return shortest;
  }

  Foam::generatedCellZone zone_;
  scalar hottest_ = Foam::vGreat;  ///< Above it, OpenFOAM's own model would hold some rate constant.
  FieldSolver solver_;
  Foam::PtrList<CellField> rates_;
  mutable NetRates net_rates_;
};

/// Makes `type chemlanes;` known to OpenFOAM when the library is loaded.
const Foam::chemistryModel::addthermoConstructorToTable<ChemistryModel> selectable("chemlanes");

}  // namespace
}  // namespace chemlanes::foam
