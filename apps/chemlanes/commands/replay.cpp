#include <algorithm>

#include "chemlanes/error.hpp"
#include "options/shared_options.hpp"
#include "output/summaries.hpp"

namespace chemlanes::cli {
namespace {

using fields::FieldLayout;
using runs::RecordedCell;

/// Reads "17", or "1,2,3" with or without the brackets that messages have.
std::int64_t read_cell_number(const Arguments& arguments, const FieldLayout& layout) {
  std::string text = arguments.text("cell");
  if (text.front() == '(' && text.back() == ')') text = text.substr(1, text.size() - 2);
  fields::Shape indices;
  for (std::size_t start = 0; start == 0 || start < text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    indices.push_back(units::parse_count(text.substr(start, comma - start), arguments.place("cell")));
    start = comma + 1;
  }
  const std::int64_t cells = fields::element_count(layout.shape);
  const std::string field = layout.place + ", which has ";
  if (cells == 0) arguments.refuse("cell", "is past the end of " + field + "no cells");
  if (indices.size() == 1) {
    if (indices.front() < cells) return indices.front();
    arguments.refuse("cell", "is past the end of " + field + counted(cells, "cell") + "; use 0 to " +
                                 std::to_string(cells - 1));
  }
  std::int64_t number = 0;
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    if (indices.size() != layout.shape.size() || indices[axis] >= layout.shape[axis]) {
      arguments.refuse("cell", "is not in " + field + "the shape " + fields::describe_shape(layout.shape) +
                                   "; give one index for each axis, from 0");
    }
    number = number * layout.shape[axis] + indices[axis];
  }
  return number;
}

Mechanism load_recorded_phase(const Arguments& arguments, const FieldLayout& layout) {
  ReadOptions reading = read_options(arguments);
  Mechanism mechanism = load_mechanism(arguments, reading);
  reading.phase = runs::recorded_phase(layout, mechanism.name()).value_or(mechanism.phase());
  if (arguments.has("phase") || reading.phase == mechanism.phase()) return mechanism;
  return load_mechanism(arguments, reading);
}

void apply_arguments(const Arguments& arguments, const FieldLayout& layout, RecordedCell& cell) {
  // A result has no /mask, but its status tells.
  if (cell.status == status::skipped && !(cell.block.temperature.front() < cell.options.min_temperature))
    cell.block.mask = {0};
  cell.options = solver_options(arguments, cell.options);
  if (arguments.has("atol")) cell.options.species_atol.clear();
  if (arguments.has("dt")) cell.block.dt = {arguments.quantity("dt", Measure::time, Bound::at_least_zero, 0)};
  if (cell.block.dt.empty())
    throw InputError(layout.place + ": records no dt; give the time to advance by with --dt");
}

ExitCode replay(const Arguments& arguments) {
  Summary summary(arguments);
  FieldLayout layout = fields::locate_field(field_source(arguments, "field"));
  const std::int64_t number = read_cell_number(arguments, layout);
  const Mechanism mechanism = load_recorded_phase(arguments, layout);
  summary.warn_all(mechanism.warnings());
  RecordedCell cell = runs::read_recorded_cell(layout, mechanism, number);
  summary.warn_all(layout.warnings);
  apply_arguments(arguments, layout, cell);
  if (cell.options.lanes == Lanes::team || cell.options.lanes == Lanes::compiled ||
      cell.options.device == DeviceKind::gpu || cell.options.linear_solver == LinearSolver::kokkos_kernels)
    summary.warn(
        "replay runs on serial lanes, whose rounding and so whose steps may differ from those of a GPU or of "
        "team lanes");
  const runs::Replay outcome = runs::replay_cell(mechanism, cell);

  summarise_mechanism(mechanism, summary);
  const auto& original = cell.original_number;
  summary.add("replay",
              fields::describe_cell(layout.shape, number) + " of " + layout.place +
                  (original ? ", which was the caller's cell " + std::to_string(*original) : ""),
              {{"field", layout.place}, {"cell", number}, {"original_cell", original}});
  summarise_replay(mechanism, cell, outcome, summary);
  summary.print();
  return done;
}

}  // namespace

Command replay_command() {
  const std::vector<Option> own{
      {"cell", "N", "The cell's number from 0, or its indices i,j,k", Option::Kind::list},
      {"dt", "S", "The time to advance by (the file's)"}};
  return {"replay",
          "Solve one cell step by step; a result supplies the options",
          {mechanism_positional(),
           {"field", "FIELD", "A field, a result, or saved failed cells", Option::Kind::path}},
          all_of({own, solver_option_list(), mechanism_options(), field_options()}),
          replay};
}

}  // namespace chemlanes::cli
