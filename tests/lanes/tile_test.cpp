#include <gtest/gtest.h>

#include <mutex>
#include <utility>
#include <vector>

#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/jobs/equilibrium_job.hpp"
#include "chemlanes/batch/jobs/rates_job.hpp"
#include "chemlanes/batch/jobs/thermo_job.hpp"
#include "chemlanes/batch/jobs/transport_job.hpp"
#include "chemlanes/batch/passes/advance_pass.hpp"
#include "chemlanes/batch/passes/diagonal_pass.hpp"
#include "chemlanes/equilibrium/plan/equilibrium_plan.hpp"
#include "chemlanes/mechanism/mechanism.hpp"
#include "chemlanes/transport/plan/transport_plan.hpp"
#include "support/thread_team.hpp"

// The whole of a GPU's kernels, on real threads.
namespace chemlanes::testing {
namespace {

using detail::batch::Deferred;
using detail::batch::Pass;

struct LockedQueue {
  std::vector<Deferred> waiting, deferred;
  std::mutex mutex;

  Deferred next() {
    const std::lock_guard<std::mutex> lock(mutex);
    if (waiting.empty()) return {-1, 1, 0};
    const Deferred cell = waiting.back();
    waiting.pop_back();
    return cell;
  }
  void pass_on(std::int64_t cell, int attempts) { defer({cell, 1, attempts}); }
  void defer(const Deferred& cell) {
    const std::lock_guard<std::mutex> lock(mutex);
    deferred.push_back(cell);
  }
  template <class... Details>
  static void attempted(const Details&... /*details*/) {}
  static void count(int /*status*/, std::int64_t /*attempts*/) {}
};

template <class T = double, class Value>
detail::batch::Strided<T> refer_to(std::vector<Value>& values, int cells) {
  const auto columns = static_cast<std::int64_t>(values.size()) / cells;
  return {values.data(), nullptr, {columns}, 1, columns};
}

/// The statuses, and all the numbers that the passes leave.
using Results = std::pair<std::vector<int>, std::vector<std::vector<double>>>;

/// If `forced`, the state is partial densities and an energy, with sources and multipliers.
Results solve_on(TileShape shape, const Mechanism& mechanism, const detail::batch::PlacedProblem& placed,
                 bool forced) {
  constexpr int count = 5;
  const int species = mechanism.species_count();
  const auto numbers = [](int columns, double value = 0) {
    return std::vector(std::size_t{count} * columns, value);
  };
  std::vector<double> temperature{1500, 300, -1, 2200, 1100}, pressure{1e5, 1e5, 1e5, 1e6, 1e5};
  // The longer interval is too long for floats, so that the tile has both matrices.
  std::vector<double> dt{1e-9, 1e-16, 1e-9, forced ? 1e-8 : 2e-4, 0},
      composition = numbers(species, 1.0 / species);
  std::vector<double> energy = numbers(1), chemical_time = numbers(1), production = numbers(species);
  std::vector<double> mean_rates = numbers(species), jacobian = numbers((species + 1) * (species + 1));
  std::vector<double> sources = numbers(species, 1e5), multipliers = numbers(mechanism.reaction_count(), 0.5);
  std::vector<double> reverse = numbers(mechanism.reaction_count());
  std::vector<int> statuses(count);
  detail::batch::CellData data;
  data.count = data.extents[0] = count;
  data.temperature = refer_to<const double>(temperature, count);
  data.new_temperature = refer_to(temperature, count);
  data.composition = refer_to<const double>(composition, count);
  data.new_composition = refer_to(composition, count);
  data.given = refer_to<const double>(pressure, count);
  data.dt = refer_to<const double>(dt, count);
  data.chemical_time = refer_to(chemical_time, count);
  data.mean_rates = refer_to(mean_rates, count);
  data.status = refer_to<int>(statuses, count);

  LockedQueue queue;
  const auto run = [&](Pass pass, const auto& job) {
    queue.waiting = std::exchange(queue.deferred, {});
    for (int cell = 0; cell < count && (pass == Pass::job || pass == Pass::diagonal); ++cell)
      queue.waiting.push_back({cell, 1, 0});
    run_team(shape, placed.context.workspace, [&](const ThreadLanes& lanes, int /*slot*/) {
      if (pass == Pass::job) return job.run(lanes, placed.problem, data, queue);
      if (pass == Pass::diagonal)
        return detail::batch::DiagonalPass<ThreadLanes, LockedQueue>(lanes, placed.problem, data, queue)
            .run();
      detail::batch::AdvancePass<ThreadLanes, LockedQueue>(lanes, placed.problem, data, pass, queue).run();
    });
  };
  if (forced) {
    detail::batch::ThermoJob thermo;
    thermo.internal_energy = refer_to(energy, count);  // At a density of 1, also per volume.
    run(Pass::job, thermo);
    energy[2] = detail::not_a_number;
    data.given = {};
    data.reads_pressure = false;
    data.per_volume = data.sources_per_volume = true;
    data.energy = refer_to<const double>(energy, count);
    data.new_energy = refer_to(energy, count);
    data.species_sources = refer_to<const double>(sources, count);
    data.energy_source = refer_to<const double>(pressure, count);
    data.rate_multipliers = refer_to<const double>(multipliers, count);
  }
  detail::batch::RatesJob rates;
  rates.reverse_rates = refer_to(reverse, count);
  rates.production_rates = refer_to(production, count);
  rates.jacobian = refer_to(jacobian, count);
  run(Pass::job, rates);
  run(Pass::diagonal, rates);
  EXPECT_LT(queue.deferred.size(), count);
  run(Pass::quick, rates);
  EXPECT_FALSE(queue.deferred.empty());
  run(Pass::adaptive, rates);
  energy[2] = 0;
  return {statuses,
          {temperature, composition, energy, mean_rates, production, jacobian, chemical_time, reverse}};
}

TEST(Tile, ItsShapeChangesNoBit) {
  for (const auto& [file, forced] :
       {std::pair("mechanisms/gri30.yaml", false), {"tests/kinetics/every-form.yaml", true}}) {
    const Mechanism mechanism = read_mechanism(file);
    Options options;
    options.linear_solver = LinearSolver::sparse;
    options.rtol = 1e-3;
    const detail::batch::PlacedProblem placed(mechanism, options, detail::Target::of<ThreadLanes>(),
                                              detail::TableStore());
    const Results alone = solve_on({1, 1}, mechanism, placed, forced);
    EXPECT_EQ(alone.first, (std::vector{0, 0, status::invalid_state, 0, 0})) << file;
    for (const TileShape shape : {TileShape{4, 2}, TileShape{1, 5}})
      EXPECT_EQ(solve_on(shape, mechanism, placed, forced), alone) << file;
  }
}

TEST(Tile, ItsShapeChangesNoBitOfTransport) {
  constexpr int count = 5;
  const Mechanism mechanism = read_mechanism("mechanisms/gri30.yaml");
  const std::size_t size = std::size_t{count} * mechanism.species_count();
  detail::batch::PlacedProblem placed(mechanism, {}, detail::Target::of<ThreadLanes>(), detail::TableStore());
  detail::batch::TransportJob job;
  job.tables = detail::transport::plan_transport(mechanism.model(), {}, placed.context);
  std::vector<double> temperature{1500, 300, -1, 2200, 1100}, pressure(count, 1e5);
  std::vector<double> fractions(size, 1.0 / mechanism.species_count());
  detail::batch::CellData data;
  data.count = data.extents[0] = count;
  data.temperature = refer_to<const double>(temperature, count);
  data.given = refer_to<const double>(pressure, count);
  data.composition = refer_to<const double>(fractions, count);

  const auto evaluate_on = [&](TileShape shape) {
    std::vector outputs(6, std::vector<double>(size));
    auto next = outputs.begin();
    job.for_each_array([&](auto& array, detail::batch::Use /*use*/) { array = refer_to(*next++, count); });
    LockedQueue queue;
    for (int cell = 0; cell < count; ++cell) queue.waiting.push_back({cell, 1, 0});
    run_team(shape, placed.context.workspace,
             [&](const ThreadLanes& lanes, int /*slot*/) { job.run(lanes, placed.problem, data, queue); });
    return outputs;
  };
  const auto alone = evaluate_on({1, 1});
  for (const std::vector<double>& output : alone) EXPECT_NE(output.front(), 0);
  for (const TileShape shape : {TileShape{4, 2}, TileShape{1, 5}}) EXPECT_EQ(evaluate_on(shape), alone);
}

TEST(Tile, ItsShapeChangesNoBitOfAnEquilibrium) {
  const Mechanism mechanism = read_mechanism("tests/reference/ions.yaml");
  detail::batch::PlacedProblem placed(mechanism, {}, detail::Target::of<ThreadLanes>(), detail::TableStore());
  const detail::batch::EquilibriumJob job{
      detail::equilibrium::plan_equilibrium(mechanism.model(), placed.context)};
  const auto solve = [&](TileShape shape) {
    std::vector<double> temperature{1500, -1, 3000}, pressure{1e5, 1e5, 1e4}, composition(30);
    for (const int cell : {0, 1, 2}) composition[10 * cell] = 0.1, composition[10 * cell + 1] = 0.9;
    std::vector<int> statuses(3);
    detail::batch::CellData data;
    data.count = data.extents[0] = 3;
    data.new_temperature = refer_to(temperature, 3);
    data.new_composition = refer_to(composition, 3);
    data.temperature = data.new_temperature.as<const double>();
    data.composition = data.new_composition.as<const double>();
    data.given = refer_to<const double>(pressure, 3);
    data.status = refer_to<int>(statuses, 3);
    LockedQueue queue;
    queue.waiting = {{0, 1, 0}, {1, 1, 0}, {2, 1, 0}};
    run_team(shape, placed.context.workspace,
             [&](const ThreadLanes& lanes, int /*slot*/) { job.run(lanes, placed.problem, data, queue); });
    return Results{statuses, {temperature, composition}};
  };
  const Results alone = solve({1, 1});
  EXPECT_EQ(alone.first, (std::vector{0, status::invalid_state, 0}));
  EXPECT_EQ(solve({2, 3}), alone);
}

}  // namespace
}  // namespace chemlanes::testing
