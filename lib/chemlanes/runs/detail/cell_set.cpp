#include "chemlanes/runs/detail/cell_set.hpp"

#include <algorithm>

namespace chemlanes::detail {

void CellSet::add(CellRange range) {
  auto next =
      std::find_if(ranges_.begin(), ranges_.end(), [&](CellRange old) { return old.first > range.first; });
  if (next != ranges_.end() && next->first == range.first + range.count) {
    range.count += next->count;
    next = ranges_.erase(next);
  }
  if (next != ranges_.begin() && next[-1].first + next[-1].count == range.first) {
    next[-1].count += range.count;
  } else {
    ranges_.insert(next, range);
  }
}

std::int64_t CellSet::count() const {
  std::int64_t total = 0;
  for (const CellRange range : ranges_) total += range.count;
  return total;
}

CellRange CellSet::first_gap(std::int64_t field_cells) const {
  std::int64_t first = 0;
  for (const CellRange range : ranges_) {
    if (range.first > first) return {first, range.first - first};
    first = range.first + range.count;
  }
  return {first, field_cells - first};
}

}  // namespace chemlanes::detail
