#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "chemlanes/linear/plan/ordering.hpp"
#include "chemlanes/linear/plan/sparse_product_builder.hpp"
#include "chemlanes/linear/plan/supernodes.hpp"
#include "chemlanes/linear/sparse_lu.hpp"

namespace chemlanes::detail::linear {

/// Turns an ordering into a schedule, and says where each entry of the matrix lies.
class LuPlan {
 public:
  LuPlan(const Ordering& ordering, TableContext& context);

  [[nodiscard]] const LuSchedule& schedule() const { return schedule_; }
  /// The number of nonzero entries in L and U.
  [[nodiscard]] int entries() const;
  /// The size of the matrix's array, in which some places hold no entry.
  [[nodiscard]] int places() const { return schedule_.tail_start + schedule_.tail * schedule_.tail; }
  [[nodiscard]] std::int64_t multiply_adds() const;
  [[nodiscard]] bool is_used(int place) const { return place >= schedule_.tail_start || used_[place]; }
  /// The place of an entry of the pattern, by the caller's numbers for the unknowns.
  [[nodiscard]] int place(int row, int column) const { return place_by_rank(rank_[row], rank_[column]); }

 private:
  [[nodiscard]] int place_by_rank(int row, int column) const;
  void plan_forward(const Ordering& ordering, const Pattern& left, TableContext& context);
  [[nodiscard]] std::vector<Row<int>> take_tail_terms(std::vector<std::vector<Row<int>>>& levels) const;
  void plan_backward(const Ordering& ordering, TableContext& context);
  void plan_supernodes(const std::vector<Supernode>& supernodes, TableStore& store);
  void plan_updates(const Ordering& ordering, const Pattern& left, const std::vector<Supernode>& supernodes,
                    TableContext& context);

  LuSchedule schedule_;
  bool column_major_;
  std::int64_t head_products_ = 0;
  std::vector<int> unknowns_, rank_;
  std::vector<bool> used_;                            ///< Whether each place before the tail holds an entry.
  std::vector<std::unordered_map<int, int>> places_;  ///< [row][column] of the head's L and U.
};

}  // namespace chemlanes::detail::linear
