#include "chemlanes/lanes/float_pack.hpp"

#include "chemlanes/batch/engines/host/host_kernel.hpp"

namespace chemlanes::detail::batch {

HostKernel pack1_kernel() { return host_kernel_for<Pack<1>>(); }

}  // namespace chemlanes::detail::batch
