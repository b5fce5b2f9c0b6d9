#pragma once

#include "chemlanes/batch/engines/host/host_task.hpp"
#include "chemlanes/batch/passes/advance_pass.hpp"
#include "chemlanes/batch/passes/diagonal_pass.hpp"

namespace chemlanes::detail::batch {

/// How many rows of a task's memory the Slots take.
inline constexpr int slot_rows = sizeof(Slots<double>) / sizeof(double);

/// The kernels for one double, and for packs of one, two and four native vectors. Each has a file of its own.
[[nodiscard]] HostKernel scalar_kernel();
[[nodiscard]] HostKernel pack1_kernel();
[[nodiscard]] HostKernel pack2_kernel();
[[nodiscard]] HostKernel pack4_kernel();

/// The name of the instruction set that the packs are compiled for.
[[nodiscard]] const char* simd_instructions();
/// How many doubles one native vector holds.
[[nodiscard]] int simd_native_width();

/// Instantiates the passes for one number type: a double, or a Pack.
template <class Real>
HostKernel host_kernel_for() {
  static_assert(sizeof(Slots<Real>) == slot_rows * sizeof(Real));
  const auto run = [](const HostTask& task) {
    using Lanes = Workspace<SerialLanes<Real>>;
    const Lanes lanes({}, reinterpret_cast<Real*>(task.memory) + slot_rows);
    if (task.queue.pass() == Pass::diagonal) {
      DiagonalPass<Lanes, HostQueue>(lanes, task.problem, task.data, task.queue).run();
      return false;
    }
    auto& parked = *reinterpret_cast<Slots<Real>*>(task.memory);
    AdvancePass<Lanes, HostQueue> pass(lanes, task.problem, task.data, task.queue.pass(), task.queue);
    if (task.resumes) pass.take_over(parked);
    pass.run(task.few);
    parked = pass.slots();
    return any_of(parked.cells >= 0.0);
  };
  return {slot_count<Real>, run};
}

}  // namespace chemlanes::detail::batch
