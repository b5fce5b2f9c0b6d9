// Compiles the GPU kernels with NVRTC, which needs no GPU.
#include <gmock/gmock.h>

#include <cstdlib>

#include "chemlanes/batch/engines/choice.hpp"
#include "chemlanes/batch/engines/team/cuda_engine.hpp"
#include "chemlanes/error.hpp"
#include "support/scratch_folder.hpp"

namespace chemlanes::detail {

using namespace compiled;

namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Compile : public ::testing::Test {
 protected:
  void SetUp() override {
    try {
      static_cast<void>(describe_nvrtc({90}));
    } catch (const SystemError& error) {
      if (std::getenv("CHEMLANES_NVRTC")) throw;
      GTEST_SKIP() << error.what();
    }
    setenv("CHEMLANES_CACHE", scratch_.path().c_str(), 1);
  }
  void TearDown() override {
    on_compiling({});
    setenv("CHEMLANES_CACHE", earlier_cache_.c_str(), 1);
  }

 private:
  test::ScratchFolder scratch_;
  const std::string earlier_cache_ = std::getenv("CHEMLANES_CACHE") ? std::getenv("CHEMLANES_CACHE") : "";
};

TEST_F(Compile, EveryKernelWithEveryRateForm) {
  Options options;
  options.lanes = Lanes::compiled;
  const std::vector<KernelSource> sources =
      batch::gpu_sources(read_mechanism("tests/kinetics/every-form.yaml"), options).sources;
  std::vector<const char*> entries{"chemlanes_team_diagonal", "chemlanes_team_advance", "chemlanes_helper_0"};
  entries.resize(entries.size() + batch::job_kernel_sources().size(), "chemlanes_job");
  entries.insert(entries.end(), {"chemlanes_compiled_diagonal", "chemlanes_compiled_advance"});
  const std::vector<Cubin> cubins = compile_kernels(sources, {90});
  ASSERT_EQ(cubins.size(), std::size(entries));
  for (std::size_t i = 0; i < cubins.size(); ++i) {
    EXPECT_EQ(cubins[i].bytes.substr(1, 3), "ELF") << entries[i];
    EXPECT_NE(cubins[i].bytes.find(entries[i]), std::string::npos) << entries[i];
  }
}

TEST_F(Compile, TheCacheIsKeyedOnTextOptionsAndArchitectureAndOnlyAMissIsAnnounced) {
  std::vector<std::string> announced;
  on_compiling([&](const std::string& name) { announced.push_back(name); });
  const std::string text = "__global__ void square(double* x) { *x *= *x; }";
  const auto is_cached = [](const KernelSource& source, int architecture) {
    return compile_kernels({source}, {architecture}).front().was_cached;
  };
  EXPECT_FALSE(is_cached({"first", text}, 90));
  EXPECT_TRUE(is_cached({"again", text}, 90));
  EXPECT_FALSE(is_cached({"architecture", text}, 80));
  EXPECT_FALSE(is_cached({"text", text + "\n"}, 90));
  EXPECT_FALSE(is_cached({"options", text, {}}, 90));
  EXPECT_THAT(announced, ::testing::ElementsAre("first", "architecture", "text", "options"));
}

TEST_F(Compile, AFailureNamesItsCause) {
  const auto expect_error = [](const char* text, CompileTarget target, const char* cause) {
    EXPECT_THAT(
        [&] {
          return compile_kernels({{"a kernel", text}}, target);
        },
        ThrowsMessage<SystemError>(HasSubstr(cause)));
  };
  expect_error("int x = undeclared;", {90}, "undeclared");
  expect_error("", {99}, "does not compile for sm_99");
  expect_error("", {60}, "need sm_70");
  expect_error("", {90, 11080}, "newer than the driver");
}

}  // namespace
}  // namespace chemlanes::detail
