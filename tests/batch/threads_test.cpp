// What the host's threads share. These tests start their own threads, since ThreadSanitizer cannot see how
// OpenMP's runtime orders its.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <thread>
#include <utility>
#include <vector>

#include "chemlanes/batch/engines/host/host_queue.hpp"
#include "chemlanes/batch/solver.hpp"

namespace chemlanes::detail {

using namespace batch;

namespace {

using Numbers = std::vector<std::int64_t>;

template <class Work>
void on_threads(int count, const Work& work) {
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int thread = 0; thread < count; ++thread) threads.emplace_back(work, thread);
  for (std::thread& thread : threads) thread.join();
}

/// Empties a pass on all of the round's threads, and returns the cells that were handed out, sorted.
template <class Visit>
Numbers drain(HostRound& round, const Visit& visit) {
  std::vector<Numbers> taken(round.threads);
  on_threads(round.threads, [&](int thread) {
    HostQueue queue(round);
    for (Deferred next = queue.next(); next.cell >= 0; next = queue.next()) {
      taken[thread].push_back(next.cell);
      visit(queue, next);
    }
    EXPECT_LT(queue.next().cell, 0) << "an empty queue stays empty";
  });
  Numbers all;
  for (const Numbers& part : taken) all.insert(all.end(), part.begin(), part.end());
  std::sort(all.begin(), all.end());
  return all;
}

void start_adaptive_pass(HostRound& round) {
  round.taken = 0;
  round.size = round.costly + round.others;
  round.pass = Pass::adaptive;
}

TEST(HostQueue, HandsOutEachCellOnceInEachPass) {
  for (const int size : {1, 5, 64, 20011}) {
    for (const int every : {1, 3}) {  // With 1, the two ends of the deferred list meet.
      std::vector<Deferred> list(size);
      HostRound round;
      round.first_cell = 300;
      round.size = size;
      round.deferred = {list.data(), size};
      std::vector<std::int8_t> attempts(size);
      round.attempts = attempts.data();
      round.threads = 6;
      Numbers expected(size);
      std::iota(expected.begin(), expected.end(), round.first_cell);

      const auto pass_on_some = [&](HostQueue& queue, const Deferred& next) {
        if (every == 1 || next.cell % 5 != 0) queue.pass_on(next.cell, static_cast<int>(next.cell % 2));
      };
      EXPECT_EQ(drain(round, pass_on_some), expected);

      round.taken = 0;
      round.pass = Pass::quick;
      const auto has_ended = [&](std::int64_t cell) { return every != 1 && cell % 5 == 0; };
      expected.erase(std::remove_if(expected.begin(), expected.end(), has_ended), expected.end());
      const auto defer_some = [&](HostQueue& queue, const Deferred& next) {
        EXPECT_EQ(next.attempts, next.cell % 2);
        if (next.cell % every == 0)
          queue.defer({next.cell, 0.5 * static_cast<double>(next.cell), 1,
                       static_cast<int>(next.cell % Deferred::costs)});
      };
      EXPECT_EQ(drain(round, defer_some), expected);

      start_adaptive_pass(round);
      const auto was_finished = [&](std::int64_t cell) { return cell % every != 0; };
      expected.erase(std::remove_if(expected.begin(), expected.end(), was_finished), expected.end());
      const auto check_step = [](HostQueue& /*queue*/, const Deferred& next) {
        EXPECT_EQ(next.first_step, 0.5 * static_cast<double>(next.cell));
      };
      EXPECT_EQ(drain(round, check_step), expected);
    }
  }
}

TEST(HostQueue, HandsOutTheCostlyCellsFirst) {
  std::vector<Deferred> list(4);
  HostRound round;
  round.deferred = {list.data(), 4};
  HostQueue first_pass(round);
  for (const int cell : {0, 1, 2, 3}) first_pass.defer({cell, 1, 1, cell % 2 == 0 ? 0 : Deferred::costs - 1});
  start_adaptive_pass(round);
  HostQueue queue(round);
  for (const int cell : {1, 3, 0, 2, -1}) EXPECT_EQ(queue.next().cell, cell);
}

/// Hydrogen and oxygen, each cell hotter than the one before.
struct Field {
  std::int64_t count, species;
  std::vector<double> temperature, fractions, heat_release_rate;
  double pressure = 101325;

  Field(const Mechanism& mechanism, std::int64_t cells, double coldest)
      : count(cells),
        species(mechanism.species_count()),
        temperature(cells),
        fractions(cells * species),
        heat_release_rate(cells) {
    for (std::int64_t cell = 0; cell < count; ++cell) {
      temperature[cell] = coldest + static_cast<double>(cell % 50) * 10;
      fractions[cell * species + mechanism.species_index("H2")] = 0.1;
      fractions[cell * species + mechanism.species_index("O2")] = 0.9;
    }
  }

  Cells cells() {
    Cells result;
    result.temperature = {temperature.data(), count};
    result.pressure = {&std::as_const(pressure), {count, 0}};
    result.mass_fractions = {fractions.data(), {count, species}, {species, 1}};
    result.heat_release_rate = {heat_release_rate.data(), count};
    return result;
  }
};

Options on_simd_lanes() {
  Options options;
  options.lanes = Lanes::simd;
  return options;
}

TEST(ConcurrentCalls, GiveTheBitsOfCallsInTurn) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  const Solver solver(mechanism, on_simd_lanes());
  constexpr int threads = 4;
  std::vector<Field> in_turn;
  in_turn.reserve(threads);
  for (int thread = 0; thread < threads; ++thread)
    in_turn.emplace_back(mechanism, 3 + 11 * thread, 1100 + thread);
  std::vector<Field> at_once = in_turn;

  // The calls differ in size and kind, so the memory that the solver keeps passes from one kind to another.
  const auto work = [&](Field& field) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): copies share an engine.
    const Solver copy = solver;
    Diagnostics diagnostics;
    for (int step = 0; step < 3; ++step) {
      EXPECT_EQ(solver.advance(field.cells(), 2e-5).advanced, field.count);
      EXPECT_EQ(copy.advance(field.cells(), 2e-5, diagnostics).advanced, field.count);
      EXPECT_EQ(diagnostics.total().temperature.highest,
                *std::max_element(field.temperature.begin(), field.temperature.end()));
      EXPECT_EQ(solver.rates(field.cells(), {}).failed, 0);
    }
  };
  on_threads(threads, [&](int thread) { work(at_once[thread]); });
  for (int thread = 0; thread < threads; ++thread) {
    work(in_turn[thread]);
    EXPECT_GT(in_turn[thread].temperature[0], 2000);
    EXPECT_EQ(at_once[thread].temperature, in_turn[thread].temperature);
    EXPECT_EQ(at_once[thread].fractions, in_turn[thread].fractions);
    EXPECT_EQ(at_once[thread].heat_release_rate, in_turn[thread].heat_release_rate);
  }
}

}  // namespace
}  // namespace chemlanes::detail
