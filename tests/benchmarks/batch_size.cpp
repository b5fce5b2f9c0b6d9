// Times one core on a field that it is given in batches of several sizes. Run it in the project's root.
#include <cstdio>

#include "benchmarks/sample_field.hpp"

namespace {

using namespace chemlanes;
using namespace chemlanes::benchmarks;

double time_batches(const Solver& solver, Field field, std::int64_t batch) {
  return seconds([&] {
    for (std::int64_t first = 0; first < field.size(); first += batch)
      (void)solver.advance(field.cells(first, std::min(batch, field.size() - first)), field.dt);
  });
}

/// The cases take turns, and each keeps its best time.
void time_field(const Field& field) {
  const Solver packs(field.mechanism, on_lanes(Lanes::simd)),
      scalar(field.mechanism, on_lanes(Lanes::serial));
  const std::vector<std::pair<const Solver*, std::int64_t>> cases{
      {&packs, field.size()}, {&packs, 256},          {&packs, 64}, {&packs, 16}, {&packs, 4}, {&packs, 1},
      {&scalar, 1},           {&scalar, field.size()}};
  std::vector<double> least(cases.size(), 1e300);
  for (int round = 0; round < 5; ++round) {
    for (std::size_t i = 0; i < cases.size(); ++i)
      least[i] = std::min(least[i], time_batches(*cases[i].first, field, cases[i].second));
  }
  std::printf("| %s | %.0f |", field.name.c_str(), static_cast<double>(field.size()) / least[0]);
  for (std::size_t i = 1; i < cases.size(); ++i) std::printf(" %.2f |", least[0] / least[i]);
  std::printf("\n");
}

}  // namespace

int main() {
  std::printf(
      "| Field | All at once, cells/s | 256 | 64 | 16 | 4 | 1 | Serial lanes, 1 | Serial lanes, all |\n");
  time_field(stirred_field(hydrogen, 16384));
  time_field(ignition_field(methane, 8192));
  time_field(stirred_field(methane, 1024));
  time_field(stirred_field(dodecane, 512));
}
