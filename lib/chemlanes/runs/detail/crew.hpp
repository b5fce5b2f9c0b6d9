#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chemlanes/runs/detail/chunk_sizer.hpp"
#include "chemlanes/runs/detail/ranks.hpp"
#include "chemlanes/runs/detail/solver_thread.hpp"

namespace chemlanes::detail {

/// A rank that can take a chunk, and the size that suits it.
struct Vacancy {
  int rank = 0;
  std::int64_t cells = 0;
};

/// The solvers of all ranks, as rank 0 sees them. Whichever finishes a chunk gets the next.
class Crew {
 public:
  /// Waits until all are ready. Throws InputError if one was given another mechanism or other options.
  Crew(const Mechanism& mechanism, const RunPlan& plan, Ranks& ranks);

  /// Of rank 0.
  [[nodiscard]] const SolverSetup& setup() const { return own_.setup(); }
  /// Comes before all that follows. `memory` is what rank 0 may fill with chunks, in bytes.
  void plan_for(std::int64_t cells, std::int64_t memory);

  [[nodiscard]] std::optional<Vacancy> find_vacancy(std::int64_t cells_left) const;
  /// To the chunk's rank.
  void give(Chunk chunk);
  /// A solved chunk, if there is one.
  [[nodiscard]] std::optional<Chunk> take();
  /// Sleeps for a moment, or until there is something to take.
  void wait() const { own_.wait(ranks_.pause()); }

 private:
  struct Member {
    ChunkSizer sizer;
    int chunks = 0;  ///< That it has now.
  };

  Ranks& ranks_;
  SolverThread own_;
  std::int64_t bytes_per_cell_;
  std::vector<Capacity> capacities_;
  std::vector<Member> members_;
};

/// The part of the other ranks: they solve what they are sent, until rank 0 says farewell.
void serve_in_crew(const RunPlan& plan, Ranks& ranks);

}  // namespace chemlanes::detail
