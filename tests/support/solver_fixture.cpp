#include "support/solver_fixture.hpp"

#include <Kokkos_Core.hpp>
#include <cstdlib>
#include <functional>
#include <stdexcept>

#include "chemlanes/batch/detail/describe.hpp"
#include "chemlanes/batch/solver.hpp"

namespace chemlanes::testing {
namespace {

/// Copies of a batch's arrays in one execution space.
template <class Space>
class Copies {
 public:
  explicit Copies(Batch& batch) : count_(batch.size()) {
    cells.given = Given::pressure;
    cells.temperature = per_cell(batch.temperature);
    cells.pressure = per_cell(batch.pressure);
    cells.density = per_cell(batch.density);
    cells.mass_fractions = per_species(batch.mass_fractions);
    if (!batch.dt.empty()) cells.dt = per_cell(batch.dt);
    if (!batch.mask.empty()) cells.mask = per_cell(batch.mask);
    cells.step_size = per_cell(batch.step_size);
    cells.status = per_cell(batch.status);
    cells.steps = per_cell(batch.steps);
    cells.heat_release_rate = per_cell(batch.heat_release_rate);
    rates.production_rates = per_species(batch.production_rates);
    cells.chemical_time = per_cell(batch.chemical_time);
  }

  void copy_back() const {
    for (const auto& copy : returns_) copy();
  }

  Cells cells;
  Rates rates;

 private:
  template <class T>
  Kokkos::View<T*, Space> per_cell(std::vector<T>& values) {
    const Kokkos::View<T*, Kokkos::HostSpace> host(values.data(), values.size());
    Kokkos::View<T*, Space> copy("copy", values.size());
    Kokkos::deep_copy(copy, host);
    returns_.emplace_back([host, copy] { Kokkos::deep_copy(host, copy); });
    return copy;
  }

  Kokkos::View<double**, Kokkos::LayoutRight, Space> per_species(std::vector<double>& values) {
    if (values.empty()) return {};
    return Kokkos::View<double**, Kokkos::LayoutRight, Space>(per_cell(values).data(), count_,
                                                              values.size() / count_);
  }

  std::size_t count_;
  std::vector<std::function<void()>> returns_;
};

template <class Space>
Report call(const Solver& solver, Batch& batch, const double* dt) {
  Copies<Space> copies(batch);
  const Report report =
      dt ? solver.advance(Space(), copies.cells, *dt) : solver.rates(Space(), copies.cells, copies.rates);
  copies.copy_back();
  return report;
}

Batch run(const Mechanism& mechanism, const Options& options, Batch batch, const double* dt) {
  start_kokkos();
  const Solver solver(mechanism, options);
  for (auto* output : {&batch.density, &batch.heat_release_rate, &batch.step_size})
    output->resize(batch.size());
  for (auto* output : {&batch.status, &batch.steps}) output->resize(batch.size());
  if (solver.runs_on_device()) {
    batch.report = call<Kokkos::DefaultExecutionSpace>(solver, batch, dt);
    return batch;
  }
  batch.report = call<Kokkos::DefaultHostExecutionSpace>(solver, batch, dt);
  return batch;
}

}  // namespace

void start_kokkos() {
  if (Kokkos::is_initialized()) return;
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  Kokkos::initialize();
  std::atexit([] { Kokkos::finalize(); });
}

void Batch::add(const Mechanism& mechanism, double kelvin, double pascal,
                const std::vector<std::pair<std::string, double>>& fractions) {
  temperature.push_back(kelvin);
  pressure.push_back(pascal);
  const std::size_t first = mass_fractions.size();
  mass_fractions.resize(first + mechanism.species_count());
  for (const auto& [name, fraction] : fractions) {
    const int index = mechanism.species_index(name);
    if (index < 0) throw std::invalid_argument("no species " + name);
    mass_fractions[first + index] = fraction;
  }
}

Batch advance(const Mechanism& mechanism, const Options& options, Batch batch, double dt) {
  return run(mechanism, options, std::move(batch), &dt);
}

Batch rates(const Mechanism& mechanism, const Options& options, Batch batch) {
  batch.production_rates.resize(batch.mass_fractions.size());
  batch.chemical_time.resize(batch.size());
  return run(mechanism, options, std::move(batch), nullptr);
}

std::vector<Options> every_lanes_type(const Options& base) {
  std::vector<Options> all;
  for (const Lanes lanes : {Lanes::serial, Lanes::simd, Lanes::team}) all.emplace_back(base).lanes = lanes;
  return all;
}

std::vector<Options> every_lanes_and_solver(const Options& base) {
  std::vector<Options> all;
  for (Options options : every_lanes_type(base)) {
    for (const LinearSolver solver :
         {LinearSolver::sparse, LinearSolver::dense, LinearSolver::kokkos_kernels}) {
      options.linear_solver = solver;
      const bool offered = options.lanes == Lanes::team && detail::summarise_build().kokkos_kernels;
      if (solver != LinearSolver::kokkos_kernels || offered) all.push_back(options);
    }
  }
  return all;
}

std::string describe(const Options& options) {
  const std::vector<std::string> lanes{"auto", "serial", "simd", "team"};
  const std::vector<std::string> solvers{"auto", "dense", "sparse", "kokkos-kernels"};
  return "lanes " + lanes[static_cast<int>(options.lanes)] + ", linear solver " +
         solvers[static_cast<int>(options.linear_solver)];
}

}  // namespace chemlanes::testing
