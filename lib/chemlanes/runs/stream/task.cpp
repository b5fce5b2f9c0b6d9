#include "chemlanes/runs/stream/task.hpp"

#include <algorithm>

namespace chemlanes::detail::runs {
namespace {

TaskCall::Room room_of(const TaskCall& call, std::string_view name) {
  const auto found = std::find_if(call.outputs.begin(), call.outputs.end(),
                                  [name](const TaskCall::Room& room) { return room.name == name; });
  return found == call.outputs.end() ? TaskCall::Room{name, nullptr, 0} : *found;
}

}  // namespace

double* TaskCall::data(std::string_view name) const { return room_of(*this, name).data; }

PerCell<double> TaskCall::per_cell(std::string_view name) const {
  return data(name) ? PerCell<double>(data(name), count) : PerCell<double>();
}

ArrayRef<double, true> TaskCall::per_column(std::string_view name) const {
  const Room room = room_of(*this, name);
  if (!room.data) return {};
  return {room.data, Axes(count, room.columns), Axis{room.columns, 1}};
}

bool Task::writes(std::string_view cell_array) const {
  return std::find(cell_arrays.begin(), cell_arrays.end(), cell_array) != cell_arrays.end();
}

Task advance_task() {
  Task task;
  task.command = "run";
  task.advances = true;
  task.cell_arrays = {"temperature", "pressure",  "density",           "mass_fractions",
                      "steps",       "step_size", "heat_release_rate", "status"};
  task.solve = [](const Solver& solver, const TaskCall& call) {
    return solver.advance(call.cells, call.dt, call.diagnostics);
  };
  return task;
}

Task rates_task(const Mechanism& mechanism, bool by_reaction) {
  Task task;
  task.command = "rates";
  task.cell_arrays = {"chemical_time", "heat_release_rate", "status"};
  task.outputs = {{"production_rates", "kmol/m^3/s", true}};
  task.solve = [](const Solver& solver, const TaskCall& call) {
    Rates rates;
    rates.production_rates = call.per_column("production_rates");
    rates.forward_rates = call.per_column("forward_rates");
    rates.reverse_rates = call.per_column("reverse_rates");
    return solver.rates(call.cells, rates);
  };
  if (!by_reaction) return task;
  for (const char* name : {"forward_rates", "reverse_rates"})
    task.outputs.emplace_back(fields::Output{name, "kmol/m^3/s"}).columns = mechanism.reaction_count();
  task.annotate = [mechanism](const fields::hdf5::Group& root) {
    fields::write_texts(root, "equations", mechanism.equations());
  };
  task.settings = "by_reaction 1\n";
  return task;
}

Task equilibrium_task() {
  Task task;
  task.command = "equilibrate";
  task.cell_arrays = {"temperature", "pressure", "density", "mass_fractions", "steps", "status"};
  task.solve = [](const Solver& solver, const TaskCall& call) { return solver.equilibrate(call.cells); };
  return task;
}

}  // namespace chemlanes::detail::runs
