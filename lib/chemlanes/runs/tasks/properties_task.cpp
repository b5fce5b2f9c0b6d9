#include "chemlanes/runs/tasks/properties_task.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "chemlanes/mechanism/model/checks.hpp"

namespace chemlanes::detail::runs {
namespace {

Report solve_thermo(const Solver& solver, const TaskCall& call) {
  Thermo thermo;
  thermo.cp = call.per_cell("cp");
  thermo.cv = call.per_cell("cv");
  thermo.enthalpy = call.per_cell("enthalpy");
  thermo.entropy = call.per_cell("entropy");
  thermo.sound_speed = call.per_cell("sound_speed");
  thermo.density = call.per_cell("density");
  return solver.thermo(call.cells, thermo);
}

/// A cell that fails in thermo() fails in transport() too, so the second call's statuses hold for both.
Report solve_both(const Solver& solver, const TaskCall& call) {
  static_cast<void>(solve_thermo(solver, call));
  Transport transport;
  transport.viscosity = call.per_cell("viscosity");
  transport.thermal_conductivity = call.per_cell("thermal_conductivity");
  transport.diffusion_coefficients = call.per_column("diffusion_coefficients");
  transport.thermal_diffusion_coefficients = call.per_column("thermal_diffusion_coefficients");
  return solver.transport(call.cells, transport);
}

}  // namespace

Task properties_task(const Mechanism& mechanism, const Options& options, bool needs_transport) {
  const mechanism::Model& model = mechanism.model();
  const auto has_fault = [](const mechanism::Species& species) { return !species.transport_fault.empty(); };
  if (needs_transport || std::any_of(model.species.begin(), model.species.end(), has_fault))
    mechanism::require_transport(model);

  Task task;
  task.command = "properties";
  task.cell_arrays = {"status"};
  task.outputs = {{"cp", "J/kg/K"},      {"cv", "J/kg/K"},       {"enthalpy", "J/kg"},
                  {"entropy", "J/kg/K"}, {"sound_speed", "m/s"}, {"density", "kg/m^3"}};
  if (!mechanism.has_transport()) {
    task.solve = solve_thermo;
    task.warnings = {"only thermodynamic properties are written: " +
                     mechanism::describe_missing_transport(model)};
    task.settings = "transport none\n";
    return task;
  }
  task.solve = solve_both;
  task.outputs.insert(task.outputs.end(), {{"viscosity", "Pa s"},
                                           {"thermal_conductivity", "W/m/K"},
                                           {"diffusion_coefficients", "m^2/s", true},
                                           {"thermal_diffusion_coefficients", "kg/m/s", true}});
  task.settings = fmt::format("transport {}\nlewis_numbers [{}]\n", mechanism::transport_hash(model),
                              fmt::join(options.lewis_numbers, ","));
  return task;
}

}  // namespace chemlanes::detail::runs
