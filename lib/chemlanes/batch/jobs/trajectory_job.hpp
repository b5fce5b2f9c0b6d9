#pragma once

#include "chemlanes/batch/jobs/trajectory_pass.hpp"

namespace chemlanes::detail::batch {

/// follow(). Its own arrays are already where the lanes run.
struct TrajectoryJob {
  static constexpr const char* name = "trajectory";
  static constexpr int pack_vectors = 2;

  TrajectoryData trajectory;

  template <class Visit>
  void for_each_array(const Visit& /*visit*/) {}

  template <class Lanes, class Queue>
  CHEMLANES_INLINE void run(const Lanes& lanes, const Problem& problem, const CellData& data,
                            Queue& queue) const {
    TrajectoryPass<Lanes, Queue>(lanes, problem, data, trajectory, queue).run();
  }
};

}  // namespace chemlanes::detail::batch
