#include "chemlanes/batch/engines/team/cuda_engine.hpp"

#include <fmt/format.h>

#include <cctype>
#include <map>
#include <mutex>
#include <numeric>
#include <sstream>

#include "chemlanes/batch/engines/team/cuda_helper_kernels.hpp"
#include "chemlanes/batch/statistics/collector.hpp"

namespace chemlanes::detail::batch {
namespace {

/// A space of the collectives: a stream on a GPU that has the helper kernels.
struct HelperSpace {
  const CommonKernels& kernels;
  const device::Space& stream;
  device::DeviceBuffer* scan_memory = nullptr;
};

/// Backend::allocate() is told no space, so the collector names its GPU here first.
thread_local device::CudaRuntime* allocating_gpu = nullptr;

device::CudaLaunch launch_of(TeamShape shape) {
  return {shape.teams, 1, shape.cells * shape.lanes, team_scratch_bytes(shape.cells)};
}

}  // namespace
}  // namespace chemlanes::detail::batch

template <>
struct chemlanes::detail::collectives::Backend<chemlanes::detail::batch::HelperSpace> {
  using Space = batch::HelperSpace;

  static constexpr bool is_gpu = true;

  [[nodiscard]] static std::shared_ptr<void> allocate(std::size_t bytes) {
    return batch::allocating_gpu->allocate("chemlanes::buffer", bytes);
  }

  template <class T>
  static void copy_to_host(const Space& space, T* target, const T* source, std::int64_t count) {
    space.kernels.gpu->download(space.stream, target, source, static_cast<std::size_t>(count) * sizeof(T));
  }
  template <class T>
  static void copy_from_host(const Space& space, T* target, const T* source, std::int64_t count) {
    space.kernels.gpu->upload(space.stream, target, source, static_cast<std::size_t>(count) * sizeof(T));
  }

  template <class Kernel>
  static void launch(const Space& space, const Launch& launch, const Kernel& kernel) {
    if (launch.teams == 0) return;
    space.kernels.gpu->launch(space.stream, space.kernels.helpers[batch::HelperKernels::index_of<Kernel>()],
                              {launch.teams, cuda_team_size, 1, launch.scratch_bytes}, &kernel);
  }

  template <class Scan>
  static std::int64_t scan(const Space& space, const char* label, std::int64_t count, const Scan& scan) {
    const std::int64_t tiles = divide_up(count, ScanKernel<Scan>::tile_size);
    const Launch teams{label, tiles, sizeof(std::int64_t) * cuda_team_size};
    ScanKernel<Scan> kernel{scan, count, space.scan_memory->reserve<std::int64_t>(tiles), false};
    launch(space, teams, kernel);
    std::vector<std::int64_t> before(tiles + 1);
    copy_to_host(space, before.data() + 1, kernel.tiles, tiles);
    std::partial_sum(before.begin(), before.end(), before.begin());
    copy_from_host(space, kernel.tiles, before.data(), tiles);
    kernel.stores = true;
    launch(space, teams, kernel);
    return before.back();
  }
};

namespace chemlanes::detail::batch {
namespace {

class CudaCollector final : public CollectorOn<HelperSpace> {
 public:
  explicit CudaCollector(const CommonKernels& kernels) : kernels_(kernels) {}

  void add_outputs(CellData& data) override {
    allocating_gpu = kernels_.gpu.get();
    CollectorOn::add_outputs(data);
  }

  void run(const device::Space& space, int /*threads*/, const FinishedAdvance& advanced,
           Tally& tally) override {
    allocating_gpu = kernels_.gpu.get();
    run_on({kernels_, space, &scan_memory_}, advanced, tally);
  }

 private:
  const CommonKernels& kernels_;
  device::DeviceBuffer scan_memory_{kernels_.gpu.get(), "chemlanes::scan"};
};

compiled::KernelSource job_source(const std::string& name) {
  const char initial = static_cast<char>(std::toupper(name.front()));
  return {fmt::format("the {} kernel", name),
          fmt::format("#include \"chemlanes/batch/engines/team/job_kernel.hpp\"\n"
                      "#include \"chemlanes/batch/jobs/{}_job.hpp\"\n"
                      "namespace chemlanes::detail::batch {{ CHEMLANES_JOB_KERNEL({}{}Job) }}\n",
                      name, initial, name.substr(1))};
}

}  // namespace

std::unique_ptr<StatisticsCollector> make_cuda_collector(const CommonKernels& kernels) {
  return std::make_unique<CudaCollector>(kernels);
}

std::vector<compiled::KernelSource> common_kernel_sources() {
  const std::string team = "#include \"chemlanes/batch/engines/team/cuda_team_kernel.hpp\"\n";
  std::string helpers = "#include \"chemlanes/batch/engines/team/cuda_helper_kernels.hpp\"\n";
  for (int i = 0; i < HelperKernels::size; ++i) helpers += fmt::format("CHEMLANES_HELPER_KERNEL({})\n", i);
  return {{"the team kernel for nonstiff cells", "#define CHEMLANES_DIAGONAL_PASS\n" + team},
          {"the team kernel", team},
          {"the diagnostics kernels", helpers}};
}

std::vector<compiled::KernelSource> job_kernel_sources() {
  std::vector<compiled::KernelSource> sources;
  std::istringstream names(CHEMLANES_JOBS);
  for (std::string name; names >> name;) sources.push_back(job_source(name));
  return sources;
}

compiled::CompileTarget target_of(const device::CudaRuntime& gpu) {
  return {gpu.properties().architecture, device::cuda_driver_version()};
}

const CommonKernels& CommonKernels::on(const std::shared_ptr<device::CudaRuntime>& gpu) {
  static std::mutex mutex;
  static auto& loaded = *new std::map<const device::CudaRuntime*, CommonKernels>;
  const std::lock_guard lock(mutex);
  if (const auto found = loaded.find(gpu.get()); found != loaded.end()) return found->second;

  const std::vector<compiled::Cubin> cubins =
      compiled::compile_kernels(common_kernel_sources(), target_of(*gpu));
  CommonKernels kernels{gpu,
                        gpu->kernel(gpu->load_module(cubins[0].bytes), "chemlanes_team_diagonal"),
                        gpu->kernel(gpu->load_module(cubins[1].bytes), "chemlanes_team_advance"),
                        {}};
  const std::shared_ptr<void> helpers = gpu->load_module(cubins[2].bytes);
  for (int i = 0; i < HelperKernels::size; ++i)
    kernels.helpers.push_back(gpu->kernel(helpers, fmt::format("chemlanes_helper_{}", i).c_str()));
  return loaded[gpu.get()] = kernels;
}

CudaEngine::CudaEngine(const Mechanism& mechanism, const Options& options,
                       const std::shared_ptr<device::CudaRuntime>& gpu)
    : TeamEngine(mechanism, options, gpu), kernels_(CommonKernels::on(gpu)) {
  start(CudaEngine::team_shape_for(workspace(), true), gpu_stride);
}

TeamShape CudaEngine::team_shape_for(WorkspaceSize size, bool in_tiles) const {
  return choose_gpu_shape(size, kernels_.gpu->properties().multiprocessors, in_tiles);
}

void CudaEngine::launch(const device::Space& space, TeamShape shape, const AdvanceCall& call) {
  kernels_.gpu->launch(space, call.queue.pass == Pass::diagonal ? kernels_.diagonal : kernels_.advance,
                       launch_of(shape), &call);
}

void CudaEngine::launch(const device::Space& space, TeamShape shape, const AdvanceCall& call, AnyJob& job) {
  const device::CudaRuntime& gpu = *kernels_.gpu;
  device::CudaKernel& kernel = jobs_[job.name];
  if (!kernel.function) {
    const compiled::Cubin cubin = compiled::compile_kernels({job_source(job.name)}, target_of(gpu)).front();
    kernel = gpu.kernel(gpu.load_module(cubin.bytes), "chemlanes_job");
  }
  gpu.launch(space, kernel, launch_of(shape), job.team_argument(call));
}

void CudaEngine::launch(const device::Space& space, std::int64_t count, const SortByStiffness& sort) {
  collectives::for_each_item(HelperSpace{kernels_, space}, "chemlanes::sort_by_stiffness", count, sort);
}

void CudaEngine::launch(const device::Space& space, std::int64_t count, const OrderByCost& order) {
  collectives::for_each_item(HelperSpace{kernels_, space}, "chemlanes::order_by_cost", count, order);
}

void CudaEngine::copy_cells(const CellCopy& copy) {
  collectives::for_each_item(HelperSpace{kernels_, {}}, "chemlanes::copy_cells", copy.cells.count, copy);
  runtime()->wait({});
}

}  // namespace chemlanes::detail::batch
