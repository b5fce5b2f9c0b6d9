#pragma once

#include <cstddef>
#include <vector>

#include "chemlanes/batch/status.hpp"
#include "chemlanes/distributed/detail/packer.hpp"

namespace chemlanes::detail {

/// All that a borrower needs to know of a lender's call. Ranks may therefore differ in all of it.
struct Label {
  CellData cells;  ///< Its count is the parcel's. Its pointers only tell which arrays are present.
  ParcelLayout layout;
};

/// Goes with a parcel, each way.
struct Note {
  bool sound = false;  ///< False if a rank has failed, and the parcel means nothing.
  Report report;
};

/// A stretch of the parcels' memory.
struct Bytes {
  std::size_t first, count;
};

/// The cells of one loan.
struct Parcel {
  int partner;
  Label label;
  std::int64_t first_cell;  ///< In the lender's order of cells.
  std::size_t first_byte = 0;
  Note note = {};

  [[nodiscard]] Bytes inputs() const { return bytes(0, label.layout.end_of_read); }
  [[nodiscard]] Bytes results() const { return bytes(label.layout.first_written, label.layout.end); }
  [[nodiscard]] Bytes bytes(std::int64_t from, std::int64_t to) const {
    return {first_byte + from * label.cells.count, static_cast<std::size_t>((to - from) * label.cells.count)};
  }
};

/// A rank's parcels, which it either all lends or all borrows, and their memory.
struct Parcels {
  std::vector<Parcel> list;
  std::size_t bytes = 0;
  Staged<char> memory;

  explicit Parcels(const Solver& solver) : memory(solver) {}

  void clear() {
    list.clear();
    bytes = 0;
  }

  /// Leaves out an empty one.
  void add(Parcel parcel) {
    if (parcel.label.cells.count == 0) return;
    parcel.first_byte = bytes;
    bytes += parcel.bytes(0, parcel.label.layout.end).count;
    list.push_back(parcel);
  }
};

}  // namespace chemlanes::detail
