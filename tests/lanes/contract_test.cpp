#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

#include "chemlanes/linear/plan/sparse_product_builder.hpp"
#include "support/host_lanes.hpp"
#include "support/linear_system.hpp"
#include "support/thread_team.hpp"

namespace chemlanes::testing {
namespace {

using detail::not_a_number;
using detail::Offset;

const std::vector<TileShape> shapes{{1, 1}, {1, 3}, {4, 1}, {2, 5}, {1, 33}};
const std::vector<int> sizes{0, 1, 2, 31, 32, 33, 100};

/// Calls body(lanes, slot) on serial lanes, and on every thread of teams of several shapes.
template <class Body>
void on_all_lanes(detail::WorkspaceSize size, const Body& body) {
  body(HostLanes<double>(size).lanes(), 0);
  for (const TileShape shape : shapes) run_team(shape, size, body);
}

TEST(Lanes, ForEachVisitsEachIndexOnceAndSingleRunsOnce) {
  for (const int n : sizes) {
    on_all_lanes({n + 2}, [n](const auto& lanes, int /*slot*/) {
      const auto visits = lanes[Offset()];
      lanes.for_each(n, [&](int i) { visits[i] += 1; });
      lanes.single([&] { visits[n] += 1; });
      lanes.sync();
      for (int i = 0; i <= n; ++i) EXPECT_EQ(visits[i], 1);
      EXPECT_EQ(visits[n + 1], 0);
    });
  }
}

TEST(Lanes, EveryLaneGetsItsCellsSum) {
  for (const int n : sizes) {
    on_all_lanes({}, [n](const auto& lanes, int slot) {
      EXPECT_EQ(lanes.sum(n, [&](int i) { return 1.0 * i + slot; }), n * (n - 1) / 2 + n * slot);
      EXPECT_EQ(std::isnan(lanes.sum(n, [&](int i) { return i == n - 1 ? not_a_number : 1.0; })), n > 0);
    });
  }
}

TEST(Lanes, ATeamsSumDoesNotDependOnItsWidth) {
  const auto term = [](int i) { return std::sin(i) * std::pow(10.0, i % 13); };
  double alone = 0;
  run_team({1, 1}, {}, [&](const ThreadLanes& lanes, int /*slot*/) { alone = lanes.sum(150, term); });
  for (const TileShape shape : shapes) {
    run_team(shape, {},
             [&](const ThreadLanes& lanes, int /*slot*/) { EXPECT_EQ(lanes.sum(150, term), alone); });
  }
}

TEST(Lanes, ArgmaxTakesTheLowestIndexOfATieAndPassesOverNaN) {
  on_all_lanes({}, [](const auto& lanes, int slot) {
    const auto tied = lanes.argmax_abs(2, 100, [&](int i) {
      return i == 0 ? 9 : i == 30 + slot || i == 34 || i == 99 ? -5.0 : 1;
    });
    EXPECT_EQ(tied.index, 30 + slot);
    EXPECT_EQ(tied.magnitude, 5);
    EXPECT_EQ(lanes.argmax_abs(0, 70, [](int i) { return i == 41 ? 0.0 : not_a_number; }).index, 41);
    EXPECT_EQ(lanes.argmax_abs(3, 70, [](int /*i*/) { return not_a_number; }).index, 3);
    EXPECT_EQ(lanes.argmax_abs(3, 3, [](int /*i*/) { return 1.0; }).magnitude, -1);
  });
}

TEST(Lanes, AnyAndBroadcastReachEveryLane) {
  on_all_lanes({}, [](const auto& lanes, int slot) {
    bool flag = false;
    double value = 0;
    EXPECT_FALSE(lanes.any(flag));
    lanes.for_each(40, [&](int i) { flag = flag || (i == 37 && slot == 0); });
    EXPECT_TRUE(lanes.any(flag));
    lanes.single([&] { value = 7 + slot; });
    EXPECT_EQ(lanes.broadcast(value), 7 + slot);
  });
}

TEST(SparseProduct, EqualsAPlainLoopOnRaggedRows) {
  constexpr int columns = 50;
  std::mt19937 random(3);
  std::vector<std::vector<detail::linear::MatrixEntry>> rows;
  for (const int length : {0, 1, 500, 2, 3, 0, 77, 25, 12, 13}) {
    rows.emplace_back();
    for (int t = 0; t < length; ++t)
      rows.back().push_back({static_cast<double>(random() % 9) - 4, static_cast<int>(random() % columns)});
  }
  detail::TableContext context{detail::Target::of<ThreadLanes>(), detail::TableStore(), {}};
  const Offset values = context.workspace.take(columns),
               totals = context.workspace.take(detail::count_of(rows));
  const detail::linear::SparseMatrix matrix = detail::linear::make_sparse_matrix(rows, context);
  ASSERT_GT(matrix.levels[0].last, matrix.levels[0].joins) << "the long rows should be cut";
  for (const TileShape shape : shapes) {
    run_team(shape, context.workspace, [&](const ThreadLanes& lanes, int slot) {
      lanes.for_each(columns, [&](int j) { lanes[values][j] = j + slot; });
      lanes.sync();
      multiply(lanes, matrix, lanes[values], [&](int row, double total) { lanes[totals][row] += total + 1; });
      for (int row = 0; row < detail::count_of(rows); ++row) {
        double expected = 1;
        for (const detail::linear::MatrixEntry& term : rows[row])
          expected += term.weight * (term.index + slot);
        EXPECT_EQ(lanes[totals][row], expected);
      }
    });
  }
}

/// Returns the schedule, for its sizes.
detail::linear::LuSchedule expect_solutions_on_real_threads(const detail::linear::Pattern& pattern,
                                                            int multiple) {
  std::mt19937 random(4);
  const int size = detail::count_of(pattern);
  const detail::linear::Ordering ordering =
      detail::linear::order_by_minimum_fill(pattern, 2, {0.2, multiple});
  EXPECT_EQ((size - ordering.head) % multiple, 0);
  detail::TableContext context{detail::Target::of<ThreadLanes>(), detail::TableStore(), {}};
  const detail::linear::LuPlan plan(ordering, context);
  const Offset x = context.workspace.take(size);
  std::vector<LinearSystem> systems;
  for (const int dominant : {ordering.head, size, size - 3, size - 7})
    systems.emplace_back(random_matrix(pattern, ordering.unknowns, dominant, random));
  for (const TileShape shape : shapes) {
    run_team(shape, context.workspace, [&](const ThreadLanes& lanes, int slot) {
      solve_systems(lanes, plan, x, systems, slot);
      for (int i = 0; i < size; ++i) EXPECT_NEAR(lanes[x][i], systems[slot].solution[i], 1e-8);
    });
  }
  return plan.schedule();
}

TEST(SparseLu, SolvesOnRealThreadsWithPivotsPerCell) {
  std::mt19937 random(4);
  const detail::linear::Pattern pattern = random_pattern(45, random);
  for (const int multiple : {1, detail::linear::dense_panel})
    expect_solutions_on_real_threads(pattern, multiple);
}

TEST(SparseLu, EliminatesSupernodesOnRealThreads) {
  std::mt19937 random(4);
  EXPECT_GT(expect_solutions_on_real_threads(pooled_pattern(70, 19, random), 1).supernodes.size, 0);
}

TEST(SparseLu, SolvesADeepHeadOnRealThreads) {
  constexpr int size = 30;
  detail::linear::Pattern chain(size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) {
      if (std::abs(i - j) <= 1 || std::max(i, j) >= size - 2) chain[i].push_back(j);
    }
  }
  EXPECT_GT(expect_solutions_on_real_threads(chain, 1).first_backward_pivots, 0);
}

}  // namespace
}  // namespace chemlanes::testing
