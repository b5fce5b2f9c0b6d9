#pragma once

#include <string>

#include "IOdictionary.H"
#include "polyMesh.H"
#include "state.hpp"

namespace chemlanes::foam {

/// Saves this rank's failed cells, lists the first few, and stops the run or warns.
class FailureReporter {
 public:
  /// `phase` is empty in a case with one phase.
  FailureReporter(const Foam::polyMesh& mesh, const Foam::word& phase, bool stops)
      : mesh_(mesh), phase_(phase), stops_(stops) {}

  /// Writes the cells that an advance has failed on, and the mechanism. Returns a line that says how to
  /// replay them, or why there is no file.
  [[nodiscard]] std::string save(const chemlanes_mechanism* mechanism, const chemlanes_solver* solver,
                                 const chemlanes_cells& cells, double dt);

  /// `advice` follows the list.
  void report(const State& state, const std::vector<int>& status, const std::string& advice) const;

 private:
  const Foam::polyMesh& mesh_;
  Foam::word phase_;
  bool stops_;
  int files_ = 0;
};

}  // namespace chemlanes::foam
