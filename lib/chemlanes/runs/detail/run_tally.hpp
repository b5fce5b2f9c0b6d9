#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/batch/diagnostics.hpp"
#include "chemlanes/batch/status.hpp"
#include "chemlanes/runs/detail/verification.hpp"

namespace chemlanes::detail {

/// Wall times, in seconds.
struct Timings {
  double solve = 0;     ///< Inside the Solver.
  double transfer = 0;  ///< Between the host and a GPU.
  double verify = 0;
};

struct CellFailure {
  std::int64_t cell = 0, status = 0;
};

/// What happened in some cells of a field, which are numbered as in the whole field.
struct RunTally {
  static constexpr std::size_t max_failures = 5;

  Report report;
  std::vector<CellFailure> first_failures;
  Diagnostics diagnostics = Diagnostics();
  std::vector<CellError> verified;

  /// The order of the parts decides nothing but the order of `verified`.
  void add(const RunTally& part);

  template <class Self, class Visit>
  static void members(Self& self, Visit& visit) {
    visit(self.report, self.first_failures, self.diagnostics, self.verified);
  }
};

}  // namespace chemlanes::detail
