#pragma once

#include "chemlanes/batch/passes/advance_pass.hpp"
#include "chemlanes/batch/passes/diagonal_pass.hpp"

namespace chemlanes::detail::batch {

/// The Queue of a single cell, through all passes. Only the lane of single() keeps track of the cell.
class OneCellQueue {
 public:
  CHEMLANES_INLINE explicit OneCellQueue(std::int64_t cell) : waiting_{cell, 1, 0} {}

  CHEMLANES_INLINE Deferred next() {
    const Deferred cell = waiting_;
    waiting_.cell = -1;
    return cell;
  }
  CHEMLANES_INLINE void defer(const Deferred& cell) { deferred_ = cell; }
  CHEMLANES_INLINE void pass_on(std::int64_t cell, int attempts) { deferred_ = {cell, 1, attempts}; }
  template <class... Details>
  CHEMLANES_INLINE void attempted(const Details&... /*details*/) const {}
  CHEMLANES_INLINE void count(int outcome, std::int64_t /*attempts*/) { status_ = outcome; }

  CHEMLANES_INLINE void next_pass() {
    waiting_ = deferred_;
    deferred_.cell = -1;
    pass_ = pass_ == Pass::diagonal ? Pass::quick : Pass::adaptive;
  }
  [[nodiscard]] CHEMLANES_INLINE Pass pass() const { return pass_; }
  [[nodiscard]] CHEMLANES_INLINE int status() const { return status_; }

 private:
  Deferred waiting_, deferred_{-1, 1, 0};
  Pass pass_ = Pass::diagonal;
  int status_ = 0;
};

/// Takes the cell of a OneCellQueue, or of a class derived from it, through all passes.
template <class Lanes, class Queue, class Kernels = reactor::MixedKernels<Lanes>>
CHEMLANES_INLINE void advance_one_cell(const Lanes& lanes, const Problem& problem, const CellData& data,
                                       Queue& queue) {
  DiagonalPass<Lanes, Queue>(lanes, problem, data, queue).run();
  CHEMLANES_KEEP_LOOP
  for (int round = 0; round < 2; ++round) {
    queue.next_pass();
    AdvancePass<Lanes, Queue, Kernels>(lanes, problem, data, queue.pass(), queue).run();
  }
}

}  // namespace chemlanes::detail::batch
