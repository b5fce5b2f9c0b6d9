#include "chemlanes/chemlanes.h"

chemlanes_array chemlanes_per_cell(const double* data, int64_t cells) {
  chemlanes_array array{};
  array.data = const_cast<double*>(data);
  array.axes = 1;
  array.extents[0] = cells;
  array.strides[0] = 1;
  return array;
}

chemlanes_array chemlanes_per_cell_int(const int* data, int64_t cells) {
  chemlanes_array array = chemlanes_per_cell(nullptr, cells);
  array.data = const_cast<int*>(data);
  array.type = CHEMLANES_INT;
  return array;
}

chemlanes_array chemlanes_by_cell(const double* data, int64_t cells, int64_t columns) {
  chemlanes_array array = chemlanes_per_cell(data, cells);
  array.strides[0] = columns;
  array.columns = columns;
  array.column_stride = 1;
  return array;
}

chemlanes_array chemlanes_by_column(const double* data, int64_t cells, int64_t columns) {
  chemlanes_array array = chemlanes_per_cell(data, cells);
  array.columns = columns;
  array.column_stride = cells;
  return array;
}

chemlanes_array chemlanes_by_pointers(double* const* pointers, int64_t cells, int64_t columns) {
  chemlanes_array array = chemlanes_per_cell(nullptr, cells);
  array.pointers = pointers;
  array.columns = columns;
  return array;
}
