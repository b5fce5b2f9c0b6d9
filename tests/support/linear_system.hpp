#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>
#include <vector>

#include "chemlanes/linear/plan/lu_plan.hpp"

namespace chemlanes::testing {

using Matrix = std::vector<std::vector<double>>;

/// A x = right, with the solution that `right` was made from.
struct LinearSystem {
  Matrix matrix;
  std::vector<double> solution, right;

  explicit LinearSystem(Matrix entries) : matrix(std::move(entries)), right(matrix.size()) {
    for (std::size_t j = 0; j < matrix.size(); ++j) solution.push_back(std::cos(static_cast<double>(j)));
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      for (std::size_t j = 0; j < matrix.size(); ++j) right[i] += matrix[i][j] * solution[j];
    }
  }
};

/// A few entries a row, and a dense border of two, like a mechanism's.
inline detail::linear::Pattern random_pattern(int size, std::mt19937& random) {
  detail::linear::Pattern pattern(size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) {
      if (i == j || i >= size - 2 || j >= size - 2 || random() % size < 2) pattern[i].push_back(j);
    }
  }
  return pattern;
}

/// Each unknown is coupled with most of the last `pool` ones, as a fuel's fragments are with the radicals.
inline detail::linear::Pattern pooled_pattern(int size, int pool, std::mt19937& random) {
  detail::linear::Pattern pattern(size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) {
      if (i == j || (std::max(i, j) >= size - pool && random() % 5 > 0)) pattern[i].push_back(j);
    }
  }
  return pattern;
}

/// The first `dominant` unknowns get a dominant diagonal. The others get a tiny one, and so need pivoting.
inline Matrix random_matrix(const detail::linear::Pattern& pattern, const std::vector<int>& order,
                            int dominant, std::mt19937& random) {
  std::uniform_real_distribution<double> entry(-1, 1);
  const int size = detail::count_of(pattern);
  Matrix matrix(size, std::vector<double>(size));
  for (int i = 0; i < size; ++i) {
    for (const int j : pattern[i]) matrix[i][j] = entry(random);
  }
  for (int k = 0; k < size; ++k) matrix[order[k]][order[k]] = k < dominant ? size : 1e-12 * entry(random);
  return matrix;
}

/// Factors and solves systems[first + slot] in each of this thread's slots, and leaves the solutions in `x`.
template <class Lanes>
typename Lanes::Mask solve_systems(const Lanes& lanes, const detail::linear::LuPlan& plan, detail::Offset x,
                                   const std::vector<LinearSystem>& systems, int first) {
  using detail::slot_of;
  const int size = detail::count_of(systems[0].matrix);
  lanes.for_each(plan.places(), [&](int entry) { lanes[plan.schedule().matrix][entry] = 0.0; });
  lanes.sync();
  for (int slot = 0; slot < detail::slot_count<typename Lanes::Real>; ++slot) {
    const LinearSystem& system = systems[first + slot];
    lanes.for_each(size, [&](int i) {
      slot_of(lanes[x][i], slot) = system.right[i];
      for (int j = 0; j < size; ++j) {
        if (system.matrix[i][j] != 0)
          slot_of(lanes[plan.schedule().matrix][plan.place(i, j)], slot) = system.matrix[i][j];
      }
    });
  }
  lanes.sync();
  detail::linear::SparseLu<Lanes> lu(lanes, plan.schedule());
  lu.factor();
  lu.solve(lanes[x]);
  return lu.is_positive_and_stable(1e12);
}

}  // namespace chemlanes::testing
