#pragma once

#include <optional>

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/runs/detail/chunk.hpp"
#include "chemlanes/runs/detail/kokkos_support.hpp"

namespace chemlanes::detail {

/// A chunk on its way through a BlockSolver.
struct StagedChunk {
  Chunk chunk;
  Given given = Given::automatic;
  CellBlock reference;             ///< The sample, for its second solve.
  DeviceBuffer* device = nullptr;  ///< Where the cells are, if on a GPU.
};

/// A Solver for chunks in host memory. One thread may stage and finish chunks while another solves.
class BlockSolver {
 public:
  static constexpr int max_staged = 2;

  BlockSolver(const Mechanism& mechanism, const RunPlan& plan);

  /// Solves one idle cell. A GPU loads a kernel when it is first launched, which belongs to the set-up.
  void warm_up();

  /// Gives the chunk the task's outputs, and copies it to the GPU if there is one.
  [[nodiscard]] StagedChunk stage(Chunk chunk);
  void solve(StagedChunk& staged);
  /// Chunks must be finished in the order in which they were staged.
  [[nodiscard]] Chunk finish(StagedChunk staged) const;

  [[nodiscard]] const Solver& solver() const { return solver_; }

 private:
  Task task_;
  Solver solver_;
  std::optional<Solver> reference_solver_;
  Diagnostics diagnostics_;
  DeviceBuffer buffers_[max_staged];
  int next_buffer_ = 0;
};

}  // namespace chemlanes::detail
