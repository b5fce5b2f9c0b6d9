#pragma once

#include <map>
#include <memory>
#include <vector>

#include "chemlanes/batch/engines/team/team_engine.hpp"
#include "chemlanes/compiled/compiler.hpp"
#include "chemlanes/device/cuda.hpp"

namespace chemlanes::detail::batch {

/// The sources of the kernels that are the same for every mechanism: those that an advance needs, and those
/// of the jobs, which are compiled when they are first run.
[[nodiscard]] std::vector<compiled::KernelSource> common_kernel_sources();
[[nodiscard]] std::vector<compiled::KernelSource> job_kernel_sources();

/// The common kernels, loaded on one GPU.
struct CommonKernels {
  std::shared_ptr<device::CudaRuntime> gpu;
  device::CudaKernel diagonal, advance;
  std::vector<device::CudaKernel> helpers;  ///< The kernels of HelperKernels, in its order.

  /// Compiles and loads them the first time that a GPU asks. They then stay.
  [[nodiscard]] static const CommonKernels& on(const std::shared_ptr<device::CudaRuntime>& gpu);
};

[[nodiscard]] compiled::CompileTarget target_of(const device::CudaRuntime& gpu);

/// Team lanes on an NVIDIA GPU, through NVRTC and the driver. They need no Kokkos.
class CudaEngine : public TeamEngine {
 public:
  CudaEngine(const Mechanism& mechanism, const Options& options,
             const std::shared_ptr<device::CudaRuntime>& gpu);

  void copy_cells(const CellCopy& copy) final;

  [[nodiscard]] const CommonKernels& kernels() const { return kernels_; }

 private:
  void launch(const device::Space& space, TeamShape shape, const AdvanceCall& call) final;
  void launch(const device::Space& space, TeamShape shape, const AdvanceCall& call, AnyJob& job) final;
  void launch(const device::Space& space, std::int64_t count, const SortByStiffness& sort) final;
  void launch(const device::Space& space, std::int64_t count, const OrderByCost& order) final;
  [[nodiscard]] TeamShape team_shape_for(WorkspaceSize size, bool in_tiles) const final;

  const CommonKernels& kernels_;
  std::map<const char*, device::CudaKernel>
      jobs_;  ///< The kernels that this engine has run, by AnyJob::name.
};

struct CompiledPlan;
/// A plan's kernels: that of the diagonal pass, and that of the others.
[[nodiscard]] std::vector<compiled::KernelSource> generated_sources(const CompiledPlan& plan);

[[nodiscard]] std::shared_ptr<Engine> make_compiled_engine(const Mechanism& mechanism, const Options& options,
                                                           const std::shared_ptr<device::CudaRuntime>& gpu);

}  // namespace chemlanes::detail::batch
