#include "chemlanes/fields/detail/tiles.hpp"

#include <algorithm>

namespace chemlanes::detail {

Shape tile_counts(const Shape& shape, const Shape& tile) {
  Shape counts(shape.size());
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    counts[axis] = (shape[axis] + tile[axis] - 1) / tile[axis];
  }
  return counts;
}

Shape grow_tile(const Shape& shape, const Shape& tile, std::int64_t most) {
  const Shape counts = tile_counts(shape, tile);
  Shape grown = tile;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    const std::int64_t factor = std::max<std::int64_t>(1, std::min(counts[axis], most));
    grown[axis] *= factor;
    most /= factor;
  }
  return grown;
}

void for_each_tile(const Box& box, const Shape& tile, const std::function<void(const Box&)>& visit) {
  if (element_count(box.extents) == 0) return;
  const auto end = [&box](std::size_t axis) { return box.start[axis] + box.extents[axis]; };
  Box part = box;
  for (bool more = true; more;) {
    for (std::size_t axis = 0; axis < tile.size(); ++axis) {
      const std::int64_t start = part.start[axis];
      part.extents[axis] = std::min(tile[axis] - start % tile[axis], end(axis) - start);
    }
    visit(part);
    more = false;
    for (std::size_t axis = tile.size(); !more && axis-- > 0;) {
      part.start[axis] += part.extents[axis];
      more = part.start[axis] < end(axis);
      if (!more) part.start[axis] = box.start[axis];
    }
  }
}

}  // namespace chemlanes::detail
