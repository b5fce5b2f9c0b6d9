#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "chemlanes/device/runtime.hpp"

// NVIDIA's GPUs, through the driver, which is loaded when one is first asked for. Nothing of CUDA is needed
// to build this. Without a driver or a GPU, the functions throw a SystemError that names the remedy.
namespace chemlanes::detail::device {

/// The oldest CUDA that the driver and NVRTC may be from, as 1000 major + 10 minor.
inline constexpr int oldest_cuda = 12000;

/// The newest CUDA that the driver supports, in the same form.
[[nodiscard]] int cuda_driver_version();
/// The number of visible GPUs, which is at least 1.
[[nodiscard]] int cuda_gpu_count();
/// The GPU that the calling thread has chosen, as by cudaSetDevice(), or else 0.
[[nodiscard]] int current_cuda_gpu();
/// Chooses the calling thread's GPU. The number wraps around, so it may be a rank's within its machine.
void choose_cuda_gpu(int number);

struct CudaMemory {
  enum Kind { unknown, host, device, managed } kind = unknown;
  int gpu = 0;  ///< The owner of device memory.
};

/// Where a pointer points. It is unknown unless the driver is running, and this never starts it or throws.
/// `load` looks for a driver that only somebody else has used so far.
[[nodiscard]] CudaMemory locate_cuda_memory(const void* address, bool load);

struct CudaProperties {
  std::string name;
  int architecture = 0;  ///< 90 for sm_90.
  int multiprocessors = 0;
  std::size_t memory_bytes = 0;
  std::size_t shared_bytes_per_block = 0;  ///< The most that a kernel can ask for.
};

[[nodiscard]] CudaProperties cuda_properties(int gpu);

/// A kernel of a loaded module, which it keeps loaded.
struct CudaKernel {
  std::shared_ptr<void> module;
  void* function = nullptr;
};

struct CudaLaunch {
  std::int64_t blocks = 1;
  int threads_x = 1, threads_y = 1;
  std::size_t shared_bytes = 0;
};

/// One GPU's primary context, which is the one that CUDA's runtime, Kokkos, CuPy and PyTorch use. A call
/// leaves the thread's current context as it found it.
class CudaRuntime final : public DeviceRuntime {
 public:
  /// There is one for each GPU. It is never destroyed, so memory may be freed at any time.
  [[nodiscard]] static std::shared_ptr<CudaRuntime> of(int gpu);

  [[nodiscard]] bool is_gpu() const override { return true; }
  /// Throws InputError for the memory of another GPU.
  [[nodiscard]] bool holds(const void* address) const override;
  [[nodiscard]] bool queues_on(const Space& space) const override { return space.is_cuda; }
  [[nodiscard]] std::shared_ptr<void> allocate(const char* label, std::size_t bytes) override;
  [[nodiscard]] std::shared_ptr<void> allocate_pinned(std::size_t bytes) override;
  [[nodiscard]] std::shared_ptr<const Space> make_stream() override;
  void clear(const Space& space, void* memory, std::size_t bytes) override;
  void upload(const Space& space, void* to_device, const void* from_host, std::size_t bytes) override;
  void download(const Space& space, void* to_host, const void* from_device, std::size_t bytes) override;
  void wait(const Space& space) override;

  [[nodiscard]] const CudaProperties& properties() const { return properties_; }

  [[nodiscard]] std::shared_ptr<void> load_module(std::string_view cubin) const;
  /// Finds a kernel, and lets it have so much dynamic shared memory.
  [[nodiscard]] CudaKernel kernel(const std::shared_ptr<void>& module, const char* name,
                                  std::size_t shared_bytes = 0) const;
  /// How many such blocks one multiprocessor holds at once.
  [[nodiscard]] int resident_blocks(const CudaKernel& kernel, int threads, std::size_t shared_bytes) const;
  /// Queues a kernel that has one parameter.
  void launch(const Space& space, const CudaKernel& kernel, const CudaLaunch& shape,
              const void* argument) const;

 private:
  explicit CudaRuntime(int gpu);

  int gpu_;
  CudaProperties properties_;
  void* context_;
};

}  // namespace chemlanes::detail::device
