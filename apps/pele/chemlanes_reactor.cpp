#include "chemlanes_reactor.hpp"

#include <AMReX_IArrayBox.H>

#include <algorithm>
#include <sstream>
#include <type_traits>
#include <vector>

#if defined(AMREX_USE_GPU) && !defined(AMREX_USE_CUDA)
#error "ReactorChemlanes runs on CPUs and, with CUDA, on NVIDIA's GPUs"
#endif

namespace pele::physics::reactions {
namespace {

using amrex::Real;
using chemlanes::pele::BoxArrays;
using chemlanes::pele::covered;

static_assert(std::is_same_v<Real, double>, "ReactorChemlanes needs PRECISION = DOUBLE");
static_assert(std::is_same_v<PhysicsType::eos_type, eos::Fuego>, "ReactorChemlanes needs Eos_Model = Fuego");

#ifdef AMREX_USE_GPU
constexpr bool on_gpu = true;
#else
constexpr bool on_gpu = false;
constexpr void* stream = nullptr;  // It stands in for the argument that react lacks.
#endif

chemlanes::pele::Settings read_settings(int reactor_type) {
  chemlanes::pele::Settings settings;
  settings.holds_enthalpy = reactor_type == ReactorTypes::h_reactor_type;
  settings.on_gpu = on_gpu;

  const amrex::ParmParse ode("ode");
  ode.query("rtol", settings.rtol);
  // A large ode.atol is meant to be multiplied by typical values, so it may only tighten the default.
  double ode_atol = settings.atol;
  ode.query("atol", ode_atol);
  settings.atol = std::min(settings.atol, ode_atol);

  const amrex::ParmParse inputs("chemlanes");
  if (inputs.query("mechanism", settings.mechanism) == 0)
    amrex::Abort(
        "ReactorChemlanes: set chemlanes.mechanism to the mechanism.yaml of the case's Chemistry_Model");
  inputs.query("thermo_file", settings.thermo_file);
  inputs.query("phase", settings.phase);
  inputs.query("rtol", settings.rtol);
  inputs.query("atol", settings.atol);
  inputs.query("repair_limit", settings.repair_limit);
  inputs.query("max_steps", settings.max_steps);
  return settings;
}

chemlanes::pele::CaseSpecies case_species() {
  chemlanes::pele::CaseSpecies species;
  amrex::Vector<std::string> names;
  eos::speciesNames<PhysicsType::eos_type>(names);
  species.names.assign(names.begin(), names.end());
  species.molecular_weights.resize(NUM_SPECIES);
  PhysicsType::eos().molecular_weight(species.molecular_weights.data());
  species.enthalpies = [](double temperature) {
    std::vector<double> enthalpies(NUM_SPECIES);
    PhysicsType::eos().T2Hi(temperature, enthalpies.data());
    return enthalpies;
  };
  return species;
}

/// Describes the part of `field` that lies in `box`, which may be a tile of it.
template <class T>
chemlanes_array describe(const amrex::Array4<T>& field, const amrex::Box& box, int columns = 0) {
  const amrex::Dim3 first = amrex::lbound(box), length = amrex::length(box);
  return {field.ptr(first.x, first.y, first.z),
          /*pointers=*/nullptr,
          std::is_same_v<T, int> ? CHEMLANES_INT : CHEMLANES_DOUBLE,
          /*axes=*/3,
          {length.x, length.y, length.z},
          {1, field.jstride, field.kstride},
          columns,
          columns > 0 ? field.nstride : 0,
          /*scale=*/0,
          /*reserved=*/{}};
}

/// Advances a cell without its reactions.
template <class Species>
AMREX_GPU_HOST_DEVICE void add_sources(int reactor_type, Real dt, const Species& rho_y,
                                       const Species& sources, Real& energy, Real energy_source,
                                       Real& temperature) {
  Real density = 0, fractions[NUM_SPECIES];
  for (int n = 0; n < NUM_SPECIES; ++n) {
    rho_y[n] += dt * sources[n];
    density += rho_y[n];
  }
  for (int n = 0; n < NUM_SPECIES; ++n) fractions[n] = rho_y[n] / density;
  energy += dt * energy_source;
  if (reactor_type == ReactorTypes::h_reactor_type) {
    PhysicsType::eos().RHY2T(density, energy / density, fractions, temperature);
  } else {
    PhysicsType::eos().REY2T(density, energy / density, fractions, temperature);
  }
}

/// Pele's reactors move the time on only in a case that asks for it.
void advance_clock([[maybe_unused]] Real& time, [[maybe_unused]] Real dt) {
#ifdef MOD_REACTOR
  time += dt;
#endif
}

int mean_steps(const chemlanes_report& report) {
  return static_cast<int>(report.steps / std::max<std::int64_t>(report.advanced + report.failed, 1));
}

/// The number of the first cell that failed.
amrex::Long first_failure(const std::vector<int>& statuses) {
  return std::find_if(statuses.begin(), statuses.end(), [](int status) { return status < 0; }) -
         statuses.begin();
}

}  // namespace

int ReactorChemlanes::init(int reactor_type, int /*ncells*/) {
  BL_PROFILE("Pele::ReactorChemlanes::init()");
  ReactorTypes::check_reactor_type(reactor_type);
  reactor_type_ = reactor_type;
  amrex::ParmParse("chemlanes").query("stop_on_failure", stop_on_failure_);
  const chemlanes::pele::Settings settings = read_settings(reactor_type);
  amrex::Print() << "Initializing chemlanes " << chemlanes_version() << " with " << settings.mechanism
                 << ", rtol " << settings.rtol << ", and atol " << settings.atol << " on mass fractions\n";
  if (on_gpu)
    amrex::Print() << "  The first run with a mechanism compiles its GPU kernels, which may take minutes\n";
  try {
    solver_.emplace(settings, case_species());
  } catch (const std::exception& error) {
    amrex::Abort(std::string("ReactorChemlanes: ") + error.what());
  }
  for (const std::string& warning : solver_->warnings()) amrex::Print() << "  Warning: " << warning << '\n';
  return 0;
}

void ReactorChemlanes::close() {
  if (const std::int64_t count = split_cells_.exchange(0); count > 0)
    amrex::AllPrint() << "ReactorChemlanes: cell steps on this rank with the sources first: " << count
                      << '\n';
  solver_.reset();
}

int ReactorChemlanes::react(const amrex::Box& box, const Field& rho_y, const Field& species_sources,
                            const Field& temperature, const Field& energy, const Field& energy_source,
                            const Field& cost, const amrex::Array4<int>& mask, Real& dt,
                            Real& time CHEMLANES_AND_STREAM) {
  BL_PROFILE("Pele::ReactorChemlanes::react()");
  if (box.isEmpty()) return 0;
  amrex::IArrayBox scratch(box, 3, amrex::The_Async_Arena());
  const amrex::Array4<int> status = scratch.array(0), steps = scratch.array(1), retry = scratch.array(2);
  BoxArrays arrays;
  arrays.partial_densities = describe(rho_y, box, NUM_SPECIES);
  arrays.temperature = describe(temperature, box);
  arrays.energy = describe(energy, box);
  arrays.species_sources = describe(species_sources, box, NUM_SPECIES);
  arrays.energy_source = describe(energy_source, box);
  if (mask) arrays.mask = describe(mask, box);
  arrays.status = describe(status, box);
  arrays.steps = describe(steps, box);

  const chemlanes_report report = advance(arrays, dt, stream);
  amrex::ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { cost(i, j, k) = steps(i, j, k); });
  if (report.failed > 0) {
    const int reactor_type = reactor_type_;
    amrex::ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) {
      retry(i, j, k) = status(i, j, k) < 0 ? 0 : covered;
      if (status(i, j, k) >= 0) return;
      add_sources(reactor_type, dt, rho_y.cellData(i, j, k), species_sources.cellData(i, j, k),
                  energy(i, j, k), energy_source(i, j, k), temperature(i, j, k));
    });
    const std::int64_t failed = advance_split(arrays, describe(retry, box), dt, stream);
    amrex::ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { cost(i, j, k) += steps(i, j, k); });
    if (failed > 0) {
      std::vector<int> statuses(box.numPts());
      amrex::Gpu::copy(amrex::Gpu::deviceToHost, status.p, status.p + box.numPts(), statuses.begin());
      const amrex::Long first = first_failure(statuses);
      std::ostringstream place;
      place << box.atOffset(first);
      report_failures(failed, place.str(), statuses[first]);
    }
  }
  advance_clock(time, dt);
  return mean_steps(report);
}

int ReactorChemlanes::react(Real* state, Real* species_sources, Real* energy, Real* energy_source, Real& dt,
                            Real& time, int ncells CHEMLANES_AND_STREAM) {
  BL_PROFILE("Pele::ReactorChemlanes::react()");
  std::vector<int> statuses(ncells);
  BoxArrays arrays =
      chemlanes::pele::flat_arrays(state, species_sources, energy, energy_source, ncells, NUM_SPECIES);
  arrays.status = chemlanes_per_cell_int(statuses.data(), ncells);

  const chemlanes_report report = advance(arrays, dt, stream);
  if (report.failed > 0) {
    std::vector<int> retry(ncells, covered);
    for (amrex::Long cell = 0; cell < ncells; ++cell) {
      if (statuses[cell] >= 0) continue;
      retry[cell] = 0;
      Real* rho_y = state + cell * (NUM_SPECIES + 1);
      add_sources(reactor_type_, dt, rho_y, species_sources + cell * NUM_SPECIES, energy[cell],
                  energy_source[cell], rho_y[NUM_SPECIES]);
    }
    const std::int64_t failed =
        advance_split(arrays, chemlanes_per_cell_int(retry.data(), ncells), dt, stream);
    if (failed > 0) {
      const amrex::Long first = first_failure(statuses);
      report_failures(failed, std::to_string(first), statuses[first]);
    }
  }
  advance_clock(time, dt);
  return mean_steps(report);
}

void ReactorChemlanes::flatten(const amrex::Box& box, int ncells, const ConstField& rho_y,
                               const ConstField& species_sources, const ConstField& temperature,
                               const ConstField& energy, const ConstField& energy_source, Real* flat_state,
                               Real* flat_species_sources, Real* flat_energy, Real* flat_energy_source) {
  flatten_ops_.flatten(box, ncells, reactor_type_, /*clean_init_massfrac=*/false, rho_y, species_sources,
                       temperature, energy, energy_source, flat_state, flat_species_sources, flat_energy,
                       flat_energy_source);
}

void ReactorChemlanes::unflatten(const amrex::Box& box, int ncells, const Field& rho_y,
                                 const Field& temperature, const Field& energy, const Field& energy_source,
                                 const Field& cost, Real* flat_state, Real* flat_energy, long int* flat_cost,
                                 Real /*dt*/) {
  // With a dt, Pele would add the energy source, which react has added already.
  flatten_ops_.unflatten(box, ncells, reactor_type_, /*clean_init_massfrac=*/false, rho_y, temperature,
                         energy, energy_source, cost, flat_state, flat_energy, flat_cost, /*dt=*/0);
}

chemlanes_report ReactorChemlanes::advance(const BoxArrays& arrays, double dt, void* cuda_stream) const {
  if (!solver_) amrex::Abort("ReactorChemlanes: react was called before init, or after close");
  try {
    return solver_->advance(arrays, dt, cuda_stream);
  } catch (const std::exception& error) {
    amrex::Abort(std::string("ReactorChemlanes: ") + error.what());
  }
  return {};
}

// Transport often takes a little more of a species than a cell has. CVODE then returns a negative density,
// which chemlanes never does, and Pele's run should go on all the same.
std::int64_t ReactorChemlanes::advance_split(BoxArrays arrays, const chemlanes_array& mask, double dt,
                                             void* cuda_stream) {
  arrays.species_sources = arrays.energy_source = {};
  arrays.mask = mask;
  amrex::Gpu::streamSynchronize();  // The sources were added in AMReX's current stream, which may be another.
  const chemlanes_report report = advance(arrays, dt, cuda_stream);
  if (report.advanced > 0 && split_cells_.fetch_add(report.advanced) == 0)
    amrex::AllPrint()
        << "ReactorChemlanes: some cells cannot react along with their sources, as when these take "
           "more of a species than there is. Such cells get their sources first, and then react.\n";
  return report.failed;
}

// PeleC and PeleLMeX ignore what react returns, so a failure has to be told here.
void ReactorChemlanes::report_failures(std::int64_t count, const std::string& first_cell, int status) const {
  const std::string message = "ReactorChemlanes: cell " + first_cell + " failed, of " +
                              std::to_string(count) +
                              " in its box: " + chemlanes::pele::cause_of_failure(status) + ". ";
  if (stop_on_failure_)
    amrex::Abort(message +
                 "With chemlanes.stop_on_failure = 0, such cells get their sources and do not react");
  amrex::AllPrint() << message << "Such cells get their sources, and do not react in this step.\n";
}

}  // namespace pele::physics::reactions
