#include "chemlanes/batch/engines/engine.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "chemlanes/batch/arguments/check_options.hpp"
#include "chemlanes/reactor/plan/reactor_plan.hpp"

namespace chemlanes::detail::batch {
namespace {

/// The columns of the species with an odd number of electrons. The rarer elements count as even, which can
/// only cost time.
std::vector<int> radical_columns(const mechanism::Model& model, const std::vector<int>& columns) {
  const std::set<std::string> odd{"E", "H", "D", "B", "N", "F", "P", "Cl", "Br", "I"};
  std::vector<int> radicals;
  for (int k = 0; k < count_of(columns); ++k) {
    double electrons = 0;
    for (const mechanism::Amount& atoms : model.species[k].composition)
      electrons += odd.count(model.elements[atoms.index].symbol) > 0 ? atoms.value : 0;
    if (columns[k] >= 0 && std::fmod(electrons, 2) != 0) radicals.push_back(columns[k]);
  }
  return radicals;
}

/// In kmol s/m^3: about half of a flame's cells take a diagonal step of this length, whose error goes as its
/// square. At loose tolerances the rules for growing amounts bind instead.
double nonstiff_collisions(double rtol) { return 4e-11 * std::sqrt(std::min(rtol / 1e-6, 10.0)); }

}  // namespace

PlacedProblem::PlacedProblem(const Mechanism& mechanism, const Options& options, Target target,
                             TableStore store)
    : context{target, std::move(store), {}} {
  const std::vector<int> columns = species_columns(mechanism, options);
  reactor::ReactorSettings settings;
  settings.constant_pressure = options.reactor == Reactor::constant_pressure;
  settings.holds_enthalpy = options.reactor != Reactor::constant_volume;
  settings.fixed_temperature = options.fixed_temperature;
  settings.sparse = options.linear_solver == LinearSolver::sparse;
  settings.rtol = options.rtol;
  // The tables of compiled lanes serve the cells that floats have failed.
  settings.float_matrix = allows_float_matrix(options) && options.lanes != Lanes::compiled &&
                          options.linear_solver != LinearSolver::kokkos_kernels;
  settings.step_digits = allows_short_constants(options) ? Digits::fewer : Digits::all;
  for (const int column : columns)
    settings.atol.push_back(column < 0 || options.species_atol.empty() ? options.atol
                                                                       : options.species_atol[column]);
  settings.rate_multipliers = options.rate_multipliers;
  problem.reactor = reactor::plan_reactor(mechanism.model(), settings, context).tables;
  problem.methods = context.store.add(std::vector{integrator::rodas3, integrator::rodas5p});
  problem.columns = context.store.add(columns);
  problem.column_count = column_count(mechanism, options);
  problem.has_ignored_columns = std::count_if(columns.begin(), columns.end(),
                                              [](int column) { return column >= 0; }) < problem.column_count;
  problem.max_steps = static_cast<double>(options.max_steps);
  problem.min_temperature = options.min_temperature;
  problem.repair_limit = options.repair_limit;
  problem.radical_columns = context.store.add(radical_columns(mechanism.model(), columns));
  problem.nonstiff_collisions = nonstiff_collisions(options.rtol);
}

TableStore table_store_on(device::DeviceRuntime* runtime) {
  if (!runtime) return TableStore();
  return TableStore([runtime](const void* source, std::size_t bytes) {
    std::shared_ptr<void> table = runtime->allocate("chemlanes::table", bytes);
    runtime->upload({}, table.get(), source, bytes);
    return table;
  });
}

Engine::Engine(Mechanism mechanism, Options options, Target target,
               std::shared_ptr<device::DeviceRuntime> runtime)
    : mechanism_(std::move(mechanism)),
      options_(std::move(options)),
      runtime_(std::move(runtime)),
      placed_(mechanism_, options_, target, table_store_on(runtime_.get())) {}

WorkspaceSize Engine::state_workspace() const {
  const reactor::ReactorTables& tables = problem().reactor;
  const int last = std::max({tables.step.state.value, tables.step.trial.value, tables.step.slope.value,
                             tables.initial_fractions.value});
  return {last + tables.step.unknowns, 0};
}

void Engine::copy_cells(const CellCopy& copy) {
  for (std::int64_t row = 0; row < copy.cells.count; ++row) copy(row);
}

}  // namespace chemlanes::detail::batch
