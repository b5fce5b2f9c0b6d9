#include "chemlanes/batch/engines/team/team_shape.hpp"

#include <gtest/gtest.h>

namespace chemlanes::detail {

using namespace batch;

namespace {

constexpr int multiprocessors = 132;
constexpr int workspaces[] = {1, 399, 400, 2500, 9000, 30000, 200000, 3000000, 40000000};

void expect_launchable(TeamShape shape) {
  EXPECT_EQ(1 << shape.log2_cells(), shape.cells);
  EXPECT_GE(shape.teams, 1);
  EXPECT_EQ(shape.cells * shape.lanes % 32, 0);
  EXPECT_LE(shape.cells * shape.lanes, resident_threads);
  EXPECT_LE(shape.cells * shape.lanes * shape.teams, multiprocessors * resident_threads);
}

TEST(TeamShape, AllTeamsAreResidentInWholeWarpsAndBoundedMemory) {
  for (const int doubles : workspaces) {
    for (const bool has_tiles : {true, false}) {
      SCOPED_TRACE(doubles);
      const TeamShape shape = choose_gpu_shape({doubles, 0}, multiprocessors, has_tiles);
      expect_launchable(shape);
      EXPECT_TRUE(has_tiles || shape.cells == 1);
      EXPECT_LE(std::int64_t{8} * doubles * shape.cells * shape.teams, std::int64_t{4} << 30);
    }
  }
}

TEST(TeamShape, ASmallBatchGetsMoreLanesAndLessMemory) {
  for (const int doubles : workspaces) {
    const WorkspaceSize size{doubles, 0};
    const TeamShape full = choose_gpu_shape(size, multiprocessors, true);
    for (const std::int64_t cells : {0, 1, 5, 33, 4096, 100000, 1 << 22}) {
      SCOPED_TRACE(::testing::Message() << doubles << " doubles, " << cells << " cells");
      const TeamShape shape = fit_to_batch(full, cells);
      expect_launchable(shape);
      EXPECT_EQ(shape.cells * shape.lanes, full.cells * full.lanes);
      EXPECT_LT((shape.teams - 1) * shape.cells, std::max<std::int64_t>(cells, 1)) << "a team has no cell";
      EXPECT_TRUE(shape.teams == full.teams || shape.teams * shape.cells >= cells);
      const auto all = static_cast<std::int64_t>(workspace_doubles(shape, size, gpu_stride));
      const std::int64_t slots = (all - gpu_stride) / doubles;  // The rest is for alignment.
      EXPECT_GE(slots, shape.teams * shape.cells);
      EXPECT_LT(slots, cells + shape.cells + gpu_stride);
    }
  }
}

TEST(TeamShape, CellsGetMoreLanesOnlyIfAFewLongOnesWouldHoldUpThePass) {
  const TeamShape full = choose_gpu_shape({30000, 0}, multiprocessors, true);
  const auto fitted = [&](std::int64_t short_cells, std::int64_t long_cells) {
    DeviceCounters counts{};
    counts.by_cost[0] = short_cells;
    counts.by_cost[12] = long_cells;
    const TeamShape shape = fit_to_costs(full, counts);
    expect_launchable(shape);
    EXPECT_EQ(shape.teams, full.teams);
    EXPECT_EQ(shape.cells * shape.lanes, full.cells * full.lanes);
    return shape.cells;
  };
  const std::int64_t resident = full.resident_cells();
  EXPECT_EQ(fitted(resident, 0), full.cells);
  EXPECT_EQ(fitted(0, resident), full.cells);
  EXPECT_EQ(fitted(100 * resident, 1), full.cells);
  EXPECT_LT(fitted(resident, 1), full.cells);
  EXPECT_LT(fitted(resident / 2, 0), full.cells);
}

}  // namespace
}  // namespace chemlanes::detail
