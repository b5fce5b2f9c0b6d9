#include "bindings/c/support/handles.hpp"
#include "chemlanes/batch/arguments/members.hpp"
#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/error.hpp"

using namespace chemlanes;
using namespace chemlanes::detail::c;

namespace {

static_assert(CHEMLANES_CONSTANT_VOLUME == static_cast<int>(Reactor::constant_volume) &&
              CHEMLANES_CONSTANT_DENSITY_ENTHALPY == static_cast<int>(Reactor::constant_density_enthalpy));
static_assert(CHEMLANES_LANES_SERIAL == static_cast<int>(Lanes::serial) &&
              CHEMLANES_LANES_SIMD == static_cast<int>(Lanes::simd) &&
              CHEMLANES_LANES_TEAM == static_cast<int>(Lanes::team) &&
              CHEMLANES_LANES_COMPILED == static_cast<int>(Lanes::compiled));
static_assert(CHEMLANES_DEVICE_CPU == static_cast<int>(DeviceKind::cpu) &&
              CHEMLANES_DEVICE_GPU == static_cast<int>(DeviceKind::gpu));
static_assert(CHEMLANES_PRECISION_DOUBLE == static_cast<int>(Precision::double_precision));
static_assert(CHEMLANES_STATUS_ADVANCED == status::advanced &&
              CHEMLANES_STATUS_REPAIRED == status::repaired && CHEMLANES_STATUS_SKIPPED == status::skipped &&
              CHEMLANES_STATUS_INVALID_STATE == status::invalid_state &&
              CHEMLANES_STATUS_TOO_MANY_STEPS == status::too_many_steps &&
              CHEMLANES_STATUS_STEP_UNDERFLOW == status::step_underflow &&
              CHEMLANES_STATUS_UNUSABLE_FITS == status::unusable_fits &&
              CHEMLANES_STATUS_NEGATIVE_SOURCE == status::negative_source);
static_assert(CHEMLANES_LINEAR_DENSE == static_cast<int>(LinearSolver::dense) &&
              CHEMLANES_LINEAR_SPARSE == static_cast<int>(LinearSolver::sparse) &&
              CHEMLANES_LINEAR_KOKKOS_KERNELS == static_cast<int>(LinearSolver::kokkos_kernels));

template <class T>
void refer_to(const std::vector<T>& list, const T*& items, int64_t& count) {
  items = list.empty() ? nullptr : list.data();
  count = static_cast<int64_t>(list.size());
}

/// Converts all options but the memory and the species' names.
chemlanes_options from_options(const Options& from) {
  chemlanes_options options{};
  detail::batch::for_each_scalar_option(
      [](const char* /*name*/, auto value, auto& to) { to = static_cast<std::decay_t<decltype(to)>>(value); },
      from, options);
  refer_to(from.species_atol, options.species_atol, options.species_atol_count);
  refer_to(from.rate_multipliers, options.rate_multipliers, options.rate_multiplier_count);
  refer_to(from.lewis_numbers, options.lewis_numbers, options.lewis_number_count);
  return options;
}

/// A bare pointer does not say where it points, so here the caller says it, and that chooses the device.
/// Cells on the host stay there even in a build for a GPU, unless the device or the lanes ask for one.
DeviceKind choose_device(const Options& options, int memory) {
  const bool host_lanes = options.lanes == Lanes::serial || options.lanes == Lanes::simd;
  if (memory == CHEMLANES_MEMORY_DEVICE) {
    if (host_lanes)
      throw InputError(
          "serial and simd lanes cannot reach CHEMLANES_MEMORY_DEVICE; leave the lanes automatic");
    if (options.device == DeviceKind::cpu)
      throw InputError(
          "CHEMLANES_DEVICE_CPU cannot reach CHEMLANES_MEMORY_DEVICE; leave the device automatic");
    return DeviceKind::gpu;
  }
  if (options.device != DeviceKind::automatic) return options.device;
  if (options.lanes == Lanes::compiled) return DeviceKind::gpu;
  const bool on_teams = options.lanes == Lanes::team || options.linear_solver == LinearSolver::kokkos_kernels;
  return on_teams ? DeviceKind::automatic : DeviceKind::cpu;
}

Options to_options(const chemlanes_options& from) {
  Options options;
  detail::batch::for_each_scalar_option(
      [](const char* name, auto value, auto& to) { read_setting(name, value, to); }, from, options);
  check_choice("memory", from.memory, CHEMLANES_MEMORY_DEVICE);
  options.device = choose_device(options, from.memory);
  options.species = read_list("species", from.species, from.species_count);
  options.species_atol = read_list("species_atol", from.species_atol, from.species_atol_count);
  options.rate_multipliers = read_list("rate_multipliers", from.rate_multipliers, from.rate_multiplier_count);
  options.lewis_numbers = read_list("lewis_numbers", from.lewis_numbers, from.lewis_number_count);
  return options;
}

}  // namespace

chemlanes_solver::chemlanes_solver(const Mechanism& mechanism, const Options& options, int memory_kind)
    : memory(memory_kind), uses_kokkos(detail::batch::needs_kokkos(options)) {
  if (uses_kokkos) detail::device::start_kokkos();
  solver_.emplace(mechanism, options);
  species_pointers = pointers_to(solver_->options().species);
  if (uses_kokkos) kokkos_user_.release_with_kokkos([this] { solver_.reset(); });
}

const Solver& chemlanes_solver::solver() const {
  if (!solver_) throw InputError("this solver needs Kokkos, which has been finalised");
  return *solver_;
}

const char* chemlanes_version() { return CHEMLANES_VERSION; }

int chemlanes_finalize() {
  return guard(__func__, [] {
    detail::device::stop_kokkos();
    return CHEMLANES_OK;
  });
}

int chemlanes_options_init(chemlanes_options* options, size_t size) {
  return guard(__func__, [&] {
    check_size<chemlanes_options>(size);
    non_null(options, "options")->size = size;
    write_struct(from_options({}), options);
    return CHEMLANES_OK;
  });
}

int chemlanes_solver_create(const chemlanes_mechanism* mechanism, const chemlanes_options* options,
                            chemlanes_solver** solver) {
  return guard(__func__, [&] {
    *non_null(solver, "solver") = nullptr;
    const Mechanism& source = non_null(mechanism, "mechanism")->mechanism;
    const chemlanes_options given = read_struct(options, from_options({}));
    *solver = new chemlanes_solver(source, to_options(given), given.memory);
    return CHEMLANES_OK;
  });
}

int chemlanes_solver_get_options(const chemlanes_solver* solver, chemlanes_options* options) {
  return guard(__func__, [&] {
    const Solver& source = non_null(solver, "solver")->solver();
    chemlanes_options result = from_options(source.options());
    result.memory = solver->memory;
    result.device = source.runs_on_device() ? CHEMLANES_DEVICE_GPU : CHEMLANES_DEVICE_CPU;
    refer_to(solver->species_pointers, result.species, result.species_count);
    write_struct(result, non_null(options, "options"));
    return CHEMLANES_OK;
  });
}

void chemlanes_solver_destroy(chemlanes_solver* solver) { delete solver; }

int chemlanes_advance(const chemlanes_solver* solver, const chemlanes_cells* cells, double dt,
                      chemlanes_report* report) {
  return call_solver(__func__, solver, cells, report,
                     [&](const Solver& self, const Cells& input, auto... stream) {
                       return self.advance(stream..., input, dt);
                     });
}

int chemlanes_rates(const chemlanes_solver* solver, const chemlanes_cells* cells,
                    const chemlanes_rate_outputs* outputs, chemlanes_report* report) {
  return call_solver(__func__, solver, cells, report,
                     [&](const Solver& self, const Cells& input, auto... stream) {
                       return self.rates(stream..., input, to_rates(outputs));
                     });
}

int chemlanes_thermo(const chemlanes_solver* solver, const chemlanes_cells* cells,
                     const chemlanes_thermo_outputs* outputs, chemlanes_report* report) {
  return call_solver(__func__, solver, cells, report,
                     [&](const Solver& self, const Cells& input, auto... stream) {
                       return self.thermo(stream..., input, to_thermo(outputs));
                     });
}

int chemlanes_transport(const chemlanes_solver* solver, const chemlanes_cells* cells,
                        const chemlanes_transport_outputs* outputs, chemlanes_report* report) {
  return call_solver(__func__, solver, cells, report,
                     [&](const Solver& self, const Cells& input, auto... stream) {
                       return self.transport(stream..., input, to_transport(outputs));
                     });
}

int chemlanes_equilibrate(const chemlanes_solver* solver, const chemlanes_cells* cells,
                          chemlanes_report* report) {
  return call_solver(__func__, solver, cells, report,
                     [](const Solver& self, const Cells& input, auto... stream) {
                       return self.equilibrate(stream..., input);
                     });
}
