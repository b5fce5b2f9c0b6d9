#include <fmt/format.h>

#include <CLI/Version.hpp>

#include "chemlanes/batch/engines/describe.hpp"
#include "chemlanes/compiled/kernel_cache.hpp"
#include "chemlanes/device/cuda.hpp"
#include "chemlanes/mechanism/files/bundled.hpp"
#include "chemlanes/runs/ranks/ranks.hpp"
#include "chemlanes/runs/results/results.hpp"
#include "commands/command.hpp"
#include "output/printing.hpp"

namespace chemlanes::cli {
namespace {

void summarise_libraries(const batch::BuildSummary& build, Summary& summary) {
  const std::vector<std::pair<std::string, std::string>> versions{
      {"Kokkos", build.kokkos_version},
      {"HDF5", fields::hdf5::library_version()},
      {"yaml-cpp", CHEMLANES_YAML_CPP_VERSION},
      {"xsimd", CHEMLANES_XSIMD_VERSION},
      {"fmt", fmt::format("{}.{}.{}", FMT_VERSION / 10000, FMT_VERSION / 100 % 100, FMT_VERSION % 100)},
      {"CLI11", CLI11_VERSION}};
  std::vector<std::string> words;
  Json members;
  for (const auto& [name, version] : versions) {
    words.push_back(fmt::format("{} {}", name, version));
    members.set(name, version);
  }
  if (build.kokkos_kernels) words.emplace_back("Kokkos Kernels");
  summary.add("libraries", joined(words), {{"libraries", members}, {"kokkos_kernels", build.kokkos_kernels}});
}

/// Says what --device gpu would find, or why it would fail.
void summarise_gpus(Summary& summary) {
  summary.add_members({{"cuda_driver", Json()}, {"gpus", Json::array()}, {"nvrtc", Json()}});
  compiled::CompileTarget target;
  try {
    target.driver_version = device::cuda_driver_version();
    const std::string version =
        fmt::format("{}.{}", target.driver_version / 1000, target.driver_version % 1000 / 10);
    summary.add("driver", "for CUDA " + version, {{"cuda_driver", version}});
    Json gpus;
    for (int number = 0; number < device::cuda_gpu_count(); ++number) {
      const device::CudaProperties gpu = device::cuda_properties(number);
      if (number == 0) target.architecture = gpu.architecture;
      const std::string architecture = fmt::format("sm_{}", gpu.architecture);
      gpus.push_back(
          {{"name", gpu.name}, {"architecture", architecture}, {"memory_bytes", gpu.memory_bytes}});
      summary.add(fmt::format("GPU {}", number),
                  fmt::format("{}, {}, {} MiB", gpu.name, architecture, gpu.memory_bytes >> 20),
                  {{"gpus", gpus}});
    }
  } catch (const SystemError& error) {
    summary.add("NVIDIA GPU", error.what());
  }
  try {
    const std::string nvrtc = compiled::describe_nvrtc(target);
    summary.add("NVRTC", nvrtc, {{"nvrtc", nvrtc}});
  } catch (const SystemError& error) {
    summary.add("NVRTC", error.what());
  }
  summary.add("kernel cache", compiled::cache_folder(), {{"cache", compiled::cache_folder()}});
}

ExitCode info(const Arguments& arguments) {
  const batch::BuildSummary build = batch::summarise_build();
  Summary summary(arguments);
  summary.add("version", "chemlanes " + runs::program_version(), {{"version", runs::program_version()}});
  summary.add("back end", build.back_end + (build.gpu ? " (GPU)" : " (CPU)"),
              {{"back_end", build.back_end}, {"gpu", build.gpu}});
  summary.add("SIMD", build.simd_instructions + ", width " + std::to_string(build.simd_width),
              {{"simd_instructions", build.simd_instructions}, {"simd_width", build.simd_width}});
  summary.add("threads", std::to_string(build.max_threads), {{"threads", build.max_threads}});
  const std::string mpi = runs::mpi_library();
  summary.add("MPI", mpi.empty() ? "no" : "yes, " + mpi,
              {{"mpi", !mpi.empty()}, {"mpi_library", mpi.empty() ? Json() : Json(mpi)}});
  summarise_gpus(summary);
  summarise_libraries(build, summary);
  const std::vector<std::string> bundled = mechanism::bundled_mechanisms();
  summary.add("mechanisms",
              bundled.empty() ? "none found" : joined(bundled) + " in " + mechanism::bundled_folder(),
              {{"mechanisms", bundled}, {"mechanism_folder", mechanism::bundled_folder()}});
  summary.print();
  return done;
}

}  // namespace

Command info_command() { return {"info", "Print the version and what this build can do", {}, {}, info}; }

}  // namespace chemlanes::cli
