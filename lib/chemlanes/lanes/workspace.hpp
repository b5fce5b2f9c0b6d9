#pragma once

#include <type_traits>

#include "chemlanes/lanes/intrinsics.hpp"

// The memory that a kernel sees: constant tables, and a workspace for each cell. table_store.hpp lays them
// out.
namespace chemlanes::detail::lanes {

/// A constant array in the memory of whatever runs the kernels.
template <class T>
struct Table {
  const T* data = nullptr;
  int size = 0;

  CHEMLANES_INLINE const T& operator[](int i) const { return *in_table(data + i); }
};

/// Where an array starts in a cell's workspace.
struct Offset {
  int value = 0;
};

/// Hands out the offsets in a workspace, while the tables are built.
struct WorkspaceSize {
  int doubles = 0;
  int optional_doubles = 0;  ///< How many of them most calls never touch.
  int saved_doubles = 0;     ///< How many fewer are busy thanks to twins in floats.

  Offset take(int count) { return {(doubles += count) - count}; }
  Offset take_optional(int count) {
    optional_doubles += count;
    return take(count);
  }

  /// Gives the arrays from `first` on twins in floats, which most steps use in their place. Returns the
  /// origin for FloatTwins.
  Offset take_twins(Offset first) {
    const int start = first.value / 2, count = doubles / 2 + 1 - start;
    optional_doubles += doubles - first.value;
    saved_doubles += doubles - first.value - count;
    return {take(count).value - start};
  }

  /// How many doubles compete for a cache.
  [[nodiscard]] int busy_doubles() const { return doubles - optional_doubles; }
};

/// Lanes together with their cells' workspace.
template <class Lanes>
struct Workspace : Lanes {
  using Vector = typename Lanes::Vector;
  Vector memory;

  CHEMLANES_INLINE Workspace(const Lanes& base, Vector whole) : Lanes(base), memory(whole) {}

  CHEMLANES_INLINE Vector operator[](Offset array) const { return memory + array.value; }
};

/// A value of the workspace. A GPU thread must have many loads in flight, so a team loads it here, ahead of
/// an issue_loads(). One thread would only spill its packs, and reads the value where it is used.
template <class Lanes, class Real = typename Lanes::Real>
class Loaded {
 public:
  Loaded() = default;
  Loaded(Real&&) = delete;
  CHEMLANES_INLINE Loaded(const Real& value) {
    if constexpr (is_copy) {
      held_ = value;
    } else {
      held_ = &value;
    }
  }

  /// Loads a value that will have left the caches by its next use, and should not push others out.
  static CHEMLANES_INLINE Loaded streaming(const Real& value) {
    if constexpr (Lanes::parallel) {
      Loaded loaded;
      loaded.held_ = load_streaming(value);
      return loaded;
    } else {
      return value;
    }
  }

  CHEMLANES_INLINE const Real& operator*() const {
    if constexpr (is_copy) {
      return held_;
    } else {
      return *held_;
    }
  }

 private:
  static constexpr bool is_copy = Lanes::parallel || Lanes::loads_in_flight > 0;
  std::conditional_t<is_copy, Real, const Real*> held_{};
};

}  // namespace chemlanes::detail::lanes
