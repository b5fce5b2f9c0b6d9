#include "chemlanes/device/kokkos.hpp"

#include <new>
#include <utility>
#include <vector>

#include "chemlanes/device/cuda.hpp"

namespace chemlanes::detail::device {
namespace {

using Memory = KokkosSpace::memory_space;

constexpr bool has_cuda = has_cuda_stream<KokkosSpace>;

KokkosSpace new_instance() {
#if KOKKOS_VERSION >= 30500
  if (has_gpu) return Kokkos::Experimental::partition_space(KokkosSpace(), std::vector<int>{1, 1}).back();
#endif
  return {};
}

}  // namespace

bool KokkosRuntime::holds(const void* address) const {
  return !has_cuda || locate_cuda_memory(address, true).kind != CudaMemory::host;
}

bool KokkosRuntime::queues_on(const Space& space) const {
  return space.as<KokkosSpace>() != nullptr || (has_cuda && space.is_cuda);
}

KokkosSpace KokkosRuntime::instance(const Space& space) {
  if (const auto* given = space.as<KokkosSpace>()) return *given;
#ifdef KOKKOS_ENABLE_CUDA
  if (void* const stream = space.cuda_stream) {
    const std::lock_guard lock(mutex_);
    return by_stream_.try_emplace(stream, static_cast<cudaStream_t>(stream)).first->second;
  }
#endif
  return {};
}

std::shared_ptr<void> KokkosRuntime::allocate(const char* label, std::size_t bytes) {
  try {
    return kokkos_allocate<Memory>(label, bytes);
  } catch (const std::exception&) {  // Its type depends on the version.
    if (has_gpu) fail_to_allocate(bytes);
    throw std::bad_alloc();
  }
}

std::shared_ptr<void> KokkosRuntime::allocate_pinned(std::size_t bytes) {
#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
  return kokkos_allocate<Kokkos::SharedHostPinnedSpace>("chemlanes::pinned", bytes);
#else
  return kokkos_allocate<Kokkos::HostSpace>("chemlanes::pinned", bytes);
#endif
}

std::shared_ptr<const Space> KokkosRuntime::make_stream() {
  const auto owner = std::make_shared<std::pair<KokkosSpace, Space>>(new_instance(), Space());
  owner->second = Space::of(owner->first);
  return {owner, &owner->second};
}

void KokkosRuntime::clear(const Space& space, void* memory, std::size_t bytes) {
  Kokkos::deep_copy(instance(space), Kokkos::View<char*, Memory>(static_cast<char*>(memory), bytes), char{0});
}

void KokkosRuntime::upload(const Space& space, void* to_device, const void* from_host, std::size_t bytes) {
  kokkos_copy<Memory, Kokkos::HostSpace>(instance(space), to_device, from_host, bytes);
}

void KokkosRuntime::download(const Space& space, void* to_host, const void* from_device, std::size_t bytes) {
  kokkos_copy<Kokkos::HostSpace, Memory>(instance(space), to_host, from_device, bytes);
}

}  // namespace chemlanes::detail::device
