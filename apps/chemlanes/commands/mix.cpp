#include "chemlanes/runs/tasks/field_tasks.hpp"
#include "options/mixture_options.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {
namespace {

ExitCode mix(const Arguments& arguments) {
  Summary summary(arguments);
  const Mechanism mechanism = load_mechanism(arguments, summary);
  const std::string output = field_output(arguments);
  const analysis::MixtureGrid grid = read_grid(arguments, mechanism, summary);
  runs::write_fresh_field(output, mechanism, grid);

  const fields::Shape shape = grid.shape();
  const std::int64_t cells = fields::element_count(shape);
  const std::string axes =
      ", of shape " + fields::describe_shape(shape) + " over " + joined(grid.axis_names());
  summary.add("cells", std::to_string(cells) + (shape.empty() ? "" : axes),
              {{"cells", cells}, {"shape", shape}, {"axes", grid.axis_names()}});
  summary.add("written", output, {{"output", output}});
  summary.print();
  return done;
}

}  // namespace

Command mix_command() {
  return {"mix",
          "Write a field of fresh mixtures",
          {mechanism_positional()},
          all_of({{output_option("The field to write")}, mixture_options(), mechanism_options()}),
          mix};
}

}  // namespace chemlanes::cli
