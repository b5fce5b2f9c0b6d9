#pragma once

#include <cstdint>

#include "chemlanes/distributed/detail/packer.hpp"

namespace chemlanes::detail {

/// The steps that each of a rank's cells took in the last call, which it is expected to take again.
class Prediction {
 public:
  explicit Prediction(const Solver& solver) : steps_(solver), spare_(solver), packer_(solver) {}

  /// Fits the prediction to the cells of a call, and has their steps written here and not to the caller.
  void begin(CellData& cells);
  /// Once the cells are solved, hands the steps on to the caller.
  void end(const CellData& cells);

  /// By cell, on the host.
  [[nodiscard]] const int* steps() { return steps_.host(); }

 private:
  void resize(std::int64_t count);

  std::int64_t count_ = 0;
  Staged<int> steps_, spare_;
  Strided<int> callers_steps_;
  Packer packer_;
};

}  // namespace chemlanes::detail
