#include "chemlanes/batch/engines/host_arrays.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <numeric>

#include "chemlanes/device/pinned_copier.hpp"

namespace chemlanes::detail {

using namespace batch;
using namespace device;

namespace {

/// A device that reaches none of the caller's memory.
struct SeparateMemory final : DeviceRuntime {
  int allocations = 0, uploads = 0;

  bool is_gpu() const override { return true; }
  bool holds(const void* /*address*/) const override { return false; }
  bool queues_on(const Space& /*space*/) const override { return false; }
  std::shared_ptr<void> allocate(const char* /*label*/, std::size_t bytes) override {
    ++allocations;
    return {::operator new(bytes), [](void* memory) { ::operator delete(memory); }};
  }
  std::shared_ptr<void> allocate_pinned(std::size_t bytes) override { return allocate("", bytes); }
  std::shared_ptr<const Space> make_stream() override { return std::make_shared<Space>(); }
  void clear(const Space& /*space*/, void* memory, std::size_t bytes) override {
    std::memset(memory, 0, bytes);
  }
  void upload(const Space& /*space*/, void* to, const void* from, std::size_t bytes) override {
    ++uploads;
    std::memcpy(to, from, bytes);
  }
  void download(const Space& /*space*/, void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }
  void wait(const Space& /*space*/) override {}
};

TEST(PinnedCopier, CarriesAnArrayOfSeveralPiecesBothWays) {
  SeparateMemory gpu;
  const PinnedCopier copier(gpu);
  std::vector<int> given(700001), on_device(given.size()), returned(given.size());
  std::iota(given.begin(), given.end(), 1);
  copier.upload(on_device.data(), given.data(), sizeof(int) * given.size());
  copier.download(returned.data(), on_device.data(), sizeof(int) * given.size());
  EXPECT_GT(gpu.uploads, 1);
  EXPECT_EQ(on_device, given);
  EXPECT_EQ(returned, given);
}

struct IdleEngine final : Engine {
  using Engine::Engine;
  Report run(const Space& /*space*/, const CellData& /*data*/) override { return {}; }
  Report run(const Space& /*space*/, const CellData& /*data*/, AnyJob& /*job*/) override { return {}; }
};

class HostArraysTest : public ::testing::Test {
 protected:
  static constexpr int species = 10, cells = 3 * 2 * 2;

  HostArraysTest() {
    std::iota(memory.begin(), memory.end(), 1.0);
    data.count = cells;
    data.extents[0] = 3;
    data.extents[1] = 2;
  }

  /// What a kernel might do: it negates the state, in the species' own columns.
  static void negate(const CellData& call) {
    for (int cell = 0; cell < cells; ++cell) {
      const CellIndex at = call.place(cell);
      if (call.new_temperature) call.new_temperature(at) *= -1;
      for (int k = 0; k < species; ++k) call.new_composition(at, k) = -call.composition(at, k);
    }
  }

  /// Expects that through copies, the caller's memory ends as it would have without them.
  void expect_as_in_place(Engine& engine) {
    data.composition = data.new_composition.as<const double>();
    const std::vector<double> before = memory;
    negate(data);
    const std::vector<double> expected = memory;
    std::copy(before.begin(), before.end(), memory.begin());

    CellData staged = data;
    HostArrays arrays(engine, space, staged);
    negate(staged);
    EXPECT_EQ(memory, before);
    EXPECT_EQ(staged.composition.data, staged.new_composition.data);
    arrays.copy_back();
    EXPECT_EQ(memory, expected);
  }

  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  const std::shared_ptr<SeparateMemory> device = std::make_shared<SeparateMemory>();
  const Space space;
  std::vector<double> memory = std::vector<double>(1000);
  CellData data;
};

TEST_F(HostArraysTest, EveryLayoutComesBackAndItsGapsAreUntouched) {
  IdleEngine engine(mechanism, {}, {}, device);
  std::vector<double*> pointers;
  for (int k = 0; k < species; ++k) pointers.push_back(&memory[500 - 20 * k]);
  const Strided<double> layouts[] = {{&memory[5], nullptr, {10, 30, 60}, 1, species},
                                     {&memory[5], nullptr, {4, 2, 1}, 12, species},
                                     {&memory[5], nullptr, {1, 5, 20}, 50, species},
                                     {&memory[900], nullptr, {-10, -30, -60}, 1, species},
                                     {nullptr, pointers.data(), {1, 3, 6}, 0, species}};
  const int earlier = device->allocations;
  for (const Strided<double>& layout : layouts) {
    data.new_composition = layout;
    const int uploads = device->uploads;
    expect_as_in_place(engine);
    EXPECT_EQ(device->uploads, uploads + 1);
  }
  EXPECT_EQ(device->allocations, earlier + 1);
}

TEST_F(HostArraysTest, AColumnThatIsLeftAloneMayBeAnotherArray) {
  Options options;
  options.species = mechanism.species_names();
  options.species.emplace_back();
  IdleEngine engine(mechanism, options, {}, device);
  data.new_composition = {memory.data(), nullptr, {11, 33, 66}, 1, species + 1};
  data.new_temperature = {&memory[species], nullptr, {11, 33, 66}};
  data.temperature = data.new_temperature.as<const double>();
  expect_as_in_place(engine);
}

}  // namespace
}  // namespace chemlanes::detail
