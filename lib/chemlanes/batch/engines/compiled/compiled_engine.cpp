#include <algorithm>
#include <future>
#include <utility>

#include "chemlanes/batch/engines/compiled/compiled_plan.hpp"
#include "chemlanes/batch/engines/team/cuda_engine.hpp"
#include "chemlanes/collectives/backend.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::detail::batch {
namespace {

constexpr int warp_size = 32;

using Cubins = std::vector<compiled::Cubin>;

Cubins compile_for(const device::CudaRuntime& gpu, const std::string& text, const CompiledPlan& plan) {
  return compiled::compile_kernels(generated_sources(text, plan), target_of(gpu));
}

/// Compiled lanes: a thread advances one cell with the mechanism's own code. The team kernel does the cells
/// that this code hands over, and all calls but advance().
class CompiledEngine final : public CudaEngine {
 public:
  CompiledEngine(const Mechanism& mechanism, const Options& options,
                 const std::shared_ptr<device::CudaRuntime>& gpu, CompiledPlan plan,
                 std::future<Cubins> cubins)
      : CudaEngine(mechanism, options, gpu), gpu_(*gpu), plan_(std::move(plan)) {
    const auto fitting = (gpu_.properties().shared_bytes_per_block - plan_.shared_table_bytes) /
                         std::max<std::size_t>(plan_.shared_bytes_per_thread, 1);
    threads_ =
        static_cast<int>(std::min<std::size_t>(plan_.threads_per_block, fitting / warp_size * warp_size));
    if (threads_ == 0)
      throw InputError(
          "this GPU has too little shared memory for the mechanism's own kernel; use team lanes");
    plain_ = load(cubins.get());
    if (plan_.multiplied_source == plan_.source) multiplied_ = plain_;
    blocks_ = gpu_.properties().multiprocessors *
              std::max(1, gpu_.resident_blocks(plain_.implicit, threads_,
                                               threads_ * plan_.shared_bytes_per_thread));
    advance({}, {}, {});  // The driver sets aside a kernel's stack when it is first launched.
  }

 private:
  struct Kernels {
    device::CudaKernel diagonal, implicit;
  };

  [[nodiscard]] Kernels load(const Cubins& cubins) const {
    const auto kernel = [&](int i, const char* name) {
      return gpu_.kernel(gpu_.load_module(cubins[i].bytes), name, threads_ * plan_.shared_bytes_per_thread);
    };
    return {kernel(0, "chemlanes_compiled_diagonal"), kernel(1, "chemlanes_compiled_advance")};
  }

  /// A small batch gets small blocks, so that it spreads over all multiprocessors.
  [[nodiscard]] device::CudaLaunch shape_for(std::int64_t cells) const {
    const std::int64_t warps = collectives::divide_up(std::max<std::int64_t>(cells, 1), warp_size);
    const int threads = static_cast<int>(
        std::min<std::int64_t>(threads_, warp_size * collectives::divide_up(warps, blocks_)));
    return {std::min<std::int64_t>(blocks_, collectives::divide_up(warps * warp_size, threads)), threads, 1,
            threads * plan_.shared_bytes_per_thread};
  }

  Report advance(const device::Space& space, const CellData& data, Round round) override {
    if (data.rate_multipliers && !multiplied_.implicit.function)
      multiplied_ = load(compile_for(gpu_, plan_.multiplied_source, plan_));
    const device::CudaLaunch shape = shape_for(round.size);
    double* const workspace =
        grow(space, workspace_, shape.blocks * shape.threads_x * plan_.workspace_bytes_per_thread);
    const DeviceCounters counts = run_passes(space, data, round, [&](const DeviceQueue& queue) {
      const AdvanceCall call{plan_.problem, data, queue, workspace, 0, 0};
      const Kernels& kernels = data.rate_multipliers ? multiplied_ : plain_;
      gpu_.launch(space, queue.pass == Pass::diagonal ? kernels.diagonal : kernels.implicit, shape, &call);
    });
    Report report = report_of(counts);
    if (counts.handed_over == 0) return report;
    CellData rest = data;
    rest.count = static_cast<std::int64_t>(counts.handed_over);
    rest.selection = handed_over();
    return report += TeamEngine::advance(space, rest, {0, rest.count});
  }

  device::CudaRuntime& gpu_;
  const CompiledPlan plan_;
  Kernels plain_, multiplied_;    ///< The second is for cells with their own rate multipliers.
  int threads_ = 0, blocks_ = 0;  ///< The most of each that are resident at once.
  device::DeviceBuffer workspace_{runtime(), "chemlanes::workspace"};
};

}  // namespace

std::vector<compiled::KernelSource> generated_sources(const std::string& text, const CompiledPlan& plan) {
  return {{"the mechanism's own kernel for nonstiff cells", "#define CHEMLANES_DIAGONAL_PASS\n" + text,
           plan.options},
          {"the mechanism's own kernel", text, plan.options}};
}

std::shared_ptr<Engine> make_compiled_engine(const Mechanism& mechanism, const Options& options,
                                             const std::shared_ptr<device::CudaRuntime>& gpu) {
  const CompiledPlan plan = plan_compiled(mechanism, options, table_store_on(gpu.get()));
  // It compiles while the engine's base compiles the team kernel.
  auto cubins = std::async(std::launch::async, [&] { return compile_for(*gpu, plan.source, plan); });
  return std::make_shared<CompiledEngine>(mechanism, options, gpu, plan, std::move(cubins));
}

}  // namespace chemlanes::detail::batch
