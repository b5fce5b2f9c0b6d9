#include "commands/solve_field.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {

Command run_command() {
  const std::vector<Option> own{
      output_option("The result, which may replace FIELD"),
      {"dt", "S", "The time to advance by, such as 1us, unless the field has /dt"},
      {"verify", "N", "Solve N sampled cells again at 1e-4 times the tolerances, and report the true error"}};
  return {"run",
          "Advance every cell of a field",
          solving_positionals(),
          all_of({own, solving_options()}),
          [](const Arguments& arguments) {
            return solve_field(arguments, [](runs::RunPlan& /*plan*/) { return runs::advance_task(); });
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
