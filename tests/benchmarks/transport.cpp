// The part of `tools/benchmark.py transport` that needs the library:
//   benchmark_transport MECHANISM cpu|gpu CELLS
// It prints, as JSON, the speed and the operations for random cells: of the viscosity, the conductivity and
// the diffusion coefficients, and of those with thermal diffusion.
#include <cstdio>
#include <ctime>

#include "benchmarks/counted_operations.hpp"
#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"

namespace {

using namespace chemlanes;
using namespace chemlanes::benchmarks;

/// Arrays of cells where the solver's lanes run, laid out as is usual there.
class Arrays {
 public:
  Arrays(const Solver& solver, std::int64_t count)
      : runtime_(solver.engine().runtime()), count_(count), species_(solver.mechanism().species_count()) {}

  template <class Value>
  PerCell<double> per_cell(const Value& value) {
    return {filled(count_, value), count_};
  }

  template <class Value>
  PerSpecies<double> per_species(const Value& value) {
    double* data = filled(count_ * species_, value);
    if (runtime_) return {data, Axes(count_, 1), Axis{species_, count_}};
    return {data, Axes(count_, species_), Axis{species_, 1}};
  }

 private:
  template <class Value>
  double* filled(std::int64_t size, const Value& value) {
    std::vector<double>& values = on_host_.emplace_back(size);
    std::generate(values.begin(), values.end(), value);
    if (!runtime_) return values.data();
    void* copy = on_device_.emplace_back(runtime_->allocate("benchmark", sizeof(double) * size)).get();
    runtime_->upload({}, copy, values.data(), sizeof(double) * size);
    return static_cast<double*>(copy);
  }

  detail::device::DeviceRuntime* runtime_;
  std::int64_t count_, species_;
  std::vector<std::vector<double>> on_host_;
  std::vector<std::shared_ptr<void>> on_device_;
};

/// The median time of five calls, after one that makes the fits. A core's is its CPU time.
double median_seconds(const Solver& solver, const Cells& cells, const Transport& outputs) {
  std::vector<double> times;
  for (int round = 0; round < 6; ++round) {
    const std::clock_t start = std::clock();
    const double wall = seconds([&] {
      if (solver.transport(cells, outputs).failed > 0) std::abort();
    });
    times.push_back(solver.runs_on_device() ? wall
                                            : static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::sort(times.begin() + 1, times.end());
  return times[3];
}

void measure(const Solver& solver, std::int64_t count) {
  std::mt19937 random(1);
  const auto around = [&random](double mean, double spread) {
    return [&random, mean, spread] {
      return mean * std::uniform_real_distribution(1 - spread, 1 + spread)(random);
    };
  };
  const auto zero = [] { return 0.0; };
  Arrays arrays(solver, count);
  Cells cells;
  cells.temperature = arrays.per_cell(around(1500, 0.8));
  cells.pressure = arrays.per_cell(around(1e5, 0.5));
  cells.mass_fractions = arrays.per_species(around(1.0 / solver.mechanism().species_count(), 0.04));
  Transport outputs;
  outputs.viscosity = arrays.per_cell(zero);
  outputs.thermal_conductivity = arrays.per_cell(zero);
  outputs.diffusion_coefficients = arrays.per_species(zero);
  for (const bool thermal : {false, true}) {
    if (thermal) outputs.thermal_diffusion_coefficients = arrays.per_species(zero);
    std::printf("\"%s\": {\"cells_per_second\": %.4g, \"operations\": %.0f}, ", thermal ? "thermal" : "usual",
                static_cast<double>(count) / median_seconds(solver, cells, outputs),
                transport_operations(solver.mechanism(), thermal));
  }
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) {
    std::fputs("tools/benchmark.py calls this program.\n", stderr);
    return 2;
  }
#ifndef __OPTIMIZE__
  std::fputs("This build is not optimised, so it cannot measure the core's peak.\n", stderr);
  return 2;
#endif
  Options options;
  options.device = std::string(arguments[2]) == "gpu" ? DeviceKind::gpu : DeviceKind::cpu;
  const detail::device::KokkosSession kokkos(1);
  const Solver solver(read_mechanism(arguments[1]), options);
  std::printf("{");
  measure(solver, std::stol(arguments[3]));
  std::printf("\"core_peak\": %.4g}\n", core_peak());
}
