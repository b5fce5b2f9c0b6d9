#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "chemlanes/lanes/pack.hpp"

#include "support/host_lanes.hpp"
#include "support/linear_system.hpp"

namespace chemlanes::testing {
namespace {

using detail::linear::Ordering;
using detail::linear::Pattern;

struct Solved {
  std::vector<double> x;
  bool positive;
};

/// One system in each slot of a Real.
template <class Real>
std::vector<Solved> solve(const Ordering& ordering, const std::vector<LinearSystem>& systems) {
  using detail::slot_of;
  detail::TableContext context;
  const detail::linear::LuPlan plan(ordering, context);
  const int size = detail::count_of(ordering.unknowns);
  const detail::Offset x = context.workspace.take(size);
  HostLanes<Real> memory(context.workspace);
  const Real positive = detail::select(solve_systems(memory.lanes(), plan, x, systems, 0), 1.0, 0.0);
  std::vector<Solved> results;
  for (int slot = 0; slot < detail::slot_count<Real>; ++slot) {
    results.push_back({{}, slot_of(positive, slot) == 1});
    for (int i = 0; i < size; ++i) results.back().x.push_back(slot_of(memory.lanes()[x][i], slot));
  }
  return results;
}

Solved solve_dense(const Matrix& matrix) {
  return solve<double>(detail::linear::order_densely(detail::count_of(matrix)), {LinearSystem(matrix)})[0];
}

void expect_solution(const Solved& solved, const LinearSystem& system, double tolerance) {
  for (std::size_t i = 0; i < solved.x.size(); ++i)
    EXPECT_NEAR(solved.x[i], system.solution[i], tolerance) << i;
}

/// For matrices that may be ill-conditioned, where only the residual shows whether the LU is stable.
void expect_small_residual(const Solved& solved, const LinearSystem& system) {
  for (std::size_t i = 0; i < solved.x.size(); ++i) {
    const double product =
        std::inner_product(solved.x.begin(), solved.x.end(), system.matrix[i].begin(), 0.0);
    EXPECT_NEAR(product, system.right[i], 1e-11) << i;
  }
}

TEST(DenseLu, PivotsPastZeroAndTinyDiagonals) {
  for (const Matrix& matrix :
       {Matrix{{0, 1}, {1, 0}}, Matrix{{1e-20, 1}, {1, 1}}, Matrix{{1, 1, 1}, {1, 1, 2}, {1, 2, 2}}}) {
    expect_solution(solve_dense(matrix), LinearSystem(matrix), 1e-14);
  }
}

TEST(DenseLu, GivesTheSignOfTheDeterminant) {
  EXPECT_TRUE(solve_dense({{2}}).positive);
  EXPECT_FALSE(solve_dense({{-2}}).positive);
  EXPECT_TRUE(solve_dense({{-2, 0}, {0, -3}}).positive);
  EXPECT_FALSE(solve_dense({{0, 1}, {1, 0}}).positive);
  EXPECT_TRUE(solve_dense({{0, -1}, {1, 0}}).positive);
  EXPECT_TRUE(solve_dense({{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}).positive);
}

TEST(DenseLu, ASingularOrNaNMatrixIsNeverPositive) {
  EXPECT_FALSE(solve_dense({{0}}).positive);
  EXPECT_FALSE(solve_dense({{1, 2}, {2, 4}}).positive);
  EXPECT_FALSE(solve_dense({{0, 1, 2}, {0, 3, 4}, {0, 5, 7}}).positive);
  EXPECT_FALSE(solve_dense({{1, detail::not_a_number}, {1, 1}}).positive);
}

TEST(DenseLu, SolvesEverySizeAroundThePanelWidth) {
  std::mt19937 random(1);
  for (int size = 2; size <= 18; ++size) {
    const Ordering ordering = detail::linear::order_densely(size);
    const LinearSystem system(random_matrix(Pattern(size, ordering.unknowns), ordering.unknowns, 0, random));
    expect_solution(solve_dense(system.matrix), system, 1e-9);
  }
}

TEST(SparseLu, APacksSlotsPivotApartAndGiveTheScalarsBits) {
  using Real = detail::Pack<16 / detail::native_width>;  // The same matrices on every CPU.
  std::mt19937 random(2);
  for (const int size : {5, 20, 90}) {
    const Pattern pattern = random_pattern(size, random);
    const Ordering ordering = detail::linear::order_by_minimum_fill(pattern, 2, {0.3});
    std::vector<LinearSystem> systems;
    systems.reserve(detail::slot_count<Real>);
    for (int slot = 0; slot < detail::slot_count<Real>; ++slot) {
      systems.emplace_back(
          random_matrix(pattern, ordering.unknowns, std::max(ordering.head, size - slot), random));
    }
    const std::vector<Solved> packed = solve<Real>(ordering, systems);
    for (int slot = 0; slot < detail::slot_count<Real>; ++slot) {
      expect_small_residual(packed[slot], systems[slot]);
      const Solved alone = solve<double>(ordering, {systems[slot]})[0];
      EXPECT_EQ(packed[slot].x, alone.x);
      EXPECT_EQ(packed[slot].positive, alone.positive);
      EXPECT_EQ(alone.positive, solve_dense(systems[slot].matrix).positive);
    }
  }
}

TEST(SparseLu, SupernodesOfUnequalPivotsGiveTheSolution) {
  std::mt19937 random(3);
  for (const int pool : {9, 14, 21}) {
    const Pattern pattern = pooled_pattern(50, pool, random);
    const Ordering ordering = detail::linear::order_by_minimum_fill(pattern, pool, {1});
    EXPECT_FALSE(detail::linear::find_supernodes(ordering, {}).empty());
    const LinearSystem system(random_matrix(pattern, ordering.unknowns, 50, random));
    expect_solution(solve<double>(ordering, {system})[0], system, 1e-13);
  }
}

TEST(SparseLu, AVanishingPivotInTheHeadIsReported) {
  const Ordering ordering = detail::linear::order_by_minimum_fill({{0, 1}, {0, 1}}, 1, {1});
  ASSERT_EQ(ordering.head, 1);
  EXPECT_TRUE(solve<double>(ordering, {LinearSystem({{1, -1}, {1, 1}})})[0].positive);
  EXPECT_FALSE(solve<double>(ordering, {LinearSystem({{1e-15, -1}, {1, 1}})})[0].positive);
}

TEST(Ordering, SlackFoldsAChainIntoFewLevels) {
  constexpr int size = 128;
  Pattern chain(size);
  for (int i = 1; i < size; ++i) {
    chain[i].push_back(i - 1);
    chain[i - 1].push_back(i);
  }
  const auto levels = [&](double slack) {
    detail::TableContext context;
    const detail::linear::LuPlan plan(detail::linear::order_by_minimum_fill(chain, 1, {1, 1, slack}),
                                      context);
    return plan.schedule().updates.levels.size;
  };
  EXPECT_GE(levels(0), size / 2);
  EXPECT_LE(levels(4), 9);  // Cyclic reduction halves the chain in each.
}

TEST(Ordering, AnArrowMatrixGetsNoFill) {
  constexpr int size = 40;
  Pattern pattern(size, {0});
  pattern[0].resize(size);
  std::iota(pattern[0].begin(), pattern[0].end(), 0);
  detail::TableContext context;
  const detail::linear::LuPlan plan(detail::linear::order_by_minimum_fill(pattern, 0, {0.5}), context);
  EXPECT_EQ(plan.entries(), 3 * size - 2);
}

}  // namespace
}  // namespace chemlanes::testing
