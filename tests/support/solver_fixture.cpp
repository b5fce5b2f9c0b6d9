#include "support/solver_fixture.hpp"

#include <Kokkos_Core.hpp>
#include <cstdlib>
#include <stdexcept>

#include "chemlanes/batch/arguments/names.hpp"
#include "chemlanes/batch/engines/describe.hpp"
#include "chemlanes/compiled/compiler.hpp"
#include "chemlanes/device/cuda.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/error.hpp"
#include "support/placement.hpp"

namespace chemlanes::testing {
namespace {

enum class Call { advance, rates, equilibrate };

Batch run(const Mechanism& mechanism, const Options& options, Batch batch, Call call, double dt = 0) {
  start_kokkos();
  const Solver solver(mechanism, options);
  for (auto* output : {&batch.density, &batch.heat_release_rate, &batch.step_size})
    output->resize(batch.size());
  for (auto* output : {&batch.status, &batch.steps}) output->resize(batch.size());
  Placement place(solver);
  Cells cells;
  cells.given = Given::pressure;
  cells.temperature = place.per_cell(batch.temperature);
  cells.pressure = place.per_cell(batch.pressure);
  cells.density = place.per_cell(batch.density);
  cells.mass_fractions = place.per_column(batch.mass_fractions, batch.size());
  cells.dt = place.input(batch.dt);
  cells.mask = place.input(batch.mask);
  cells.step_size = place.per_cell(batch.step_size);
  cells.rate_multipliers = place.per_column<const double>(batch.rate_multipliers, batch.size());
  cells.species_sources = place.per_column<const double>(batch.species_sources, batch.size());
  cells.energy_source = place.input(batch.energy_source);
  cells.status = place.per_cell(batch.status);
  cells.steps = place.per_cell(batch.steps);
  cells.mean_rates = place.per_column(batch.mean_rates, batch.size());
  cells.heat_release_rate = place.per_cell(batch.heat_release_rate);
  cells.chemical_time = place.per_cell(batch.chemical_time);
  Rates rates;
  rates.production_rates = place.per_column(batch.production_rates, batch.size());
  rates.jacobian = place.per_column(batch.jacobian, batch.size());
  const Kokkos::DefaultExecutionSpace space;
  batch.report = call == Call::advance ? solver.advance(space, cells, dt)
                 : call == Call::rates ? solver.rates(space, cells, rates)
                                       : solver.equilibrate(space, cells);
  place.bring_back();
  return batch;
}

}  // namespace

void* Placement::place(void* original, std::size_t bytes) {
  if (!gpu_ || bytes == 0) return original;
  copies_.push_back({original, gpu_->allocate("copy", bytes), bytes});
  gpu_->upload({}, copies_.back().placed.get(), original, bytes);
  return copies_.back().placed.get();
}

void Placement::bring_back() const {
  for (const Copy& copy : copies_) gpu_->download({}, copy.original, copy.placed.get(), copy.bytes);
}

bool has_nvidia_gpu() {
  try {
    const int architecture = detail::device::cuda_properties(0).architecture;
    return !detail::compiled::describe_nvrtc({architecture, detail::device::cuda_driver_version()}).empty();
  } catch (const SystemError&) {
    return false;
  }
}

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
  return run(mechanism, options, std::move(batch), Call::advance, dt);
}

Batch rates(const Mechanism& mechanism, const Options& options, Batch batch) {
  batch.production_rates.resize(batch.mass_fractions.size());
  batch.chemical_time.resize(batch.size());
  return run(mechanism, options, std::move(batch), Call::rates);
}

Batch equilibrate(const Mechanism& mechanism, const Options& options, Batch batch) {
  return run(mechanism, options, std::move(batch), Call::equilibrate);
}

std::vector<Lanes> every_lanes() {
  std::vector<Lanes> all{Lanes::serial, Lanes::simd, Lanes::team};
  if (has_nvidia_gpu()) all.push_back(Lanes::compiled);
  return all;
}

std::vector<Options> every_lanes_type(const Options& base) {
  std::vector<Options> all;
  for (const Lanes lanes : every_lanes()) all.emplace_back(base).lanes = lanes;
  if (has_nvidia_gpu() && !detail::device::kokkos_has_gpu()) {
    all.emplace_back(base).lanes = Lanes::team;
    all.back().device = DeviceKind::gpu;
  }
  return all;
}

std::vector<Options> every_lanes_and_solver(const Options& base) {
  std::vector<Options> all;
  for (Options options : every_lanes_type(base)) {
    for (const LinearSolver solver :
         {LinearSolver::sparse, LinearSolver::dense, LinearSolver::kokkos_kernels}) {
      options.linear_solver = solver;
      const bool batched = options.lanes == Lanes::team && options.device == DeviceKind::automatic &&
                           detail::batch::summarise_build().kokkos_kernels;
      const bool offered = solver == LinearSolver::dense ? options.lanes != Lanes::compiled : batched;
      if (solver == LinearSolver::sparse || offered) all.push_back(options);
    }
  }
  return all;
}

std::string describe(const Options& options) {
  using detail::batch::name_of;
  return "lanes " + std::string(name_of(options.lanes)) + ", device " + std::string(name_of(options.device)) +
         ", linear solver " + std::string(name_of(options.linear_solver));
}

}  // namespace chemlanes::testing
