#include "chemlanes/linear/plan/ordering.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <numeric>

#include "chemlanes/linear/plan/bit_set.hpp"

namespace chemlanes::detail::linear {
namespace {

/// The pattern of the part of the matrix that is not yet eliminated.
class Remainder {
 public:
  explicit Remainder(const Pattern& pattern) {
    const int size = count_of(pattern);
    nodes_.assign(size, Node{BitSet(size), BitSet(size)});
    for (int row = 0; row < size; ++row) {
      enter(row, row);
      for (const int column : pattern[row]) enter(row, column);
    }
    for (int k = 0; k < size; ++k) refresh(k);
  }

  [[nodiscard]] std::int64_t multiply_adds(int k) const { return nodes_[k].multiply_adds; }

  /// Counting fill is dear, so only unknowns with few multiply-adds compete.
  [[nodiscard]] int best_of(const std::vector<int>& candidates) {
    std::int64_t fewest = std::numeric_limits<std::int64_t>::max();
    for (const int k : candidates) fewest = std::min(fewest, multiply_adds(k));
    int best = -1;
    for (const int k : candidates) {
      if (multiply_adds(k) > 3 * fewest + 16) continue;
      if (best < 0 || std::pair(fill(k), multiply_adds(k)) < std::pair(fill(best), multiply_adds(best)))
        best = k;
    }
    return best;
  }

  /// In place of the best pivot, one that needs no new level and has at most so many multiply-adds, if there
  /// is one.
  [[nodiscard]] int shallow_choice(const std::vector<int>& candidates, int best, double most) {
    for (; nodes_[best].level > level_; ++level_) {
      std::vector<int> ready;
      std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(ready), [&](int k) {
        return nodes_[k].level <= level_ && static_cast<double>(multiply_adds(k)) <= most;
      });
      if (!ready.empty()) return best_of(ready);
    }
    return best;
  }

  void eliminate(int k, Ordering& ordering) {
    Node& pivot = nodes_[k];
    pivot.row.reset(k);
    pivot.column.reset(k);
    ordering.levels.push_back(pivot.level);
    const std::vector<int>& rows = ordering.below.emplace_back(pivot.column.members());
    const std::vector<int>& columns = ordering.right.emplace_back(pivot.row.members());
    for (const int i : rows) {
      nodes_[i].row.join(pivot.row);
      nodes_[i].row.reset(k);
    }
    for (const int j : columns) {
      nodes_[j].column.join(pivot.column);
      nodes_[j].column.reset(k);
    }
    for (const auto* neighbours : {&rows, &columns}) {
      for (const int i : *neighbours) {
        refresh(i);
        nodes_[i].level = std::max(nodes_[i].level, pivot.level + 1);
      }
    }
  }

 private:
  struct Node {
    BitSet row, column;
    std::int64_t multiply_adds = 0;
    int level = 0;           ///< One more than that of any neighbour that has been eliminated.
    std::int64_t fill = -1;  ///< The fill is counted on demand, and again when a neighbour is eliminated.
  };

  void enter(int row, int column) {
    nodes_[row].row.set(column);
    nodes_[column].column.set(row);
  }

  void refresh(int k) {
    nodes_[k].multiply_adds = std::int64_t{nodes_[k].row.count() - 1} * (nodes_[k].column.count() - 1);
    nodes_[k].fill = -1;
  }

  std::int64_t fill(int k) {
    Node& node = nodes_[k];
    if (node.fill < 0) {
      node.fill = 0;
      for (const int i : node.column.members()) node.fill += node.row.count_missing_from(nodes_[i].row);
    }
    return node.fill;
  }

  std::vector<Node> nodes_;
  int level_ = 0;  ///< The level that shallow_choice() is filling.
};

}  // namespace

Ordering order_by_minimum_fill(const Pattern& pattern, int border, const HeadRule& rule) {
  const int size = count_of(pattern);
  Remainder remainder(pattern);
  std::vector<int> candidates(size - border);
  std::iota(candidates.begin(), candidates.end(), 0);
  Ordering ordering;
  while (!candidates.empty()) {
    int best = remainder.best_of(candidates);
    const double others = size - ordering.head - 1, densest = rule.density * others * others;
    const auto work = static_cast<double>(remainder.multiply_adds(best));
    if (work > densest && (size - ordering.head) % rule.multiple == 0) break;
    if (rule.slack > 0)
      best = remainder.shallow_choice(candidates, best, std::min(rule.slack * (work + 16), densest));
    remainder.eliminate(best, ordering);
    ordering.unknowns.push_back(best);
    ++ordering.head;
    candidates.erase(std::find(candidates.begin(), candidates.end(), best));
  }
  ordering.unknowns.insert(ordering.unknowns.end(), candidates.begin(), candidates.end());
  for (int k = size - border; k < size; ++k) ordering.unknowns.push_back(k);

  std::vector<int> rank(size);
  for (int k = 0; k < size; ++k) rank[ordering.unknowns[k]] = k;
  for (auto* lists : {&ordering.below, &ordering.right}) {
    for (std::vector<int>& list : *lists) {
      for (int& unknown : list) unknown = rank[unknown];
      std::sort(list.begin(), list.end());
    }
  }
  return ordering;
}

Ordering order_densely(int size) {
  Ordering ordering;
  ordering.unknowns.resize(size);
  std::iota(ordering.unknowns.begin(), ordering.unknowns.end(), 0);
  return ordering;
}

}  // namespace chemlanes::detail::linear
