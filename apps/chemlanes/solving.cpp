#include "solving.hpp"

#include "progress_bar.hpp"
#include "shared_options.hpp"
#include "solver_options.hpp"

namespace chemlanes::cli {
namespace {

using detail::name_of;
using detail::RunOutcome;
using detail::Task;

detail::RunPlan make_plan(Task task, const Arguments& arguments) {
  detail::RunPlan plan{task,
                       arguments.text("mechanism"),
                       read_options(arguments),
                       field_source(arguments, "field"),
                       field_output(arguments),
                       std::nullopt,
                       solver_options(arguments)};
  if (arguments.has("dt")) plan.dt = arguments.quantity("dt", Measure::time, Bound::at_least_zero, 0);
  return plan;
}

void summarise_cells(Task task, const RunOutcome& outcome, Summary& summary) {
  const Report& report = outcome.report;
  const std::int64_t cells = detail::element_count(outcome.shape);
  std::vector<Json> failures;
  failures.reserve(outcome.first_failures.size());
  for (const auto& [cell, status] : outcome.first_failures) {
    failures.push_back(Json::object({{"cell", cell}, {"status", status}}));
  }
  summary.add("cells",
              std::to_string(cells) + ": " + std::to_string(report.advanced) +
                  (task == Task::advance ? " advanced (" : " evaluated (") + std::to_string(report.repaired) +
                  " repaired), " + std::to_string(report.skipped) + " skipped, " +
                  std::to_string(report.failed) + " failed",
              {{"cells", cells},
               {"shape", outcome.shape},
               {"advanced", report.advanced},
               {"repaired", report.repaired},
               {"skipped", report.skipped},
               {"failed", report.failed},
               {"first_failures", failures}});
}

void summarise_steps(const RunOutcome& outcome, Summary& summary) {
  const Options& options = outcome.options;
  const std::string reactor = name_of(options.reactor, detail::reactor_names);
  summary.add("reactor",
              reactor + ", dt " + (outcome.dt ? rounded(*outcome.dt) + " s" : "per cell") + ", rtol " +
                  rounded(options.rtol) + ", atol " + rounded(options.atol),
              {{"reactor", reactor},
               {"dt", outcome.dt ? Json(*outcome.dt) : Json()},
               {"rtol", options.rtol},
               {"atol", options.atol}});
  const std::int64_t steps = outcome.report.steps, solved = outcome.report.advanced + outcome.report.failed;
  const double per_cell = solved > 0 ? static_cast<double>(steps) / static_cast<double>(solved) : 0;
  summary.add("steps", std::to_string(steps) + ", " + rounded(per_cell) + " per cell", {{"steps", steps}});
}

void summarise_speed(const RunOutcome& outcome, Summary& summary) {
  const std::string lanes = name_of(outcome.options.lanes, detail::lanes_names);
  const std::string linear = name_of(outcome.options.linear_solver, detail::linear_solver_names);
  const detail::Timings& seconds = outcome.timings;
  const bool on_device = seconds.transfer > 0;
  summary.add("solver",
              lanes + " lanes, " + linear + " LU, " +
                  (on_device ? "GPU" : counted(outcome.options.threads, "thread")),
              {{"lanes", lanes}, {"linear_solver", linear}, {"threads", outcome.options.threads}});
  const auto cells = static_cast<double>(detail::element_count(outcome.shape));
  const double speed = seconds.solve > 0 ? cells / seconds.solve : 0;
  summary.add("time",
              rounded(seconds.solve) + " s to solve (" + rounded(speed) + " cells/s), " +
                  rounded(seconds.setup) + " s to set up" +
                  (on_device ? ", " + rounded(seconds.transfer) + " s to copy" : ""),
              {{"solve_seconds", seconds.solve},
               {"cells_per_second", speed},
               {"setup_seconds", seconds.setup},
               {"transfer_seconds", seconds.transfer}});
}

void print_failures(const RunOutcome& outcome, const detail::RunPlan& plan) {
  std::string message = plan.field.path + ": " + counted(outcome.report.failed, "cell") +
                        " failed; see /status in " + plan.output;
  for (const auto& [cell, status] : outcome.first_failures) {
    message += "\n  " + detail::describe_cell(outcome.shape, cell) + ", status " + std::to_string(status) +
               ": " + name_of(status, detail::failure_names);
  }
  print_error(message.c_str());
}

}  // namespace

std::vector<Option> solving_positionals() {
  return {mechanism_positional(), {"field", "FIELD", "An HDF5 file of cells", Option::Kind::path}};
}

std::vector<Option> solving_options() {
  return all_of({solver_option_list(), mechanism_options(), field_options()});
}

ExitCode solve_field(Task task, const Arguments& arguments) {
  const detail::RunPlan plan = make_plan(task, arguments);
  Summary summary(arguments);
  ProgressBar bar;
  detail::RunObserver observer{[&summary](const std::string& warning) { summary.warn(warning); }, nullptr};
  if (ProgressBar::has_terminal()) {
    observer.progress = [&bar](std::int64_t solved, std::int64_t cells) { bar.show(solved, cells); };
  }
  const RunOutcome outcome = detail::run_field(plan, observer);

  summarise_mechanism(outcome.mechanism, summary);
  summarise_cells(task, outcome, summary);
  if (task == Task::advance) summarise_steps(outcome, summary);
  summarise_speed(outcome, summary);
  summary.add("written", plan.output, {{"output", plan.output}});
  summary.print();
  if (outcome.report.failed == 0) return done;
  print_failures(outcome, plan);
  return cells_failed;
}

}  // namespace chemlanes::cli
