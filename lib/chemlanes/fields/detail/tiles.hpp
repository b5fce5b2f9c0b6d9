#pragma once

#include <cstdint>
#include <functional>

#include "chemlanes/fields/detail/shape.hpp"

// Walking through an array in rectangular tiles, such as HDF5's chunks.
namespace chemlanes::detail {

/// How many tiles cover each axis.
[[nodiscard]] Shape tile_counts(const Shape& shape, const Shape& tile);

/// A tile made of at most `most` small ones, and at least one, which grows from the last axis on.
[[nodiscard]] Shape grow_tile(const Shape& shape, const Shape& tile, std::int64_t most);

/// Visits, in order, the parts into which a grid of tiles from the array's origin cuts the box.
void for_each_tile(const Box& box, const Shape& tile, const std::function<void(const Box&)>& visit);

[[nodiscard]] inline Box whole(const Shape& shape) { return {Shape(shape.size(), 0), shape}; }

}  // namespace chemlanes::detail
