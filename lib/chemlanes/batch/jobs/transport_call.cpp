#include "chemlanes/batch/arguments/cell_check.hpp"
#include "chemlanes/batch/arguments/check_options.hpp"
#include "chemlanes/batch/jobs/run_job.hpp"
#include "chemlanes/batch/jobs/transport_job.hpp"
#include "chemlanes/transport/plan/transport_plan.hpp"

namespace chemlanes {

using namespace detail;

namespace {

transport::TransportTables plan_tables(const Mechanism& mechanism, const Options& options,
                                       TableContext& context) {
  const std::vector<double>& given = options.lewis_numbers;
  std::vector<double> by_species;
  if (!given.empty()) {
    for (const int column : batch::species_columns(mechanism, options))
      by_species.push_back(given.size() == 1 ? given.front() : column < 0 ? 1 : given[column]);
  }
  return transport::plan_transport(mechanism.model(), by_species, context);
}

}  // namespace

Report Solver::transport_on(const device::Space& space, const Cells& cells, const Transport& outputs) const {
  const QuietFloats quiet;
  const batch::CellCheck call(*this, cells);
  const batch::ArrayCheck& check = call.check;
  batch::TransportJob job;
  job.viscosity = check.output("viscosity", outputs.viscosity);
  job.conductivity = check.output("thermal_conductivity", outputs.thermal_conductivity);
  job.diffusion = check.output("diffusion_coefficients", outputs.diffusion_coefficients, call.species);
  job.diffusion_mole =
      check.output("diffusion_coefficients_mole", outputs.diffusion_coefficients_mole, call.species);
  job.diffusion_mass =
      check.output("diffusion_coefficients_mass", outputs.diffusion_coefficients_mass, call.species);
  job.thermal_diffusion =
      check.output("thermal_diffusion_coefficients", outputs.thermal_diffusion_coefficients, call.species);
  const auto& planned = engine_->planned(plan_tables, engine_->state_workspace());
  job.tables = planned.tables;
  return batch::run_job(*this, space, call.data, job, planned.context.workspace);
}

}  // namespace chemlanes
