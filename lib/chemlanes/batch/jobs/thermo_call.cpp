#include "chemlanes/batch/arguments/cell_check.hpp"
#include "chemlanes/batch/jobs/run_job.hpp"
#include "chemlanes/batch/jobs/thermo_job.hpp"
#include "chemlanes/kinetics/plan/thermo_plan.hpp"

namespace chemlanes {

using namespace detail;

namespace {

Table<kinetics::AtomPotential> plan_entropy(const Mechanism& mechanism, const Options& /*options*/,
                                            TableContext& context) {
  return context.store.add(kinetics::ThermoPlan(mechanism.model()).atom_potentials());
}

}  // namespace

Report Solver::thermo_on(const device::Space& space, const Cells& cells, const Thermo& outputs) const {
  const QuietFloats quiet;
  const batch::CellCheck call(*this, cells);
  const batch::ArrayCheck& check = call.check;
  batch::ThermoJob job;
  job.temperature = check.output("the output temperature", outputs.temperature);
  job.pressure = check.output("the output pressure", outputs.pressure);
  job.density = check.output("the output density", outputs.density);
  job.enthalpy = check.output("the output enthalpy", outputs.enthalpy);
  job.internal_energy = check.output("the output internal_energy", outputs.internal_energy);
  job.cp = check.output("cp", outputs.cp);
  job.cv = check.output("cv", outputs.cv);
  job.mean_molecular_weight = check.output("mean_molecular_weight", outputs.mean_molecular_weight);
  job.entropy = check.output("entropy", outputs.entropy);
  job.sound_speed = check.output("sound_speed", outputs.sound_speed);
  job.species_enthalpies = check.output("species_enthalpies", outputs.species_enthalpies, call.species);
  job.species_cp = check.output("species_cp", outputs.species_cp, call.species);
  job.mole_fractions = check.output("mole_fractions", outputs.mole_fractions, call.species);
  if (job.entropy) job.atom_potentials = engine_->planned(plan_entropy, {}).tables;
  return batch::run_job(*this, space, call.data, job, engine_->state_workspace());
}

}  // namespace chemlanes
