#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>

#include "chemlanes/device/runtime.hpp"

namespace chemlanes::detail::device {

/// Copies between ordinary memory and a GPU, beside another thread's kernels. NVIDIA's driver would hold up
/// that thread's calls while it copied ordinary memory itself, so the pieces go through a pinned buffer.
class PinnedCopier {
 public:
  explicit PinnedCopier(DeviceRuntime& gpu)
      : gpu_(gpu), stream_(gpu.make_stream()), buffer_(gpu.allocate_pinned(piece)) {}

  void upload(void* to_device, const void* from_host, std::size_t bytes) const {
    for (std::size_t first = 0; first < bytes; first += piece) {
      const std::size_t size = std::min(piece, bytes - first);
      std::memcpy(buffer_.get(), static_cast<const char*>(from_host) + first, size);
      gpu_.upload(*stream_, static_cast<char*>(to_device) + first, buffer_.get(), size);
    }
  }

  void download(void* to_host, const void* from_device, std::size_t bytes) const {
    for (std::size_t first = 0; first < bytes; first += piece) {
      const std::size_t size = std::min(piece, bytes - first);
      gpu_.download(*stream_, buffer_.get(), static_cast<const char*>(from_device) + first, size);
      std::memcpy(static_cast<char*>(to_host) + first, buffer_.get(), size);
    }
  }

  void clear(void* on_device, std::size_t bytes) const {
    gpu_.clear(*stream_, on_device, bytes);
    gpu_.wait(*stream_);
  }

 private:
  static constexpr std::size_t piece = 1 << 20;

  DeviceRuntime& gpu_;
  std::shared_ptr<const Space> stream_;
  std::shared_ptr<void> buffer_;
};

}  // namespace chemlanes::detail::device
