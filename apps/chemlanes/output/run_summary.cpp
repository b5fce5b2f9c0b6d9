#include "options/shared_options.hpp"
#include "output/summaries.hpp"

namespace chemlanes::cli {
namespace {

using batch::name_of;
using runs::RunOutcome;
using runs::Task;

void summarise_cells(const Task& task, const RunOutcome& outcome, Summary& summary) {
  const Report& report = outcome.tally.report;
  const std::int64_t cells = fields::element_count(outcome.shape);
  std::vector<Json> failures;
  failures.reserve(outcome.tally.first_failures.size());
  for (const auto& [cell, status] : outcome.tally.first_failures) {
    failures.push_back({{"cell", cell}, {"status", status}});
  }
  summary.add("cells",
              std::to_string(cells) + ": " + std::to_string(report.advanced) +
                  (task.advances || !task.times.empty() ? " advanced (" : " evaluated (") +
                  std::to_string(report.repaired) + " repaired), " + std::to_string(report.skipped) +
                  " skipped, " + std::to_string(report.failed) + " failed",
              {{"cells", cells},
               {"shape", outcome.shape},
               {"advanced", report.advanced},
               {"repaired", report.repaired},
               {"skipped", report.skipped},
               {"failed", report.failed},
               {"first_failures", failures}});
}

void summarise_steps(const Task& task, const RunOutcome& outcome, Summary& summary) {
  std::string span = "dt " + (outcome.dt ? rounded(*outcome.dt) + " s" : "per cell");
  if (!task.times.empty()) {
    span = counted(static_cast<std::int64_t>(task.times.size()), "time") + " up to " +
           rounded(task.times.back()) + " s";
    summary.add_members({{"times", task.times}});
  }
  const Options& options = outcome.setup.options;
  const std::string reactor = name_of(options.reactor);
  summary.add("reactor",
              reactor + (options.fixed_temperature ? " at fixed temperature" : "") + ", " + span + ", rtol " +
                  rounded(options.rtol) + ", atol " + rounded(options.atol),
              {{"reactor", reactor},
               {"fixed_temperature", options.fixed_temperature},
               {"dt", outcome.dt},
               {"rtol", options.rtol},
               {"atol", options.atol}});
  const std::int64_t steps = outcome.tally.report.steps,
                     solved = outcome.tally.report.advanced + outcome.tally.report.failed;
  const double per_cell = solved > 0 ? static_cast<double>(steps) / static_cast<double>(solved) : 0;
  summary.add("steps", std::to_string(steps) + ", " + rounded(per_cell) + " per cell", {{"steps", steps}});
}

void summarise_speed(const RunOutcome& outcome, Summary& summary) {
  const std::string lanes = name_of(outcome.setup.options.lanes);
  const std::string linear = name_of(outcome.setup.options.linear_solver);
  const runs::Timings& seconds = outcome.timings;
  const bool on_device = outcome.setup.on_device;
  summary.add("solver",
              lanes + " lanes, " + linear + " LU, " +
                  (on_device ? "GPU" : counted(outcome.setup.options.threads, "thread")) +
                  (outcome.ranks > 1 ? " on each of " + counted(outcome.ranks, "rank") : ""),
              {{"lanes", lanes},
               {"linear_solver", linear},
               {"threads", outcome.setup.options.threads},
               {"ranks", outcome.ranks}});
  const auto cells = static_cast<double>(fields::element_count(outcome.shape));
  const double speed = seconds.solve > 0 ? cells / seconds.solve : 0;
  summary.add("time",
              rounded(seconds.solve) + " s to solve (" + rounded(speed) + " cells/s), " +
                  rounded(outcome.setup.seconds) + " s to set up" +
                  (on_device ? ", " + rounded(seconds.transfer) + " s to copy" : ""),
              {{"solve_seconds", seconds.solve},
               {"cells_per_second", speed},
               {"setup_seconds", outcome.setup.seconds},
               {"transfer_seconds", seconds.transfer}});
}

}  // namespace

void summarise_run(const runs::RunPlan& plan, const RunOutcome& outcome, Summary& summary) {
  summarise_mechanism(outcome.mechanism, summary);
  summarise_cells(plan.task, outcome, summary);
  summary.add_members({{"resumed_cells", outcome.resumed_cells}});
  if (outcome.resumed_cells > 0) summary.add("resumed", "after " + counted(outcome.resumed_cells, "cell"));
  if (plan.task.advances || !plan.task.times.empty()) summarise_steps(plan.task, outcome, summary);
  if (plan.task.advances) summarise_diagnostics(outcome, summary);
  summarise_speed(outcome, summary);
  summary.add("written", plan.output + (outcome.xdmf ? ", and for ParaView " + *outcome.xdmf : ""),
              {{"output", plan.output}, {"xdmf", outcome.xdmf}});
}

}  // namespace chemlanes::cli
