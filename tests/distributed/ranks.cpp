#include "distributed/ranks.hpp"

#include <cstdlib>
#include <new>

#include "chemlanes/error.hpp"
#include "support/solver_fixture.hpp"

namespace chemlanes::testing {

thread_local std::int64_t allocations = 0, failing_allocation = 0;

int my_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

int rank_count() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

std::int64_t sum_over_ranks(std::int64_t value) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  return value;
}

const Mechanism& hydrogen() {
  static const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  return mechanism;
}

Recipe one_busy_rank(unsigned variety) { return {20, my_rank() == rank_count() - 1 ? 0.8 : 0, variety}; }

Report expect_same_as_alone(const Solver& solver, Balancer& balancer, const Recipe& recipe) {
  SampleCells alone(solver, recipe), shared(solver, recipe);
  const Report expected = solver.advance(alone.cells, alone.dt),
               report = balancer.advance(shared.cells, shared.dt);
  const auto totals = [](const Report& of) {
    return std::vector{of.advanced, of.repaired, of.skipped, of.failed, of.steps};
  };
  EXPECT_EQ(totals(report), totals(expected)) << "variety " << recipe.variety << " on rank " << my_rank();
  EXPECT_TRUE(shared.bytes() == alone.bytes()) << "variety " << recipe.variety << " on rank " << my_rank();
  return report;
}

std::string error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const InputError& error) {
    return std::string("input: ") + error.what();
  } catch (const SystemError& error) {
    return std::string("system: ") + error.what();
  }
  return "";
}

}  // namespace chemlanes::testing

using namespace chemlanes;
using namespace chemlanes::testing;

/// Apart, since nvcc compiles operator new for the device too.
static void* allocate(std::size_t bytes) {
  void* memory = ++allocations == failing_allocation ? nullptr : std::malloc(bytes == 0 ? 1 : bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void* operator new(std::size_t bytes) { return allocate(bytes); }
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  start_kokkos();
  const Solver solver(hydrogen());
  const std::string not_running =
      "input: MPI is not running; use a balancer between MPI_Init and MPI_Finalize";
  const std::string too_early = error_of([&] { Balancer(solver, MPI_COMM_WORLD); });

  MPI_Init(&argc, &argv);
  Balancer survivor(solver, MPI_COMM_WORLD);
  const int result = RUN_ALL_TESTS();
  MPI_Finalize();

  EXPECT_EQ(too_early, not_running);
  EXPECT_EQ(error_of([&] { static_cast<void>(survivor.advance({}, 1)); }), not_running);
  return result != 0 || ::testing::Test::HasFailure();
}
