#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/fields/detail/shape.hpp"

namespace chemlanes::detail {

/// Some of a field's cells, as few ranges.
class CellSet {
 public:
  /// None of its cells may be in the set yet.
  void add(CellRange range);
  [[nodiscard]] std::int64_t count() const;
  /// The first cells that the set lacks, in a field of so many cells.
  [[nodiscard]] CellRange first_gap(std::int64_t field_cells) const;

  template <class Self, class Visit>
  static void members(Self& self, Visit& visit) {
    visit(self.ranges_);
  }

 private:
  std::vector<CellRange> ranges_;  ///< In order, and with gaps between them.
};

}  // namespace chemlanes::detail
