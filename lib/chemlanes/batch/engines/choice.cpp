// Which engine serves a Solver's options. The choice depends on the mechanism and the device, never on a
// batch.
#include "chemlanes/batch/engines/choice.hpp"

#include "chemlanes/batch/arguments/check_options.hpp"
#include "chemlanes/batch/engines/compiled/compiled_plan.hpp"
#include "chemlanes/batch/engines/team/cuda_engine.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::detail::batch {

using namespace device;

namespace {

bool is_for_host(Lanes lanes) { return lanes == Lanes::serial || lanes == Lanes::simd; }

bool uses_kokkos_kernels(const Options& options) {
  return options.linear_solver == LinearSolver::kokkos_kernels;
}

/// The GPU of a running Kokkos, or else the calling thread's.
std::shared_ptr<CudaRuntime> chosen_gpu() {
  const int of_kokkos = kokkos_cuda_gpu();
  return CudaRuntime::of(of_kokkos >= 0 ? of_kokkos : current_cuda_gpu());
}

void check_combination(const Options& options) {
  const auto refuse_if = [](bool wrong, const char* message) {
    if (wrong) throw InputError(message);
  };
  const bool on_gpu = wants_gpu(options), compiled = options.lanes == Lanes::compiled;
  refuse_if(uses_kokkos_kernels(options) && options.lanes != Lanes::team && options.lanes != Lanes::automatic,
            "the linear solver kokkos-kernels runs on team lanes only; set lanes to team or auto");
  refuse_if(
      uses_kokkos_kernels(options) && on_gpu && !kokkos_has_gpu(),
      "the linear solver kokkos-kernels needs a Kokkos that was built for the GPU; use sparse or dense");
  refuse_if(on_gpu && is_for_host(options.lanes),
            "serial and simd lanes run on the CPU, but the device is gpu; set lanes or device to auto");
  refuse_if(!on_gpu && compiled, "compiled lanes run on a GPU, but the device is cpu; set lanes to auto");
  refuse_if(!on_gpu && kokkos_has_gpu() && (options.lanes == Lanes::team || uses_kokkos_kernels(options)),
            "team lanes run on the GPU in this build, but the device is cpu; use simd lanes");
  refuse_if(compiled && options.linear_solver == LinearSolver::dense,
            "compiled lanes have a sparse linear solver only; set lanes to team or auto");
  refuse_if(compiled && kokkos_has_gpu() && !kokkos_has_cuda(),
            "compiled lanes run on NVIDIA's GPUs only; set lanes to team or auto");
}

/// A Kokkos for CUDA has team lanes without NVRTC, so there its absence is no error.
bool can_compile() {
  if (!kokkos_has_gpu()) return true;
  if (!kokkos_has_cuda()) return false;
  try {
    static_cast<void>(compiled::describe_nvrtc(target_of(*chosen_gpu())));
    return true;
  } catch (const SystemError&) {
    return false;
  }
}

/// Checks the options, and makes the automatic choices. may_compile() is asked only if its answer matters.
Options resolve(const Mechanism& mechanism, const Options& given, bool (*may_compile)()) {
  Options options = check_options(mechanism, given);
  check_combination(options);
  const bool on_gpu = wants_gpu(options);
  // In a GPU build the lanes choose the device, also for a caller who changes them in a solver's options.
  if (!kokkos_has_gpu()) options.device = on_gpu ? DeviceKind::gpu : DeviceKind::cpu;
  if (options.linear_solver == LinearSolver::automatic) options.linear_solver = LinearSolver::sparse;
  if (options.lanes != Lanes::automatic) return options;
  options.lanes = on_gpu || uses_kokkos_kernels(options) ? Lanes::team : Lanes::simd;
  if (on_gpu && options.linear_solver == LinearSolver::sparse && suits_compiled_lanes(mechanism) &&
      may_compile())
    options.lanes = Lanes::compiled;
  return options;
}

/// Returns use(options). Automatic lanes that turn out to need team lanes get them.
template <class Use>
auto with_resolved(const Mechanism& mechanism, const Options& given, bool (*may_compile)(), const Use& use) {
  try {
    return use(resolve(mechanism, given, may_compile));
  } catch (const NeedsTeamLanes&) {
    if (given.lanes != Lanes::automatic) throw;
    return use(resolve(mechanism, given, [] { return false; }));
  }
}

}  // namespace

bool wants_gpu(const Options& options) {
  if (options.device != DeviceKind::automatic) return options.device == DeviceKind::gpu;
  return options.lanes == Lanes::compiled || (kokkos_has_gpu() && !is_for_host(options.lanes));
}

bool needs_kokkos(const Options& options) {
  if (options.lanes != Lanes::automatic && options.lanes != Lanes::team) return false;
  if (wants_gpu(options) != kokkos_has_gpu()) return false;
  return kokkos_has_gpu() || options.lanes == Lanes::team || uses_kokkos_kernels(options);
}

std::shared_ptr<Engine> make_engine(const Mechanism& mechanism, const Options& given) {
  return with_resolved(mechanism, given, can_compile, [&](const Options& options) -> std::shared_ptr<Engine> {
    if (is_for_host(options.lanes)) return make_host_engine(mechanism, options);
    if (options.lanes == Lanes::compiled) return make_compiled_engine(mechanism, options, chosen_gpu());
    if (!needs_kokkos(options)) return std::make_shared<CudaEngine>(mechanism, options, chosen_gpu());
    if (!kokkos_is_running())
      throw InputError("team lanes need Kokkos; call Kokkos::initialize before making the Solver");
    if (uses_kokkos_kernels(options)) return make_kokkos_kernels_engine(mechanism, options);
    return make_kokkos_team_engine(mechanism, options);
  });
}

GpuSources gpu_sources(const Mechanism& mechanism, Options given) {
  if (given.device == DeviceKind::automatic) given.device = DeviceKind::gpu;
  if (!wants_gpu(given))
    throw InputError("the device is cpu, which has no kernels to compile; set it to gpu");
  const auto may_compile = [] { return !kokkos_has_gpu() || kokkos_has_cuda(); };
  return with_resolved(mechanism, given, may_compile, [&](const Options& options) -> GpuSources {
    if (needs_kokkos(options)) return {options.lanes, {}};
    std::vector<compiled::KernelSource> sources = common_kernel_sources();
    for (const compiled::KernelSource& source : job_kernel_sources()) sources.push_back(source);
    if (options.lanes == Lanes::compiled) {
      const CompiledPlan plan = plan_compiled(mechanism, options, TableStore());
      for (const compiled::KernelSource& source : generated_sources(plan)) sources.push_back(source);
    }
    return {options.lanes, sources};
  });
}

}  // namespace chemlanes::detail::batch
