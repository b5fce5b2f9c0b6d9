#include "bindings/c/detail/guard.hpp"
#include "bindings/c/detail/handles.hpp"
#include "bindings/c/detail/structs.hpp"
#include "chemlanes/error.hpp"

using namespace chemlanes;
using namespace chemlanes::detail::c;

namespace {

static_assert(CHEMLANES_CONSTANT_VOLUME == static_cast<int>(Reactor::constant_volume) &&
              CHEMLANES_CONSTANT_DENSITY_ENTHALPY == static_cast<int>(Reactor::constant_density_enthalpy));
static_assert(CHEMLANES_LANES_SERIAL == static_cast<int>(Lanes::serial) &&
              CHEMLANES_LANES_SIMD == static_cast<int>(Lanes::simd) &&
              CHEMLANES_LANES_TEAM == static_cast<int>(Lanes::team));
static_assert(CHEMLANES_LINEAR_DENSE == static_cast<int>(LinearSolver::dense) &&
              CHEMLANES_LINEAR_SPARSE == static_cast<int>(LinearSolver::sparse) &&
              CHEMLANES_LINEAR_KOKKOS_KERNELS == static_cast<int>(LinearSolver::kokkos_kernels));

template <class T>
void refer_to(const std::vector<T>& list, const T*& items, int64_t& count) {
  items = list.empty() ? nullptr : list.data();
  count = static_cast<int64_t>(list.size());
}

/// All but the memory and the species' names.
chemlanes_options from_options(const Options& from) {
  chemlanes_options options{};
  options.reactor = static_cast<int>(from.reactor);
  options.rtol = from.rtol;
  options.atol = from.atol;
  options.max_steps = from.max_steps;
  options.min_temperature = from.min_temperature;
  options.repair_limit = from.repair_limit;
  options.lanes = static_cast<int>(from.lanes);
  options.linear_solver = static_cast<int>(from.linear_solver);
  options.threads = from.threads;
  options.fixed_temperature = from.fixed_temperature;
  refer_to(from.species_atol, options.species_atol, options.species_atol_count);
  refer_to(from.rate_multipliers, options.rate_multipliers, options.rate_multiplier_count);
  return options;
}

/// A bare pointer does not say where it points, so here the caller says it, and that chooses the lanes.
Lanes choose_lanes(const chemlanes_options& from) {
  const bool on_device = from.memory == CHEMLANES_MEMORY_DEVICE;
  auto lanes = static_cast<Lanes>(from.lanes);
  if (lanes == Lanes::automatic)
    lanes = on_device || from.linear_solver == CHEMLANES_LINEAR_KOKKOS_KERNELS ? Lanes::team : Lanes::simd;
  if (on_device && !built_for_gpu())
    throw InputError("memory is CHEMLANES_MEMORY_DEVICE, but this library was built without a GPU back end");
  if (on_device && lanes != Lanes::team)
    throw InputError("serial and simd lanes cannot reach CHEMLANES_MEMORY_DEVICE; leave the lanes automatic");
  if (!on_device && lanes == Lanes::team && built_for_gpu())
    throw InputError("team lanes run on the GPU in this build; set memory to CHEMLANES_MEMORY_DEVICE");
  return lanes;
}

Options to_options(const chemlanes_options* source) {
  const chemlanes_options from = read_struct(source, from_options({}));
  check_choice("reactor", from.reactor, CHEMLANES_CONSTANT_DENSITY_ENTHALPY);
  check_choice("memory", from.memory, CHEMLANES_MEMORY_DEVICE);
  check_choice("lanes", from.lanes, CHEMLANES_LANES_TEAM);
  check_choice("linear_solver", from.linear_solver, CHEMLANES_LINEAR_KOKKOS_KERNELS);
  Options options;
  options.reactor = static_cast<Reactor>(from.reactor);
  options.rtol = from.rtol;
  options.atol = from.atol;
  options.max_steps = from.max_steps;
  options.min_temperature = from.min_temperature;
  options.repair_limit = from.repair_limit;
  options.lanes = choose_lanes(from);
  options.linear_solver = static_cast<LinearSolver>(from.linear_solver);
  options.threads = from.threads;
  options.fixed_temperature = from.fixed_temperature != 0;
  options.species = read_list("species", from.species, from.species_count);
  options.species_atol = read_list("species_atol", from.species_atol, from.species_atol_count);
  options.rate_multipliers = read_list("rate_multipliers", from.rate_multipliers, from.rate_multiplier_count);
  return options;
}

}  // namespace

const char* chemlanes_version() { return CHEMLANES_VERSION; }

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
    *solver = new chemlanes_solver(non_null(mechanism, "mechanism")->mechanism, to_options(options));
    return CHEMLANES_OK;
  });
}

int chemlanes_solver_get_options(const chemlanes_solver* solver, chemlanes_options* options) {
  return guard(__func__, [&] {
    const Solver& source = non_null(solver, "solver")->solver();
    chemlanes_options result = from_options(source.options());
    result.memory = source.runs_on_device() ? CHEMLANES_MEMORY_DEVICE : CHEMLANES_MEMORY_HOST;
    refer_to(solver->species_pointers, result.species, result.species_count);
    write_struct(result, non_null(options, "options"));
    return CHEMLANES_OK;
  });
}

void chemlanes_solver_destroy(chemlanes_solver* solver) { delete solver; }
