#include "shared_options.hpp"
#include "solving.hpp"

namespace chemlanes::cli {

Command rates_command() {
  return {"rates",
          "Write each cell's production rates, heat release rate and chemical time",
          solving_positionals(),
          all_of({{output_option("The HDF5 file to write")}, solving_options()}),
          [](const Arguments& arguments) { return solve_field(detail::Task::rates, arguments); },
          true};
}

}  // namespace chemlanes::cli
