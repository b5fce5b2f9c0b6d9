#include "chemlanes/runs/detail/run_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "chemlanes/error.hpp"
#include "chemlanes/fields/detail/field_reader.hpp"
#include "chemlanes/runs/detail/kokkos_support.hpp"

namespace chemlanes::detail {
namespace {

/// Checks what the task needs beyond any field, and gives the dt that all cells share.
std::optional<double> fit_to_task(FieldLayout& layout, const RunPlan& plan) {
  if (!layout.pressure && !layout.density) {
    throw InputError(layout.place +
                     ": there is no dataset /pressure or /density; add one, or say where it is " +
                     "with --dataset pressure=PATH");
  }
  if (plan.task == Task::rates) {
    layout.dt = layout.step_size = layout.zone = std::nullopt;
    return std::nullopt;
  }
  if (!layout.dt && !plan.dt) {
    throw InputError(layout.place + ": there is no dataset /dt; give the time to advance by with --dt");
  }
  if (layout.dt && plan.dt) {
    layout.warnings.push_back(layout.dt->data.place() + ": gives each cell its time, so --dt is not used");
  }
  return layout.dt ? std::nullopt : plan.dt;
}

/// A result replaces a whole file, of which it may hold less than the user thinks.
void check_replacing(FieldLayout& layout, const RunPlan& plan, const Contents& result) {
  if (plan.task == Task::rates) {
    throw InputError(plan.output +
                     ": is the field, whose state the rates would replace; choose another output path");
  }
  if (layout.group->path() != "/") {
    throw InputError(plan.output + ": a result would replace the whole file, and not just " +
                     layout.group->path() + "; choose another output path");
  }
  std::set<std::string> renewed{"species", "mole_fractions", "diagnostics", cell_dt_output.name};
  for (const Output& output : result.outputs) renewed.insert(output.name);
  std::vector<std::string> lost;
  for (const std::string& name : layout.group->members()) {
    if (renewed.count(name) == 0) lost.push_back("/" + name);
  }
  if (lost.empty()) return;
  layout.warnings.push_back(fmt::format("{}: the result replaces the whole file, and will not have {}",
                                        plan.output, fmt::join(lost, ", ")));
}

}  // namespace

RunInput::RunInput(const RunPlan& plan, const Mechanism& mechanism)
    : layout(locate_field(plan.field)),
      species(match_species(layout, mechanism)),
      dt(fit_to_task(layout, plan)),
      sample{std::min(plan.verify, cells()), cells()},
      result{layout.shape, mechanism.species_names(), {}} {
  const CellBlock none;
  for_each_result(plan.task, none,
                  [this](const Output& output, const auto& /*array*/) { result.outputs.push_back(output); });
  if (layout.dt) result.outputs.push_back(cell_dt_output);
  std::error_code absent;
  if (std::filesystem::equivalent(plan.field.path, plan.output, absent))
    check_replacing(layout, plan, result);
}

Chunk RunInput::read(CellRange range) const {
  const Phase phase("chemlanes::read");
  Chunk chunk;
  chunk.range = range;
  chunk.dt = dt.value_or(0);
  chunk.sample = sample.cells_in(range);
  chunk.cells = read_cells(layout, species, range);
  return chunk;
}

}  // namespace chemlanes::detail
