#pragma once

#include "chemlanes/batch/detail/job.hpp"

namespace chemlanes::detail {

/// The Queue of a single cell, through both passes. Only the lane of single() keeps track of it.
class OneCellQueue {
 public:
  CHEMLANES_INLINE explicit OneCellQueue(std::int64_t cell) : waiting_{cell, 1, 0} {}

  CHEMLANES_INLINE Deferred next() {
    const Deferred cell = waiting_;
    waiting_.cell = -1;
    return cell;
  }
  CHEMLANES_INLINE void defer(const Deferred& cell, bool /*costly*/) { deferred_ = cell; }
  template <class... Details>
  CHEMLANES_INLINE void attempted(const Details&... /*details*/) const {}
  CHEMLANES_INLINE void count(int outcome, std::int64_t /*attempts*/) { status_ = outcome; }

  CHEMLANES_INLINE void next_pass() { waiting_ = deferred_; }
  [[nodiscard]] CHEMLANES_INLINE int status() const { return status_; }

 private:
  Deferred waiting_, deferred_{-1, 1, 0};
  int status_ = 0;
};

}  // namespace chemlanes::detail
