#pragma once

#include <cstdint>
#include <string>

#include "chemlanes/fields/detail/frame.hpp"
#include "chemlanes/runs/detail/cell_set.hpp"
#include "chemlanes/runs/detail/run_tally.hpp"

namespace chemlanes::detail {

/// What tells one run from another.
struct RunIdentity {
  std::string settings;  ///< From describe_settings().
  std::string field;     ///< Its place, for messages.
  std::uint32_t field_checksum = 0;
};

/// How far a run has come.
struct Checkpoint {
  Frame frame;  ///< Of its result.
  CellSet finished;
  RunTally tally;
  Timings timings;

  template <class Self, class Visit>
  static void members(Self& self, Visit& visit) {
    visit(self.frame.file_size, self.frame.arrays, self.frame.bytes, self.finished, self.tally, self.timings);
  }
};

/// Replaces the file in one step, so that a kill leaves either the old one or the new.
void write_checkpoint(const std::string& path, const RunIdentity& identity, const Checkpoint& checkpoint);

/// Throws InputError if it is damaged, or that of another run.
[[nodiscard]] Checkpoint read_checkpoint(const std::string& path, const RunIdentity& identity);

}  // namespace chemlanes::detail
