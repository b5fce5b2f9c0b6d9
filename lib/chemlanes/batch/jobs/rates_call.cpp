#include "chemlanes/batch/arguments/cell_check.hpp"
#include "chemlanes/batch/jobs/rates_job.hpp"
#include "chemlanes/batch/jobs/run_job.hpp"

namespace chemlanes {

using namespace detail;

Report Solver::rates_on(const device::Space& space, const Cells& cells, const Rates& outputs) const {
  const QuietFloats quiet;
  batch::CellCheck call(*this, cells);
  call.take_multipliers();
  call.take_rate_outputs();
  const std::int64_t size = call.species.count + 1;
  batch::RatesJob job;
  job.production_rates = call.check.output("production_rates", outputs.production_rates, call.species);
  job.jacobian = call.check.output("jacobian", outputs.jacobian, {size * size, "entries"});
  job.forward_rates = call.check.output("forward_rates", outputs.forward_rates, call.reactions);
  job.reverse_rates = call.check.output("reverse_rates", outputs.reverse_rates, call.reactions);
  return batch::run_job(*this, space, call.data, job, engine_->workspace());
}

void batch::write_chemical_time(const Solver& solver, const device::Space& space, CellData data) {
  const Strided<double> chemical_time = data.chemical_time;
  data.for_each_array([](auto& array, Use use) {
    if (use != Use::in) array = {};
  });
  data.chemical_time = chemical_time;
  TypedJob<RatesJob> job({}, solver.engine().workspace());
  solver.engine().run(space, data, job);
}

}  // namespace chemlanes
