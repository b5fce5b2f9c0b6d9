#include "bindings/c/detail/cells.hpp"
#include "bindings/c/detail/guard.hpp"
#include "bindings/c/detail/handles.hpp"

using namespace chemlanes;
using namespace chemlanes::detail::c;

namespace {

static_assert(CHEMLANES_STATUS_ADVANCED == status::advanced &&
              CHEMLANES_STATUS_REPAIRED == status::repaired && CHEMLANES_STATUS_SKIPPED == status::skipped &&
              CHEMLANES_STATUS_INVALID_STATE == status::invalid_state &&
              CHEMLANES_STATUS_TOO_MANY_STEPS == status::too_many_steps &&
              CHEMLANES_STATUS_STEP_UNDERFLOW == status::step_underflow &&
              CHEMLANES_STATUS_UNUSABLE_FITS == status::unusable_fits &&
              CHEMLANES_STATUS_NEGATIVE_SOURCE == status::negative_source);

/// Checks what all calls have in common, and runs work(cells).
template <class Work>
int call(const char* function, const chemlanes_solver* solver, const chemlanes_cells* cells,
         chemlanes_report* report, const Work& work) {
  return guard(function, [&] {
    non_null(solver, "solver");
    const ReportOutput output(report);
    return output.finish(function, work(to_cells(cells)));
  });
}

}  // namespace

int chemlanes_advance(const chemlanes_solver* solver, const chemlanes_cells* cells, double dt,
                      chemlanes_report* report) {
  return call(__func__, solver, cells, report, [&](const auto& input) { return solver->advance(input, dt); });
}

int chemlanes_rates(const chemlanes_solver* solver, const chemlanes_cells* cells,
                    const chemlanes_rate_outputs* outputs, chemlanes_report* report) {
  return call(__func__, solver, cells, report,
              [&](const auto& input) { return solver->rates(input, to_rates(outputs)); });
}

int chemlanes_thermo(const chemlanes_solver* solver, const chemlanes_cells* cells,
                     const chemlanes_thermo_outputs* outputs, chemlanes_report* report) {
  return call(__func__, solver, cells, report,
              [&](const auto& input) { return solver->thermo(input, to_thermo(outputs)); });
}
