#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/engines/team/device_queue.hpp"
#include "chemlanes/batch/engines/team/team_shape.hpp"

namespace chemlanes::detail::batch {

/// Team lanes on a device: the rounds, the passes and their memory. A subclass launches the kernels.
class TeamEngine : public Engine {
 public:
  Report run(const device::Space& space, const CellData& data) final;
  Report run(const device::Space& space, const CellData& data, AnyJob& job) final;

 protected:
  TeamEngine(const Mechanism& mechanism, const Options& options,
             std::shared_ptr<device::DeviceRuntime> runtime);

  /// Says how the passes are launched, and runs each on no cells, since a GPU loads a kernel when it is
  /// first launched. The constructor of the final subclass ends with it.
  void start(TeamShape shape, int stride);

  [[nodiscard]] virtual TeamShape team_shape_for(WorkspaceSize size, bool in_tiles) const = 0;

  /// These queue one kernel each.
  virtual void launch(const device::Space& space, TeamShape shape, const AdvanceCall& call) = 0;
  virtual void launch(const device::Space& space, TeamShape shape, const AdvanceCall& call, AnyJob& job) = 0;
  virtual void launch(const device::Space& space, std::int64_t count, const SortByStiffness& sort) = 0;
  virtual void launch(const device::Space& space, std::int64_t count, const OrderByCost& order) = 0;

  /// Takes a round's cells through all passes.
  virtual Report advance(const device::Space& space, const CellData& data, Round round);

  /// Clears the counters, calls launch_pass(queue) for each pass, and waits for the counts.
  template <class LaunchPass>
  DeviceCounters run_passes(const device::Space& space, const CellData& data, Round round,
                            const LaunchPass& launch_pass) {
    const std::int64_t count = std::max<std::int64_t>(round.size, 1);
    DeviceQueue queue = new_queue(space, Pass::diagonal, round);
    launch(space, count, SortByStiffness{problem(), data, queue});
    launch_pass(queue);
    queue.pass = Pass::quick;
    launch_pass(queue);
    launch(space, count, OrderByCost{queue});
    queue.pass = Pass::adaptive;
    launch_pass(queue);
    return read_counters(space);
  }

  /// Makes a workspace at least so large.
  double* grow(const device::Space& space, device::DeviceBuffer& workspace, std::size_t bytes);
  [[nodiscard]] std::int64_t* handed_over() const { return handed_over_.data<std::int64_t>(); }
  [[nodiscard]] static Report report_of(const DeviceCounters& counts);

 private:
  [[nodiscard]] DeviceQueue new_queue(const device::Space& space, Pass pass, Round round);
  [[nodiscard]] DeviceCounters read_counters(const device::Space& space);
  void reserve_lists(std::int64_t cells);
  void upload_pointer_lists(const device::Space& space, CellData& data, AnyJob* job);

  TeamShape shape_;
  int stride_ = 1;
  std::mutex mutex_;
  device::DeviceBuffer workspace_{runtime(), "chemlanes::workspace"},
      counters_{runtime(), "chemlanes::counters"};
  device::DeviceBuffer deferred_{runtime(), "chemlanes::deferred"}, order_{runtime(), "chemlanes::order"};
  device::DeviceBuffer passed_on_{runtime(), "chemlanes::passed_on"};
  device::DeviceBuffer handed_over_{runtime(), "chemlanes::handed_over"},
      pointers_{runtime(), "chemlanes::pointers"};
  std::vector<const void*> host_pointers_;
};

}  // namespace chemlanes::detail::batch
