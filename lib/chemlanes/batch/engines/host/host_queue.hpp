#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "chemlanes/batch/passes/job.hpp"

namespace chemlanes::detail::batch {

/// The cells that wait for the adaptive pass. A few threads need no exact order: the costly cells fill the
/// list from the front and are taken first, and the others fill it from the back.
struct DeferredList {
  Deferred* cells = nullptr;
  std::int64_t capacity = 0;

  [[nodiscard]] Deferred& place(bool costly, std::int64_t i) const {
    return cells[costly ? i : capacity - 1 - i];
  }
  [[nodiscard]] Deferred in_order(std::int64_t i, std::int64_t costly_count) const {
    return i < costly_count ? place(true, i) : place(false, i - costly_count);
  }
};

/// What the threads share in a round of passes over a range of cells.
struct HostRound {
  alignas(64) std::atomic<std::int64_t> taken{0};  ///< How many cells of this pass have been handed out.
  alignas(64) std::atomic<std::int64_t> costly{0},
      others{0};  ///< How many cells have been deferred, of each kind.
  alignas(64) std::int64_t first_cell = 0;
  std::int64_t size = 0;  ///< How many cells the present pass has.
  DeferredList deferred;
  /// For each cell, the steps that the diagonal pass has tried in vain, or `ended`.
  std::int8_t* attempts = nullptr;
  static constexpr std::int8_t ended = -1;
  Pass pass = Pass::diagonal;
  int threads = 1;
};

/// One thread's Queue. It takes cells in blocks that shrink towards the end, so that threads seldom meet at
/// the counter or in a cache line of the results, and yet finish together.
class HostQueue {
 public:
  explicit HostQueue(HostRound& shared) : shared_(shared) {}

  Deferred next() {
    while (true) {
      if (next_ == last_) take_block();
      if (next_ >= shared_.size) return {-1, 1, 0};
      const std::int64_t i = next_++;
      if (shared_.pass == Pass::adaptive) return shared_.deferred.in_order(i, shared_.costly);
      if (shared_.pass == Pass::diagonal) shared_.attempts[i] = HostRound::ended;
      if (shared_.pass != Pass::quick) return {shared_.first_cell + i, 1, 0};
      if (shared_.attempts[i] != HostRound::ended) return {shared_.first_cell + i, 1, shared_.attempts[i]};
    }
  }

  void pass_on(std::int64_t cell, int attempts) {
    shared_.attempts[cell - shared_.first_cell] = static_cast<std::int8_t>(attempts);
  }

  void defer(const Deferred& cell) {
    const bool costly = cell.cost > 8;  // Its first step is under a twentieth of its interval.
    shared_.deferred.place(
        costly, (costly ? shared_.costly : shared_.others).fetch_add(1, std::memory_order_relaxed)) = cell;
  }

  template <class... Details>
  void attempted(const Details&... /*details*/) const {}

  void count(int outcome, std::int64_t attempts) {
    report_.steps += attempts;
    if (outcome < 0) ++report_.failed;
    if (outcome == status::skipped) ++report_.skipped;
    if (outcome == status::repaired) ++report_.repaired;
  }

  [[nodiscard]] Pass pass() const { return shared_.pass; }
  [[nodiscard]] const Report& report() const { return report_; }

 private:
  void take_block() {
    const std::int64_t left = shared_.size - shared_.taken.load(std::memory_order_relaxed);
    const std::int64_t largest = shared_.pass == Pass::adaptive ? 8 : 64;
    const std::int64_t block =
        std::clamp<std::int64_t>(left / (std::int64_t{32} * shared_.threads), 1, largest);
    next_ = shared_.taken.fetch_add(block, std::memory_order_relaxed);
    last_ = next_ + block;
  }

  HostRound& shared_;
  std::int64_t next_ = 0, last_ = 0;
  Report report_;
};

}  // namespace chemlanes::detail::batch
