#include "chemlanes/runs/detail/chunk_sizer.hpp"

#include <algorithm>

namespace chemlanes::detail {
namespace {

/// A chunk ends with its slowest cell, and lanes stand idle until then.
constexpr std::int64_t ample_per_thread = 1024, fewest_per_thread = 64, fewest_per_gpu = 1 << 17;
constexpr std::int64_t chunks_per_cpu_rank = 64, chunks_per_gpu_rank = 8;
constexpr double seconds_per_chunk = 0.5, fastest_growth = 4;

std::int64_t largest_share(Capacity capacity, const Workload& workload) {
  const std::int64_t even = (workload.cells + workload.ranks - 1) / workload.ranks;
  if (workload.ranks == 1) return even;
  if (capacity.gpus > 0) return std::max(even / chunks_per_gpu_rank, std::min(even, fewest_per_gpu));
  return std::max(even / chunks_per_cpu_rank, std::min(even, fewest_per_thread * capacity.threads));
}

}  // namespace

ChunkSizer::ChunkSizer(Capacity capacity, const Workload& workload)
    : most_(std::max<std::int64_t>(1, std::min(workload.cells_that_fit, largest_share(capacity, workload)))),
      least_(capacity.gpus > 0 ? most_ : std::min(most_, ample_per_thread * capacity.threads)),
      size_(least_) {}

void ChunkSizer::learn(std::int64_t cells, double seconds) {
  const double factor = seconds_per_chunk / std::max(seconds, seconds_per_chunk / fastest_growth);
  size_ = std::clamp(static_cast<std::int64_t>(factor * static_cast<double>(cells)), least_, most_);
}

}  // namespace chemlanes::detail
