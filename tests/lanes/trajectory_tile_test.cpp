#include <gtest/gtest.h>

#include <atomic>
#include <vector>

#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/jobs/trajectory_job.hpp"
#include "support/thread_team.hpp"

// The trajectory kernel of a GPU, on real threads.
namespace chemlanes::testing {
namespace {

using namespace detail;
using namespace detail::batch;

constexpr int count = 3;

struct CountingQueue {
  std::atomic<int> taken{0};

  Deferred next() {
    const int cell = taken++;
    return {cell < testing::count ? cell : -1, 1, 0};
  }
  static void count(int /*status*/, std::int64_t /*attempts*/) {}
};

template <class T>
Table<T> table_of(const std::vector<T>& values) {
  return {values.data(), count_of(values)};
}

/// All that the kernel writes: for a peak in a moving volume, or for a crossing in stirred cells.
std::vector<double> follow_on(TileShape shape, bool moves) {
  const Mechanism mechanism = read_mechanism("tests/hard-cells/hydrogen.yaml");
  Options options;
  options.reactor = moves ? Reactor::constant_volume : Reactor::constant_pressure;
  options.linear_solver = LinearSolver::sparse;
  options.rtol = 1e-2;
  options.atol = 1e-4;
  const PlacedProblem placed(mechanism, options, Target::of<ThreadLanes>(), TableStore());
  const integrator::StepLayout& gas = placed.problem.reactor.step;

  const std::vector<double> temperature{1500, -1, 1700}, fractions{0.03, 0.22, 0.75, 0, 0, 0, 0, 0};
  const std::vector<double> times{0, 1e-8}, starts{0, 1e-7}, volume{1, -1e6, 0, 0, 0.9, 0, 0, 0};
  const std::vector<double> levels{1600, 0, 1e4};
  const std::vector<double> inflow{30, 220, 750, 0, 0, 0, 0, 0};
  const double pressure = 1e5;
  CellData data;
  data.count = data.extents[0] = count;
  data.common_dt = 5e-5;
  data.temperature = {temperature.data(), nullptr, {1}};
  data.given = {&pressure};
  data.composition = {fractions.data(), nullptr, {}, 1, gas.amounts};
  if (!moves) data.species_sources = {inflow.data(), nullptr, {}, 1, gas.amounts};

  std::vector<integrator::AmountTolerance> with_work;
  if (moves) with_work.push_back(reactor::work_tolerance);
  for (int k = 0; moves && k < gas.amounts; ++k) with_work.push_back(gas.tolerances[k]);
  TrajectoryData trajectory;
  WorkspaceSize workspace = placed.context.workspace;
  trajectory.take_workspace(gas, table_of(with_work), workspace);
  trajectory.times = table_of(times);
  trajectory.capacity = 3;
  trajectory.event.kind = moves ? Event::Kind::steepest_rise : Event::Kind::crossing;
  trajectory.levels = levels.data();
  if (moves) trajectory.piece_starts = table_of(starts);
  trajectory.volume = volume.data();
  std::vector<double> written(std::size_t{count} * trajectory.capacity *
                              (first_species_column + gas.amounts));
  std::vector<TrajectoryEnd> ends(count);
  trajectory.records = written.data();
  trajectory.ends = ends.data();

  CountingQueue queue;
  run_team(shape, workspace, [&](const ThreadLanes& lanes, int /*slot*/) {
    TrajectoryJob{trajectory}.run(lanes, placed.problem, data, queue);
  });
  EXPECT_TRUE(ends[0].found);
  EXPECT_GT(ends[0].event.time, 0);
  EXPECT_EQ(ends[1].status, status::invalid_state);
  EXPECT_EQ(ends[2].status, status::advanced);
  for (const TrajectoryEnd& end : ends)
    written.insert(written.end(), {end.event.time, end.travel, static_cast<double>(end.steps)});
  return written;
}

TEST(Tile, ItsShapeChangesNoBitOfATrajectory) {
  for (const bool moves : {true, false}) EXPECT_EQ(follow_on({2, 2}, moves), follow_on({1, 1}, moves));
}

}  // namespace
}  // namespace chemlanes::testing
