#include "chemlanes/batch/solver.hpp"

#include <gmock/gmock.h>

#include <Kokkos_Core.hpp>
#include <thread>

#include "chemlanes/error.hpp"
#include "support/solver_fixture.hpp"

namespace chemlanes::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Host = Kokkos::DefaultHostExecutionSpace;
using Column = Kokkos::View<double*, Host>;

class SolverTest : public ::testing::Test {
 protected:
  static constexpr int count = 5;

  static void SetUpTestSuite() { start_kokkos(); }

  static Options on_host() {
    Options options;
    options.lanes = Lanes::simd;
    return options;
  }

  template <class Fractions>
  Cells fresh_cells(const Fractions& fractions) {
    const Column temperature = keep(), pressure = keep();
    for (int i = 0; i < count; ++i) {
      temperature(i) = 1100 + 50 * i;
      pressure(i) = 101325;
      fractions(i, mechanism_.species_index("H2")) = 0.1;
      fractions(i, mechanism_.species_index("O2")) = 0.9;
    }
    Cells cells;
    cells.temperature = temperature;
    cells.pressure = pressure;
    cells.mass_fractions = fractions;
    return cells;
  }

  Column keep(int size = count) { return columns_.emplace_back("column", size); }

  Mechanism mechanism_ = read_mechanism("mechanisms/h2o2.yaml");
  int species_ = mechanism_.species_count();
  Solver solver_{mechanism_, on_host()};
  std::vector<Column> columns_;
};

TEST_F(SolverTest, TakesViewsOfAnyLayoutFromTheCallersOwnThreads) {
  const Kokkos::View<double**, Kokkos::LayoutRight, Host> by_cell("by cell", count, species_);
  const Kokkos::View<double**, Kokkos::LayoutLeft, Host> by_species("by species", count, species_);
  const Kokkos::View<double***, Kokkos::LayoutRight, Host> wider("wider", count, species_, 3);
  const auto slice = Kokkos::subview(wider, Kokkos::ALL, Kokkos::ALL, 1);
  const Host space;
  std::vector<std::thread> threads;
  for (const Cells& cells : {fresh_cells(by_cell), fresh_cells(by_species), fresh_cells(slice)}) {
    threads.emplace_back([&, cells] { EXPECT_EQ(solver_.advance(space, cells, 1e-3).advanced, count); });
  }
  for (std::thread& thread : threads) thread.join();
  for (int i = 0; i < count; ++i) {
    EXPECT_GT(by_cell(i, mechanism_.species_index("H2O")), 0.5);
    for (int k = 0; k < species_; ++k) {
      EXPECT_EQ(by_species(i, k), by_cell(i, k));
      EXPECT_EQ(slice(i, k), by_cell(i, k));
      EXPECT_EQ(wider(i, k, 0), 0);
    }
  }
}

TEST_F(SolverTest, NamesAWrongArgument) {
  const Kokkos::View<double**, Host> fractions("fractions", count, species_), too_few("too few", count, 3);
  const Cells good = fresh_cells(fractions);
  const auto expect_error = [&](const auto& spoil, double dt, const char* text) {
    Cells cells = good;
    spoil(cells);
    EXPECT_THAT([&] { return solver_.advance(Host(), cells, dt); },
                ThrowsMessage<InputError>(HasSubstr(text)));
  };
  expect_error([&](Cells& cells) { cells.pressure = {}; }, 1, "neither pressure nor density");
  expect_error([&](Cells& cells) { cells.given = Given::density; }, 1, "no density");
  expect_error([&](Cells& cells) { cells.mass_fractions = {}; }, 1, "no mass_fractions");
  expect_error([&](Cells& cells) { cells.mass_fractions = too_few; }, 1, "3 species");
  expect_error([&](Cells& cells) { cells.step_size = keep(4); }, 1, "step_size has 4 cells");
  expect_error([&](Cells& /*cells*/) {}, -1, "dt is -1");
  expect_error([&](Cells& cells) { cells.dt = Column(); }, -1, "dt is -1");
}

TEST_F(SolverTest, NamesAWrongOption) {
  const auto expect_error = [&](const auto& spoil, const char* text) {
    Options options = on_host();
    spoil(options);
    EXPECT_THAT([&] { return Solver(mechanism_, options); }, ThrowsMessage<InputError>(HasSubstr(text)));
  };
  expect_error([](Options& options) { options.rtol = 0; }, "rtol");
  expect_error([](Options& options) { options.atol = std::nan(""); }, "atol");
  expect_error([](Options& options) { options.max_steps = 0; }, "max_steps");
  expect_error([](Options& options) { options.linear_solver = LinearSolver::kokkos_kernels; },
               "team lanes only");
}

TEST_F(SolverTest, TakesNoCells) {
  Cells cells;
  cells.temperature = cells.pressure = keep(0);
  cells.mass_fractions = Kokkos::View<double**, Host>();
  EXPECT_EQ(solver_.advance(Host(), cells, 1).advanced, 0);
}

}  // namespace
}  // namespace chemlanes::testing
