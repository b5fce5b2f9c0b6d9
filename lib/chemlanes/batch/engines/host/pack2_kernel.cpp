#include "chemlanes/lanes/float_pack.hpp"

#include "chemlanes/batch/engines/host/host_kernel.hpp"

namespace chemlanes::detail::batch {

HostKernel pack2_kernel() { return host_kernel_for<Pack<2>>(); }

const char* simd_instructions() { return xsimd::default_arch::name(); }
int simd_native_width() { return native_width; }

}  // namespace chemlanes::detail::batch
