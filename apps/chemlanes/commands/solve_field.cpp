#include "commands/solve_field.hpp"

#include "chemlanes/runs/ranks/worker_pool.hpp"
#include "chemlanes/runs/tasks/field_tasks.hpp"
#include "options/shared_options.hpp"
#include "output/printing.hpp"
#include "output/summaries.hpp"
#include "process.hpp"

namespace chemlanes::cli {
namespace {

using runs::RunOutcome;

std::int64_t memory_in_bytes(const Arguments& arguments) {
  constexpr double least = 1e3, most = 1e18;
  const double bytes = arguments.quantity("memory", Measure::memory, Bound::above_zero, 0);
  if (bytes < least || bytes > most)
    arguments.refuse("memory", "is out of range; give it a unit, as in 500MB");
  return static_cast<std::int64_t>(bytes);
}

runs::RunPlan make_plan(const Arguments& arguments) {
  const Options options = solver_options(arguments);
  const Stopwatch reading;
  runs::RunPlan plan{{},
                     load_mechanism(arguments, read_options(arguments)),
                     field_source(arguments, "field"),
                     field_output(arguments),
                     options};
  plan.reading_seconds = reading.seconds();
  if (arguments.has("dt")) plan.dt = arguments.quantity("dt", Measure::time, Bound::at_least_zero, 0);
  if (arguments.has("memory")) plan.memory = memory_in_bytes(arguments);
  if (plan.options.threads == 0) plan.options.threads = default_threads();
  plan.verify = arguments.count("verify", 0, runs::max_sample, 0);
  plan.resume = arguments.flag("resume");
  return plan;
}

void print_failures(const RunOutcome& outcome, const runs::RunPlan& plan) {
  std::string message = plan.field.path + ": " + counted(outcome.tally.report.failed, "cell") +
                        " failed; see /status in " + plan.output;
  for (const auto& [cell, status] : outcome.tally.first_failures) {
    message += "\n  " + fields::describe_cell(outcome.shape, cell) + ", status " + std::to_string(status) +
               ": " + describe_failure(status);
  }
  print_error(message);
}

}  // namespace

std::vector<Option> solving_positionals() {
  return {mechanism_positional(), {"field", "FIELD", "An HDF5 file of cells", Option::Kind::path}};
}

std::vector<Option> solving_options() {
  const std::vector<Option> streaming{
      {"memory", "BYTES", "For the cells that a rank holds at a time (256MB; with a GPU 1GB)"},
      {"resume", "", "Go on from where a run to the same OUT was stopped", Option::Kind::flag},
      {"progress", "", "Report progress even if standard error is not a terminal", Option::Kind::flag}};
  return all_of({solver_option_list(), streaming, mechanism_options(), field_options()});
}

ExitCode solve_field(const Arguments& arguments,
                     const std::function<runs::Task(runs::RunPlan& plan)>& make_task) {
  runs::RunPlan plan = make_plan(arguments);
  plan.task = make_task(plan);
  catch_stop_signals();
  if (!world().leads()) {
    runs::serve_as_worker(plan, world(), throw_if_signalled);
    return done;
  }
  Summary summary(arguments);
  summary.warn_all(plan.mechanism.warnings());
  summary.warn_all(plan.task.warnings);
  ProgressBar bar;
  const bool shows_progress = ProgressBar::has_terminal() || arguments.flag("progress");
  const auto warn = [&](const std::string& warning, Remedy remedy) {
    bar.erase();
    summary.warn(with_advice(warning, {remedy}));
  };
  const auto progress = [&](std::int64_t solved, std::int64_t cells) {
    if (shows_progress && cells > 0) bar.show(solved, cells);
  };
  const RunOutcome outcome = runs::run_field(plan, {warn, progress, throw_if_signalled}, world());

  summarise_run(plan, outcome, summary);
  summary.print();
  if (outcome.tally.report.failed == 0) return done;
  print_failures(outcome, plan);
  return cells_failed;
}

}  // namespace chemlanes::cli
