// What the program says about GPUs, on a fake driver.
#include "cli/program.hpp"

namespace chemlanes::test {
namespace {

using testing::HasSubstr;

class GpuProgram : public Program {
 protected:
  void SetUp() override {
    if (succeed("info --json").json()["gpu"].as<bool>()) GTEST_SKIP() << "Kokkos links the real driver";
    fresh_cells({2});
  }

  Outcome run_with(const std::string& variables, const std::string& arguments) {
    return run(arguments,
               "export LD_LIBRARY_PATH='" CHEMLANES_FAKE_DRIVER "':\"$LD_LIBRARY_PATH\" " + variables);
  }

  static void expect_failure(const Outcome& outcome, const std::string& cause, const std::string& remedy) {
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_THAT(outcome.err, HasSubstr(remedy));
  }

  const std::string on_gpu = "run hydrogen.yaml in.h5 -o out.h5 --dt 1us --device gpu";
};

TEST_F(GpuProgram, WhatIsMissingIsNamedWithItsRemedyAndNothingIsWritten) {
  const std::set<std::string> before = names_in(folder.path());
  expect_failure(run_with("FAKE_CUDA_INIT=100", on_gpu), "sees no GPU", "CUDA_VISIBLE_DEVICES");
  expect_failure(run_with("FAKE_CUDA_INIT=803", on_gpu), "does not start (a fake error)", "nvidia-smi");
  expect_failure(run_with("FAKE_CUDA_VERSION=11080", on_gpu), "for CUDA 11.8", "525 or later");
  expect_failure(run_with("", on_gpu), "no room", "fewer cells");
  expect_failure(run_with("CHEMLANES_NVRTC=absent.so", "compile hydrogen.yaml"), "absent.so", "cuda-nvrtc");
  expect_failure(run_with("FAKE_CUDA_INIT=100", "compile hydrogen.yaml"), "sees no GPU", "--arch");
  EXPECT_EQ(names_in(folder.path()), before);
}

TEST_F(GpuProgram, WithoutADriverTheGpuIsRefusedAndTheCpuRuns) {
  if (succeed("info --json").json()["cuda_driver"].IsScalar()) GTEST_SKIP() << "This machine has a driver";
  expect_failure(run(on_gpu), "no NVIDIA driver", "install one");
  succeed("run hydrogen.yaml in.h5 -o out.h5 --dt 1us --device cpu");
}

TEST_F(GpuProgram, InfoSaysWhatItFound) {
  const YAML::Node found = run_with("CHEMLANES_NVRTC=absent.so", "info --json").json();
  EXPECT_EQ(found["gpus"][0]["name"].as<std::string>(), "Fake GPU");
  EXPECT_EQ(found["gpus"][0]["architecture"].as<std::string>(), "sm_90");
  EXPECT_EQ(found["cuda_driver"].as<std::string>(), "13.0");
  EXPECT_TRUE(found["nvrtc"].IsNull());
  const Outcome none = run_with("FAKE_CUDA_INIT=100", "info");
  EXPECT_EQ(none.code, 0);
  EXPECT_THAT(none.out, HasSubstr("sees no GPU"));
}

TEST_F(GpuProgram, WrongOptionsAreRefusedWithoutAGpu) {
  expect_refusal(on_gpu + " --lanes simd", "run on the CPU");
  expect_refusal("compile hydrogen.yaml --arch hopper", "such as sm_90");
  expect_refusal("compile hydrogen.yaml --arch sm_90 --device cpu", "no kernels to compile");
}

}  // namespace
}  // namespace chemlanes::test
