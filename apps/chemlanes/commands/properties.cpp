#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/runs/tasks/properties_task.hpp"
#include "commands/solve_field.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {
namespace {

/// Reads one number for all species, or terms such as H2:0.3,H:0.18, which leave the others at 1.
std::vector<double> lewis_numbers(const Arguments& arguments, const Mechanism& mechanism) {
  if (!arguments.has("lewis")) return {};
  const std::string text = arguments.text("lewis");
  if (text.find(':') == std::string::npos)
    return {arguments.quantity("lewis", Measure::none, Bound::above_zero, 1)};
  std::vector<double> numbers;
  for (const auto& number :
       analysis::parse_terms(text, mechanism, arguments.place("lewis"), "H2:0.3,H:0.18")) {
    if (number == 0.0) arguments.refuse("lewis", "has a Lewis number of 0; each must be positive");
    numbers.push_back(number.value_or(1));
  }
  return numbers;
}

ExitCode properties(const Arguments& arguments) {
  return solve_field(arguments, [&](runs::RunPlan& plan) {
    plan.options.lewis_numbers = lewis_numbers(arguments, plan.mechanism);
    const bool needs_transport = arguments.has("transport") || arguments.has("lewis");
    return runs::properties_task(plan.mechanism, plan.options, needs_transport);
  });
}

}  // namespace

Command properties_command() {
  const std::vector<Option> own{
      output_option("The HDF5 file to write"),
      {"lewis", "LE", "Constant Lewis numbers, in place of mixture-averaged diffusion: 1, or H2:0.3,H:0.18",
       Option::Kind::composition}};
  return {"properties",
          "Write each cell's thermodynamic and transport properties",
          solving_positionals(),
          all_of({own, solving_options()}),
          properties,
          true};
}

}  // namespace chemlanes::cli
