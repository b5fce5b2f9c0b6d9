#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "chemlanes/device/space.hpp"

namespace chemlanes::detail::device {

/// The memory, copies and streams of a device: of Kokkos' default execution space, which may be a CPU, or of
/// an NVIDIA GPU that is reached through its driver. Any thread may call it. Failures throw SystemError.
class DeviceRuntime {
 public:
  DeviceRuntime() = default;
  virtual ~DeviceRuntime() = default;
  DeviceRuntime(const DeviceRuntime&) = delete;
  DeviceRuntime& operator=(const DeviceRuntime&) = delete;

  [[nodiscard]] virtual bool is_gpu() const = 0;
  /// Whether kernels can work on this address where it is. Otherwise it is the host's, and must be copied.
  [[nodiscard]] virtual bool holds(const void* address) const = 0;
  /// Whether work for this space is queued behind the space's own. For any other, the default stream is used.
  [[nodiscard]] virtual bool queues_on(const Space& space) const = 0;

  /// The memory is not initialised. The label is for Kokkos Tools.
  [[nodiscard]] virtual std::shared_ptr<void> allocate(const char* label, std::size_t bytes) = 0;
  /// Host memory that the device copies from and to by itself.
  [[nodiscard]] virtual std::shared_ptr<void> allocate_pinned(std::size_t bytes) = 0;
  /// A stream whose copies run beside the kernels of any other.
  [[nodiscard]] virtual std::shared_ptr<const Space> make_stream() = 0;

  /// Queues the zeroing of device memory.
  virtual void clear(const Space& space, void* memory, std::size_t bytes) = 0;
  /// These three come after the space's earlier work, and return when all is done.
  virtual void upload(const Space& space, void* to_device, const void* from_host, std::size_t bytes) = 0;
  virtual void download(const Space& space, void* to_host, const void* from_device, std::size_t bytes) = 0;
  virtual void wait(const Space& space) = 0;
};

/// Throws the SystemError of an allocation that a device refused.
[[noreturn]] void fail_to_allocate(std::size_t bytes);

/// Device memory that only grows: freeing waits for every kernel, and a warm caller allocates nothing.
class DeviceBuffer {
 public:
  /// The runtime may be null for a buffer that is never used.
  DeviceBuffer(DeviceRuntime* runtime, const char* label) : runtime_(runtime), label_(label) {}

  /// Room for `count` values. The contents are lost when it grows.
  template <class T = char>
  T* reserve(std::int64_t count) {
    const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
    if (bytes > bytes_) {
      bytes_ = 0;
      memory_.reset();
      memory_ = runtime_->allocate(label_, bytes);
      bytes_ = bytes;
    }
    return data<T>();
  }

  template <class T = char>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_.get());
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  DeviceRuntime* runtime_;
  const char* label_;
  std::shared_ptr<void> memory_;
  std::size_t bytes_ = 0;
};

}  // namespace chemlanes::detail::device
