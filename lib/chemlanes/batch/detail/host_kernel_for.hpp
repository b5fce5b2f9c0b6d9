#pragma once

#include "chemlanes/batch/detail/advance_pass.hpp"
#include "chemlanes/batch/detail/host_kernel.hpp"
#include "chemlanes/batch/detail/properties_pass.hpp"

namespace chemlanes::detail {

template <class Real>
HostKernel host_kernel_for() {
  const auto run = [](const Problem& problem, const CellData& data, const Properties* wanted,
                      HostQueue& queue, double* memory) {
    using Lanes = Workspace<SerialLanes<Real>>;
    const Lanes lanes({}, reinterpret_cast<Real*>(memory));
    if (wanted) {
      PropertiesPass<Lanes, HostQueue>(lanes, problem, data, *wanted, queue).run();
    } else {
      AdvancePass<Lanes, HostQueue>(lanes, problem, data, queue.pass(), queue).run();
    }
  };
  return {slot_count<Real>, run};
}

}  // namespace chemlanes::detail
