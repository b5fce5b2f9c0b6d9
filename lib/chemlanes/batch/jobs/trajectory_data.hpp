#pragma once

#include <cstdint>

#include "chemlanes/batch/arguments/events.hpp"
#include "chemlanes/reactor/volume_reactor.hpp"

namespace chemlanes::detail::batch {

/// What the trajectory pass reads beside CellData, whose cells have one axis. See TrajectoryPlan.
struct TrajectoryData {
  integrator::StepLayout step;  ///< All of the reactor's unknowns, of which its tables know only the gas's.
  Offset saved_states;          ///< Room for three states, in a peak's search.
  reactor::WorkLayout work;

  Table<double> times;
  int record_every = 0, capacity = 0;
  double pause_after = 0;
  Event event;
  const double* levels = nullptr;

  Table<double> piece_starts;
  const double* volume = nullptr;
  std::int64_t volume_stride = 0;  ///< From one cell's coefficients to the next's.

  double* records = nullptr;
  TrajectoryEnd* ends = nullptr;

  /// Lays out the unknowns after the tables' own workspace. If the volume moves, `with_work` has the gas's
  /// tolerances after work_tolerance; otherwise it is empty.
  void take_workspace(const integrator::StepLayout& gas, Table<integrator::AmountTolerance> with_work,
                      WorkspaceSize& workspace) {
    step = gas;
    if (with_work.size == 0) {
      step.state = workspace.take(gas.unknowns);
    } else {
      step.tolerances = with_work;
      ++step.amounts;
      ++step.unknowns;
      step.take_workspace(workspace);
      work = {1, workspace.take(gas.unknowns)};
    }
    saved_states = workspace.take(3 * step.unknowns);
  }
};

}  // namespace chemlanes::detail::batch
