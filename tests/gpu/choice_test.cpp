#include "chemlanes/batch/engines/choice.hpp"

#include <gmock/gmock.h>

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/error.hpp"

namespace chemlanes::detail {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Options with(DeviceKind device, Lanes lanes, LinearSolver linear_solver = LinearSolver::automatic) {
  Options options;
  options.device = device;
  options.lanes = lanes;
  options.linear_solver = linear_solver;
  return options;
}

class Choice : public ::testing::Test {
 protected:
  const Mechanism hydrogen = read_mechanism("mechanisms/h2o2.yaml");
};

TEST_F(Choice, OptionsThatContradictEachOtherAreRefusedBeforeAnyGpuIsSought) {
  const auto expect_refusal = [&](const Options& options, const char* text) {
    EXPECT_THAT([&] { Solver(hydrogen, options); }, ThrowsMessage<InputError>(HasSubstr(text)));
  };
  expect_refusal(with(DeviceKind::gpu, Lanes::simd), "run on the CPU");
  expect_refusal(with(DeviceKind::cpu, Lanes::compiled), "run on a GPU");
  expect_refusal(with(DeviceKind::gpu, Lanes::compiled, LinearSolver::dense), "sparse linear solver only");
  expect_refusal(with(DeviceKind::gpu, Lanes::compiled, LinearSolver::kokkos_kernels), "team lanes only");
}

TEST_F(Choice, TheCpuNeedsNoKokkosInAnyBuild) {
  for (const Options& options :
       {with(DeviceKind::cpu, Lanes::automatic), with(DeviceKind::automatic, Lanes::simd)}) {
    EXPECT_FALSE(batch::needs_kokkos(options));
    const Solver solver(hydrogen, options);
    EXPECT_EQ(solver.options().lanes, Lanes::simd);
    EXPECT_FALSE(solver.runs_on_device());
  }
}

TEST_F(Choice, AGpuGetsCompiledLanesUnlessTheMatrixIsDense) {
  if (device::kokkos_has_gpu() && !device::kokkos_has_cuda())
    GTEST_SKIP() << "Compiled lanes are for NVIDIA's GPUs";
  EXPECT_EQ(batch::gpu_sources(hydrogen, {}).lanes, Lanes::compiled);
  EXPECT_EQ(batch::gpu_sources(hydrogen, with(DeviceKind::gpu, Lanes::automatic, LinearSolver::dense)).lanes,
            Lanes::team);
}

TEST_F(Choice, TolerancesAreArgumentsAndNoNameEntersTheSource) {
  if (device::kokkos_has_gpu() && !device::kokkos_has_cuda())
    GTEST_SKIP() << "Compiled lanes are for NVIDIA's GPUs";
  Options first, second;
  second.rtol = 1e-5;
  second.atol = 1e-12;
  first.rate_multipliers.assign(hydrogen.reaction_count(), 2);
  second.rate_multipliers.assign(hydrogen.reaction_count(), 3);
  const std::string text = batch::gpu_sources(hydrogen, first).sources.back().text;
  EXPECT_TRUE(text == batch::gpu_sources(hydrogen, second).sources.back().text);
  for (const std::string& name : {std::string("H2O2"), hydrogen.name(), hydrogen.phase()})
    EXPECT_EQ(text.find(name), std::string::npos) << name;
}

}  // namespace
}  // namespace chemlanes::detail
