#pragma once

#include <cstdint>

namespace chemlanes::detail {

/// What one rank solves with.
struct Capacity {
  int threads = 1;
  int gpus = 0;
};

/// What the ranks share.
struct Workload {
  std::int64_t cells = 0;
  std::int64_t cells_that_fit = 1;  ///< In one chunk.
  int ranks = 1;
};

/// Chooses the sizes of one rank's chunks: enough cells to keep its lanes full, and beyond that few enough
/// that a stop loses little, and that a thin flame is shared among the ranks.
class ChunkSizer {
 public:
  ChunkSizer(Capacity capacity, const Workload& workload);

  [[nodiscard]] std::int64_t size() const { return size_; }
  void learn(std::int64_t cells, double seconds);

 private:
  std::int64_t most_, least_, size_;
};

}  // namespace chemlanes::detail
