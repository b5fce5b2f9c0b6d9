#include "chemlanes/lanes/float_pack.hpp"

#include "chemlanes/batch/engines/host/host_kernel.hpp"

namespace chemlanes::detail::batch {

HostKernel pack4_kernel() { return host_kernel_for<Pack<4>>(); }

}  // namespace chemlanes::detail::batch
