#include "chemlanes/batch/arguments/cell_check.hpp"
#include "chemlanes/batch/jobs/equilibrium_job.hpp"
#include "chemlanes/batch/jobs/run_job.hpp"
#include "chemlanes/equilibrium/plan/equilibrium_plan.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes {

using namespace detail;

namespace {

batch::EquilibriumJob plan_job(const Mechanism& mechanism, const Options& /*options*/,
                               TableContext& context) {
  return {equilibrium::plan_equilibrium(mechanism.model(), context)};
}

}  // namespace

Report Solver::equilibrate_on(const device::Space& space, const Cells& cells) const {
  const QuietFloats quiet;
  if (cells.keep_state)
    throw InputError("equilibrate has no answer but the state, so keep_state must be off");
  batch::CellCheck call(*this, cells);
  call.take_new_state();
  call.data.steps = call.check.output("steps", cells.steps);
  const auto& planned = engine_->planned(plan_job, engine_->state_workspace());
  return batch::run_job(*this, space, call.data, planned.tables, planned.context.workspace);
}

}  // namespace chemlanes
