#include <algorithm>
#include <future>
#include <optional>
#include <utility>

#include "chemlanes/batch/engines/compiled/compiled_plan.hpp"
#include "chemlanes/batch/engines/team/cuda_engine.hpp"
#include "chemlanes/collectives/backend.hpp"

namespace chemlanes::detail::batch {
namespace {

constexpr int warp_size = 32;

/// The most threads of a block for which the GPU has shared memory.
int fitting_threads(const device::CudaRuntime& gpu, const CompiledPlan& plan) {
  const std::size_t room = gpu.properties().shared_bytes_per_block;
  int threads = plan.threads_per_block;
  while (threads > 0 && plan.shared_table_bytes + threads * plan.shared_bytes_per_thread > room)
    threads -= warp_size;
  if (threads == 0)
    throw NeedsTeamLanes("this GPU has too little shared memory for the mechanism's own kernel");
  return threads;
}

/// A plan's kernels, compiled and loaded on a GPU.
class LoadedKernels {
 public:
  LoadedKernels(device::CudaRuntime& gpu, CompiledPlan plan)
      : gpu_(gpu), plan_(std::move(plan)), threads_(fitting_threads(gpu, plan_)) {
    const std::vector<compiled::Cubin> cubins =
        compiled::compile_kernels(generated_sources(plan_), target_of(gpu));
    const std::size_t shared_bytes = threads_ * plan_.shared_bytes_per_thread;
    diagonal_ = gpu.kernel(gpu.load_module(cubins[0].bytes), "chemlanes_compiled_diagonal", shared_bytes);
    implicit_ = gpu.kernel(gpu.load_module(cubins[1].bytes), "chemlanes_compiled_advance", shared_bytes);
    blocks_ = gpu.properties().multiprocessors *
              std::max(1, gpu.resident_blocks(implicit_, threads_, shared_bytes));
  }

  [[nodiscard]] std::size_t workspace_bytes(std::int64_t cells) const {
    const device::CudaLaunch shape = shape_for(cells);
    return shape.blocks * shape.threads_x * plan_.workspace_bytes_per_thread;
  }

  void launch(const device::Space& space, const CellData& data, const DeviceQueue& queue,
              double* workspace) const {
    const AdvanceCall call{plan_.problem, data, queue, workspace, 0, 0};
    gpu_.launch(space, queue.pass == Pass::diagonal ? diagonal_ : implicit_, shape_for(queue.size), &call);
  }

 private:
  /// A small batch gets small blocks, so that it spreads over all multiprocessors.
  [[nodiscard]] device::CudaLaunch shape_for(std::int64_t cells) const {
    const std::int64_t warps = collectives::divide_up(std::max<std::int64_t>(cells, 1), warp_size);
    const int threads = static_cast<int>(
        std::min<std::int64_t>(threads_, warp_size * collectives::divide_up(warps, blocks_)));
    return {std::min<std::int64_t>(blocks_, collectives::divide_up(warps * warp_size, threads)), threads, 1,
            threads * plan_.shared_bytes_per_thread};
  }

  device::CudaRuntime& gpu_;
  CompiledPlan plan_;
  device::CudaKernel diagonal_, implicit_;
  int threads_, blocks_ = 0;  ///< The most of each that are resident at once.
};

/// Compiled lanes: a thread advances one cell with the mechanism's own code. The team kernel does the cells
/// that this code hands over, and all calls but advance().
class CompiledEngine final : public CudaEngine {
 public:
  CompiledEngine(const Mechanism& mechanism, const Options& options,
                 const std::shared_ptr<device::CudaRuntime>& gpu, std::future<LoadedKernels> loading)
      : CudaEngine(mechanism, options, gpu), gpu_(*gpu), usual_(loading.get()) {
    advance({}, {}, {});  // The driver sets aside a kernel's stack when it is first launched.
  }

 private:
  /// Null if no code can be generated for this call.
  const LoadedKernels* kernels_for(const CellData& data) {
    if (!data.rate_multipliers || !options().rate_multipliers.empty()) return &usual_;
    try {
      if (!multiplied_ && can_multiply_)
        multiplied_.emplace(gpu_, plan_compiled(mechanism(), options(), table_store_on(&gpu_), true));
    } catch (const NeedsTeamLanes&) {
      can_multiply_ = false;
    }
    return multiplied_ ? &*multiplied_ : nullptr;
  }

  Report advance(const device::Space& space, const CellData& data, Round round) override {
    const LoadedKernels* const loaded = kernels_for(data);
    if (!loaded) return TeamEngine::advance(space, data, round);
    double* const workspace = grow(space, workspace_, loaded->workspace_bytes(round.size));
    const DeviceCounters counts = run_passes(
        space, data, round, [&](const DeviceQueue& queue) { loaded->launch(space, data, queue, workspace); });
    Report report = report_of(counts);
    if (counts.handed_over == 0) return report;
    CellData rest = data;
    rest.count = static_cast<std::int64_t>(counts.handed_over);
    rest.selection = handed_over();
    return report += TeamEngine::advance(space, rest, {0, rest.count});
  }

  device::CudaRuntime& gpu_;
  const LoadedKernels usual_;
  std::optional<LoadedKernels> multiplied_;  ///< For cells with multipliers, where the options have none.
  bool can_multiply_ = true;
  device::DeviceBuffer workspace_{runtime(), "chemlanes::workspace"};
};

}  // namespace

std::vector<compiled::KernelSource> generated_sources(const CompiledPlan& plan) {
  return {{"the mechanism's own kernel for nonstiff cells", "#define CHEMLANES_DIAGONAL_PASS\n" + plan.source,
           plan.options},
          {"the mechanism's own kernel", plan.source, plan.options}};
}

std::shared_ptr<Engine> make_compiled_engine(const Mechanism& mechanism, const Options& options,
                                             const std::shared_ptr<device::CudaRuntime>& gpu) {
  const CompiledPlan plan = plan_compiled(mechanism, options, table_store_on(gpu.get()));
  // They compile while the engine's base compiles the team kernel.
  auto loading = std::async(std::launch::async, [&] { return LoadedKernels(*gpu, plan); });
  return std::make_shared<CompiledEngine>(mechanism, options, gpu, std::move(loading));
}

}  // namespace chemlanes::detail::batch
