#pragma once

#include <cstdint>

#include "chemlanes/batch/arguments/cell_data.hpp"
#include "chemlanes/batch/solver.hpp"

// A Solver's calls in their two halves, for the parts of the library that do something in between. The checks
// throw InputError for a wrong argument.
namespace chemlanes::detail::batch {

/// The columns that an array must have.
struct Columns {
  std::int64_t count = 1;
  const char* name = "columns";
};

/// Checks each of the caller's arrays against the first, which is as a rule the temperature, and the solver.
/// Throws InputError.
class ArrayCheck {
 public:
  /// `lanes` says which memory the solver takes. `reach_of` tells where a bare pointer points, as far as that
  /// can be known.
  ArrayCheck(const PerCell<double>& first, Reach lanes, Reach (*reach_of)(const void*),
             const char* first_name = "temperature");

  [[nodiscard]] std::int64_t extent(int axis) const { return extents_[axis]; }
  [[nodiscard]] std::int64_t cells() const { return extents_[0] * extents_[1] * extents_[2]; }

  /// An array with neither cells nor memory is absent, as a view that was never allocated is.
  template <class T, bool HasColumns>
  [[nodiscard]] bool has(const ArrayRef<T, HasColumns>& array) const {
    const auto& extents = array.array().extents;
    const bool has_cells = extents[0] != 0 && extents[1] != 0 && extents[2] != 0;
    return has_cells || (cells() > 0 && array.array().strided);
  }

  template <class T, bool HasColumns>
  [[nodiscard]] Strided<const T> input(const char* name, const ArrayRef<T, HasColumns>& array,
                                       Columns columns = {}) const {
    if (!has(array)) return {};
    check(name, array.array(), columns, false);
    return array.array().strided.template as<const T>();
  }

  template <class T, bool HasColumns>
  [[nodiscard]] Strided<T> output(const char* name, const ArrayRef<T, HasColumns>& array,
                                  Columns columns = {}) const {
    if (!has(array)) return {};
    check(name, array.array(), columns, true);
    return array.array().strided;
  }

 private:
  template <class T>
  void check(const char* name, const Array<T>& array, Columns columns, bool written) const;
  void check_address(const char* name, const void* address, Reach reach) const;

  const char* first_name_;
  std::int64_t extents_[3];
  Reach lanes_;
  Reach (*reach_of_)(const void*);
};

/// The check for one call's arrays.
[[nodiscard]] ArrayCheck array_check(const Solver& solver, const Cells& cells);

/// The first half of an advance: checks its arguments, and turns them into what the kernels read.
[[nodiscard]] CellData check_advance(const Solver& solver, const Cells& cells, double dt);

/// The second half of an advance. The arrays must be where the lanes run.
[[nodiscard]] Report run_advance(const Solver& solver, const device::Space& space, const CellData& data);

/// Writes only the chemical time, of the cells as they arrive.
void write_chemical_time(const Solver& solver, const device::Space& space, CellData data);

/// Lanes that cannot queue behind the caller's work wait for it.
void wait_for(const Solver& solver, const device::Space& space);

}  // namespace chemlanes::detail::batch
