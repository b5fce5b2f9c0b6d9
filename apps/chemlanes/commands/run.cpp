#include <algorithm>
#include <functional>

#include "chemlanes/analysis/study.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/runs/tasks/field_tasks.hpp"
#include "commands/solve_field.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {
namespace {

runs::Task advance_or_history(const Arguments& arguments, runs::RunPlan& plan) {
  if (!arguments.has("times")) return runs::advance_task();
  if (plan.dt || plan.verify > 0)
    throw InputError(arguments.place(plan.dt ? "dt" : "verify") + ": cannot go with --times; leave one out");
  const std::vector<double> times = arguments.sweep("times", Measure::time, Bound::at_least_zero).values;
  if (std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) != times.end())
    arguments.refuse(
        "times",
        "has a time that is not later than the one before; they must rise, and each has its own unit");
  plan.options = analysis::study_options(plan.options);
  return runs::history_task(times);
}

}  // namespace

Command run_command() {
  const std::vector<Option> own{
      output_option("The result, which may replace FIELD"),
      {"dt", "S", "The time to advance by, such as 1us, unless the field has /dt"},
      {"times", "VALUES", "In place of --dt: write the states at these times, such as 0:1ms:101",
       Option::Kind::list},
      {"verify", "N", "Solve N sampled cells again at 1e-4 times the tolerances, and report the true error"}};
  return {"run",
          "Advance every cell of a field",
          solving_positionals(),
          all_of({own, solving_options()}),
          [](const Arguments& arguments) {
            return solve_field(arguments,
                               [&](runs::RunPlan& plan) { return advance_or_history(arguments, plan); });
          },
          true};
}

Command rates_command() {
  const std::vector<Option> own{
      output_option("The HDF5 file to write"),
      {"by-reaction", "", "Also write each reaction's forward and reverse rates of progress",
       Option::Kind::flag}};
  return {"rates",
          "Write each cell's production rates, heat release rate and chemical time",
          solving_positionals(),
          all_of({own, solving_options()}),
          [](const Arguments& arguments) {
            return solve_field(arguments, [&](runs::RunPlan& plan) {
              return runs::rates_task(plan.mechanism, arguments.flag("by-reaction"));
            });
          },
          true};
}

Command equilibrate_command() {
  return {"equilibrate",
          "Bring every cell to chemical equilibrium, holding what --reactor holds",
          solving_positionals(),
          all_of({{output_option("The result, which may replace FIELD")}, solving_options()}),
          [](const Arguments& arguments) {
            return solve_field(arguments, [](runs::RunPlan& /*plan*/) { return runs::equilibrium_task(); });
          },
          true};
}

}  // namespace chemlanes::cli
