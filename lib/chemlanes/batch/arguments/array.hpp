#pragma once

#include <cstdint>

#include "chemlanes/lanes/portability.hpp"

namespace chemlanes::detail::batch {

/// A cell's index along each axis.
struct CellIndex {
  std::int64_t index[3];
};

/// One of the caller's arrays, as a kernel sees it. It is false if the caller gave none.
template <class T>
struct Strided {
  T* data = nullptr;
  T* const* pointers = nullptr;  ///< One pointer for each column, in place of `data`.
  std::int64_t strides[3] = {};
  std::int64_t column_stride = 0;  ///< With pointers, the offset of the first cell, which only from() sets.
  std::int64_t columns = 1;
  double scale = 1;  ///< A value times this is in SI units.

  CHEMLANES_INLINE explicit operator bool() const { return data != nullptr || pointers != nullptr; }

  /// The element itself, in the caller's units.
  CHEMLANES_INLINE T& operator()(const CellIndex& cell, std::int64_t column) const {
    return pointers ? pointers[column][offset(cell) + column_stride]
                    : data[offset(cell) + column * column_stride];
  }

  /// The same for an array with one value for each cell, which never has pointers.
  CHEMLANES_INLINE T& operator()(const CellIndex& cell) const { return data[offset(cell)]; }

  /// read() and write() are in SI units. They take the same indices.
  template <class... Column>
  [[nodiscard]] CHEMLANES_INLINE double read(const CellIndex& cell, Column... column) const {
    return scale * (*this)(cell, column...);
  }
  template <class... Column>
  CHEMLANES_INLINE void write(double value, const CellIndex& cell, Column... column) const {
    (*this)(cell, column...) = scale == 1 ? value : unscaled(value, scale);
  }

  /// The same array with this cell as its first, for a loop over the columns.
  [[nodiscard]] CHEMLANES_INLINE Strided from(const CellIndex& cell) const {
    const std::int64_t first = offset(cell);
    return {data + (pointers ? 0 : first),          pointers, {},
            column_stride + (pointers ? first : 0), columns,  scale};
  }

  template <class Other>
  [[nodiscard]] Strided<Other> as() const {
    return {data, pointers, {strides[0], strides[1], strides[2]}, column_stride, columns, scale};
  }

  /// A GPU's division is long, and would stand in a kernel once for each output.
  static CHEMLANES_CALLED double unscaled(double value, double unit) { return value / unit; }

  [[nodiscard]] CHEMLANES_INLINE std::int64_t offset(const CellIndex& cell) const {
    return cell.index[0] * strides[0] + cell.index[1] * strides[1] + cell.index[2] * strides[2];
  }
};

/// Who can reach an array. A view's type says so; of a bare pointer, the GPU's driver is asked.
enum class Reach { unknown, host, device, both };

/// An array with what is needed to check it.
template <class T>
struct Array {
  Strided<T> strided;
  std::int64_t extents[3] = {0, 1, 1};
  Reach reach = Reach::unknown;
  bool given = false, read_only = false;
};

}  // namespace chemlanes::detail::batch
