#pragma once

#include <pybind11/pybind11.h>

#include <deque>
#include <string>
#include <type_traits>
#include <vector>

#include "chemlanes/batch/arrays.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::detail::python {

namespace py = pybind11;

/// Holds the arrays of one call, so that no other thread can free them. It needs the GIL.
class Buffers {
 public:
  /// By name: a buffer, or a list of one for each column, all with the same strides; and its scale.
  explicit Buffers(const py::dict& arrays) : arrays_(arrays) {}

  /// Makes `target` refer to the array of that name, if there is one.
  template <class T, bool HasColumns>
  void take(const char* name, ArrayRef<T, HasColumns>& target) {
    if (!arrays_.contains(name)) return;
    using Element = std::remove_const_t<T>;
    const py::tuple entry = arrays_[name];
    const py::object values = entry[0];
    if constexpr (HasColumns) {
      target = py::isinstance<py::list>(values) ? by_pointers<T>(values) : with_columns<T>(values);
    } else {
      const py::buffer_info& buffer = hold<Element>(values);
      target = refer<T, false>(buffer.readonly, static_cast<Element*>(buffer.ptr), cell_axes(buffer, 0));
    }
    if constexpr (std::is_floating_point_v<T>) target = target.scaled(entry[1].cast<double>());
  }

 private:
  template <class Element>
  const py::buffer_info& hold(py::handle values) {
    const py::buffer_info& buffer = held_.emplace_back(values.cast<py::buffer>().request());
    if (buffer.itemsize != sizeof(Element)) throw InputError("an array has the wrong type");
    return buffer;
  }

  static Axis axis(const py::buffer_info& buffer, py::ssize_t from_end) {
    if (from_end >= buffer.ndim) return {};
    const py::ssize_t index = buffer.ndim - 1 - from_end;
    return {buffer.shape[index], buffer.strides[index] / buffer.itemsize};
  }

  /// In reverse, so that a cell's number is its index in NumPy's flat order.
  static Axes cell_axes(const py::buffer_info& buffer, int other_axes) {
    return {axis(buffer, other_axes), axis(buffer, other_axes + 1), axis(buffer, other_axes + 2)};
  }

  /// The solver knows by a pointer to const that it must not write.
  template <class T, bool HasColumns, class Element, class... Shape>
  static ArrayRef<T, HasColumns> refer(bool read_only, Element* first, const Shape&... shape) {
    if (read_only) return {static_cast<const Element*>(first), shape...};
    return {first, shape...};
  }

  template <class T>
  ArrayRef<T, true> with_columns(py::handle values) {
    const py::buffer_info& buffer = hold<double>(values);
    return refer<T, true>(buffer.readonly, static_cast<double*>(buffer.ptr), cell_axes(buffer, 1),
                          axis(buffer, 0));
  }

  template <class T>
  ArrayRef<T, true> by_pointers(const py::list& columns) {
    std::vector<double*>& pointers = pointer_lists_.emplace_back();
    Axes cells = 0;
    bool read_only = false;
    for (const py::handle column : columns) {
      const py::buffer_info& buffer = hold<double>(column);
      pointers.push_back(static_cast<double*>(buffer.ptr));
      cells = cell_axes(buffer, 0);
      read_only = read_only || buffer.readonly;
    }
    const auto count = static_cast<std::int64_t>(pointers.size());
    if (read_only) return {static_cast<const double* const*>(pointers.data()), cells, count};
    return {pointers.data(), cells, count};
  }

  const py::dict& arrays_;
  std::deque<py::buffer_info> held_;
  std::deque<std::vector<double*>> pointer_lists_;
};

}  // namespace chemlanes::detail::python
