#include "shared_options.hpp"
#include "solving.hpp"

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
          [](const Arguments& arguments) { return solve_field(detail::Task::advance, arguments); },
          true};
}

}  // namespace chemlanes::cli
