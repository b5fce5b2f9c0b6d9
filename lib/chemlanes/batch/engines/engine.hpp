#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "chemlanes/batch/arguments/cell_copy.hpp"
#include "chemlanes/batch/engines/any_job.hpp"
#include "chemlanes/batch/options.hpp"
#include "chemlanes/batch/passes/job.hpp"
#include "chemlanes/device/runtime.hpp"
#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/mechanism/mechanism.hpp"

namespace chemlanes::detail::batch {

/// Fewer digits than a double's are used where they cost a small part of the tolerance.
[[nodiscard]] inline bool allows_float_matrix(const Options& options) {
  return options.precision == Precision::automatic && options.rtol >= 1e-8;
}
[[nodiscard]] inline bool allows_short_constants(const Options& options) {
  return options.precision == Precision::automatic && options.rtol >= 1e-6;
}

/// A problem with the memory of its tables.
struct PlacedProblem {
  TableContext context;
  Problem problem;

  /// The options are checked ones.
  PlacedProblem(const Mechanism& mechanism, const Options& options, Target target, TableStore store);
};

/// A store whose tables are in a device's memory, or with no runtime in the host's.
[[nodiscard]] TableStore table_store_on(device::DeviceRuntime* runtime);

/// A range of a call's cells.
struct Round {
  std::int64_t first = 0, size = 0;
};

/// Adds up run(round) over rounds of at most `largest` cells. Each round goes through all passes before the
/// next begins, which bounds the list of deferred cells.
template <class Run>
Report for_each_round(std::int64_t cells, std::int64_t largest, const Run& run) {
  Report report;
  for (std::int64_t first = 0; first < cells; first += largest)
    report += run(Round{first, std::min(largest, cells - first)});
  return report;
}

/// The memory of HostArrays, which is kept for the next call.
struct StagingMemory {
  std::mutex mutex;
  std::vector<device::DeviceBuffer> on_device;
  std::vector<char> gathered;
};

/// Tables that only one job reads, with their memory and the size of the job's workspace.
template <class Tables>
struct Planned {
  TableContext context;
  Tables tables;
};

/// Runs the passes of one problem on one type of lanes.
class Engine {
 public:
  /// Serial and SIMD lanes have no runtime.
  Engine(Mechanism mechanism, Options options, Target target,
         std::shared_ptr<device::DeviceRuntime> runtime = {});
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// The first advances the cells. Both may be called from several threads at once.
  virtual Report run(const device::Space& space, const CellData& data) = 0;
  virtual Report run(const device::Space& space, const CellData& data, AnyJob& job) = 0;

  /// Runs the copy where the lanes run, and returns when it is done.
  virtual void copy_cells(const CellCopy& copy);

  [[nodiscard]] const Mechanism& mechanism() const { return mechanism_; }
  [[nodiscard]] const Options& options() const { return options_; }
  /// The device on which the lanes run; null for serial and SIMD lanes.
  [[nodiscard]] device::DeviceRuntime* runtime() const { return runtime_.get(); }
  [[nodiscard]] StagingMemory& staging() { return staging_; }
  /// The problem's tables are where the lanes run.
  [[nodiscard]] const Problem& problem() const { return placed_.problem; }
  [[nodiscard]] WorkspaceSize workspace() const { return placed_.context.workspace; }
  /// The start of that workspace: the state, the trial, the slope and the initial fractions. Loading a cell
  /// without rate multipliers needs no more, nor does its thermo.
  [[nodiscard]] WorkspaceSize state_workspace() const;

  /// Calls plan() the first time that it is given, with a workspace that goes on from `base`, and keeps what
  /// it returns.
  template <class Tables>
  const Planned<Tables>& planned(Tables (*plan)(const Mechanism&, const Options&, TableContext&),
                                 WorkspaceSize base) {
    const std::lock_guard lock(planning_);
    std::shared_ptr<void>& kept = planned_[reinterpret_cast<std::uintptr_t>(plan)];
    if (!kept) {
      TableContext context{placed_.context.target, table_store_on(runtime()), base};
      const Tables tables = plan(mechanism_, options_, context);
      kept = std::make_shared<Planned<Tables>>(Planned<Tables>{std::move(context), tables});
    }
    return *static_cast<const Planned<Tables>*>(kept.get());
  }

 private:
  const Mechanism mechanism_;
  const Options options_;
  const std::shared_ptr<device::DeviceRuntime> runtime_;
  const PlacedProblem placed_;
  StagingMemory staging_;
  std::mutex planning_;
  std::map<std::uintptr_t, std::shared_ptr<void>> planned_;  ///< Each is a Planned, under its plan's address.
};

/// Whether a Solver with these options, which may still be automatic, can need a running Kokkos.
[[nodiscard]] bool needs_kokkos(const Options& options);

[[nodiscard]] std::shared_ptr<Engine> make_host_engine(const Mechanism& mechanism, const Options& options);
[[nodiscard]] std::shared_ptr<Engine> make_kokkos_team_engine(const Mechanism& mechanism,
                                                              const Options& options);
[[nodiscard]] std::shared_ptr<Engine> make_kokkos_kernels_engine(const Mechanism& mechanism,
                                                                 const Options& options);

}  // namespace chemlanes::detail::batch
