#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "chemlanes/device/runtime.hpp"

// Kokkos' memory and copies, and what differs between its versions and back ends.
namespace chemlanes::detail::device {

using KokkosSpace = Kokkos::DefaultExecutionSpace;

inline constexpr bool has_gpu = !Kokkos::SpaceAccessibility<KokkosSpace, Kokkos::HostSpace>::accessible;

/// Threads that can be resident at once. Before Kokkos 4.0 this was a static function.
inline int concurrency() { return KokkosSpace().concurrency(); }

/// The multiprocessors of a GPU. Kokkos has no portable call for this, only for how many threads they hold in
/// all, which is up to 2048 each.
inline int multiprocessors() {
#if defined(KOKKOS_ENABLE_CUDA) && KOKKOS_VERSION >= 40000
  return KokkosSpace().cuda_device_prop().multiProcessorCount;
#else
  return (concurrency() + 2047) / 2048;
#endif
}

template <class Memory>
[[nodiscard]] std::shared_ptr<void> kokkos_allocate(const char* label, std::size_t bytes) {
  const auto owner = std::make_shared<Kokkos::View<char*, Memory>>(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string(label)), bytes);
  return {owner, owner->data()};
}

/// Copies between two memory spaces after the instance's earlier work, and returns when all is done.
template <class To, class From, class Instance>
void kokkos_copy(const Instance& instance, void* target, const void* source, std::size_t bytes) {
  if (bytes > 0) {
    Kokkos::deep_copy(instance, Kokkos::View<char*, To>(static_cast<char*>(target), bytes),
                      Kokkos::View<const char*, From>(static_cast<const char*>(source), bytes));
  }
  instance.fence();
}

/// The runtime of Kokkos' default execution space. Kokkos must be running for as long as it lives.
class KokkosRuntime final : public DeviceRuntime {
 public:
  [[nodiscard]] bool is_gpu() const override { return has_gpu; }
  [[nodiscard]] bool holds(const void* address) const override;
  [[nodiscard]] bool queues_on(const Space& space) const override;
  [[nodiscard]] std::shared_ptr<void> allocate(const char* label, std::size_t bytes) override;
  [[nodiscard]] std::shared_ptr<void> allocate_pinned(std::size_t bytes) override;
  [[nodiscard]] std::shared_ptr<const Space> make_stream() override;
  void clear(const Space& space, void* memory, std::size_t bytes) override;
  void upload(const Space& space, void* to_device, const void* from_host, std::size_t bytes) override;
  void download(const Space& space, void* to_host, const void* from_device, std::size_t bytes) override;
  void wait(const Space& space) override { instance(space).fence(); }

  /// The instance on which to queue work for this space.
  [[nodiscard]] KokkosSpace instance(const Space& space);

 private:
  std::mutex mutex_;
  std::map<void*, KokkosSpace> by_stream_;  ///< Making an instance allocates, so each raw stream's is kept.
};

}  // namespace chemlanes::detail::device
