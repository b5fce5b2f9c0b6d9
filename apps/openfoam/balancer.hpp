#pragma once

#include <memory>
#include <string>

#include "chemlanes/chemlanes.h"

struct chemlanes_balancer;

namespace chemlanes::foam {

/// The library's balanced advance, over the ranks of a decomposed case.
class Balancer {
 public:
  /// It is a FatalError if the plug-in was built with another MPI than OpenFOAM's, or with none.
  Balancer(const chemlanes_solver* solver, int ranks);

  /// Returns what chemlanes_advance would.
  [[nodiscard]] int advance(const chemlanes_cells& cells, double dt, chemlanes_report& report);

  /// What this rank lent or borrowed in the last call, for the log.
  [[nodiscard]] std::string describe_loans() const;

 private:
  std::shared_ptr<chemlanes_balancer> handle_;
};

}  // namespace chemlanes::foam
