#include "chemlanes_box_solver.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace chemlanes::pele {
namespace {

using MechanismHandle = std::unique_ptr<chemlanes_mechanism, void (*)(chemlanes_mechanism*)>;
using SolverHandle = std::unique_ptr<chemlanes_solver, void (*)(chemlanes_solver*)>;

// The factors from CGS to SI.
constexpr double gram_per_cm3 = 1e3, erg_per_cm3 = 0.1, erg_per_gram = 1e-4;
constexpr double gas_constant = 8.31446261815324e7;  // erg/mol/K

// Tables of atomic weights differ by less than this, and two fits of one species by more.
constexpr double species_tolerance = 1e-4;

template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

void check(int code) {
  if (code != CHEMLANES_OK && code != CHEMLANES_CELLS_FAILED)
    throw std::runtime_error(chemlanes_last_error());
}

chemlanes_array scaled(chemlanes_array array, double to_si) {
  if (array.data != nullptr) array.scale = to_si;
  return array;
}

template <class... Parts>
[[noreturn]] void refuse(const std::string& file, const Parts&... parts) {
  std::ostringstream message;
  message << "the species of " << file << " are not those that this case was compiled with: ";
  (message << ... << parts) << ". Name the mechanism.yaml of the case's Chemistry_Model";
  throw std::runtime_error(message.str());
}

MechanismHandle read_mechanism(const Settings& settings) {
  auto options = sized<chemlanes_read_options>();
  if (!settings.thermo_file.empty()) options.thermo_file = settings.thermo_file.c_str();
  if (!settings.phase.empty()) options.phase = settings.phase.c_str();
  chemlanes_mechanism* mechanism = nullptr;
  check(chemlanes_mechanism_read(settings.mechanism.c_str(), &options, &mechanism));
  return {mechanism, chemlanes_mechanism_destroy};
}

SolverHandle make_solver(const chemlanes_mechanism* mechanism, const chemlanes_options& options) {
  chemlanes_solver* solver = nullptr;
  check(chemlanes_solver_create(mechanism, &options, &solver));
  return {solver, chemlanes_solver_destroy};
}

/// Returns the mechanism's name for each of the case's species, if the two have the same ones.
std::vector<const char*> match_species(const std::string& file, const chemlanes_mechanism* mechanism,
                                       const chemlanes_mechanism_info& info, const CaseSpecies& species) {
  std::vector<const char*> columns;
  for (std::size_t k = 0; k < species.names.size(); ++k) {
    std::int64_t index = -1;
    check(chemlanes_mechanism_species_index(mechanism, species.names[k].c_str(), &index));
    if (index < 0) refuse(file, "the file has no ", species.names[k]);
    const double in_file = info.molecular_weights[index], in_case = species.molecular_weights[k];
    if (!(std::abs(in_file - in_case) <= species_tolerance * in_case))
      refuse(file, species.names[k], " weighs ", in_file, " g/mol in the file, and ", in_case,
             " in the case");
    columns.push_back(info.species_names[index]);
  }
  for (std::int64_t k = 0; k < info.species_count; ++k) {
    if (std::find(columns.begin(), columns.end(), info.species_names[k]) == columns.end())
      refuse(file, "the case has no ", info.species_names[k], " (quasi-steady species are not supported)");
  }
  return columns;
}

/// Pele hands over an energy, so other thermo data than its own would give every cell a wrong temperature.
void compare_enthalpies(const std::string& file, const chemlanes_solver* solver, const CaseSpecies& species) {
  const auto count = static_cast<std::int64_t>(species.names.size());
  const std::vector<double> fractions(count, 1.0 / static_cast<double>(count));
  const double pressure = 101325;
  for (const double temperature : {500.0, 2500.0}) {  // One in each range of the usual fits.
    auto cell = sized<chemlanes_cells>();
    cell.temperature = chemlanes_per_cell(&temperature, 1);
    cell.pressure = chemlanes_per_cell(&pressure, 1);
    cell.mass_fractions = chemlanes_by_cell(fractions.data(), 1, count);
    std::vector<double> in_file(count);
    auto outputs = sized<chemlanes_thermo_outputs>();
    outputs.species_enthalpies = scaled(chemlanes_by_cell(in_file.data(), 1, count), erg_per_gram);
    check(chemlanes_thermo(solver, &cell, &outputs, nullptr));

    const std::vector<double> in_case = species.enthalpies(temperature);
    for (std::int64_t k = 0; k < count; ++k) {
      const double scale = std::abs(in_case[k]) + gas_constant * temperature / species.molecular_weights[k];
      if (!(std::abs(in_file[k] - in_case[k]) <= species_tolerance * scale))
        refuse(file, "at ", temperature, " K the enthalpy of ", species.names[k], " is ", in_file[k],
               " erg/g in the file, and ", in_case[k], " in the case");
    }
  }
}

}  // namespace

BoxArrays flat_arrays(double* state, const double* species_sources, double* energy,
                      const double* energy_source, std::int64_t cells, std::int64_t species) {
  BoxArrays box;
  box.partial_densities = chemlanes_by_cell(state, cells, species);
  box.temperature = chemlanes_per_cell(state + species, cells);
  box.partial_densities.strides[0] = box.temperature.strides[0] = species + 1;
  box.energy = chemlanes_per_cell(energy, cells);
  box.species_sources = chemlanes_by_cell(species_sources, cells, species);
  box.energy_source = chemlanes_per_cell(energy_source, cells);
  return box;
}

const char* cause_of_failure(int status) {
  switch (status) {
    case CHEMLANES_STATUS_INVALID_STATE:
      return "with its sources it is not finite, or its partial densities are more negative than "
             "chemlanes.repair_limit allows";
    case CHEMLANES_STATUS_TOO_MANY_STEPS:
      return "it needs more steps than chemlanes.max_steps";
    case CHEMLANES_STATUS_STEP_UNDERFLOW:
      return "its step size fell to nothing";
    case CHEMLANES_STATUS_UNUSABLE_FITS:
      return "the thermo data give no temperature for its energy";
    default:
      return "the cause is unknown";
  }
}

BoxSolver::BoxSolver(const Settings& settings, const CaseSpecies& species)
    : holds_enthalpy_(settings.holds_enthalpy) {
  const MechanismHandle mechanism = read_mechanism(settings);
  auto info = sized<chemlanes_mechanism_info>();
  check(chemlanes_mechanism_get_info(mechanism.get(), &info));
  warnings_.assign(info.warnings, info.warnings + info.warning_count);
  const std::vector<const char*> columns = match_species(settings.mechanism, mechanism.get(), info, species);

  chemlanes_options options;
  check(chemlanes_options_init(&options, sizeof options));
  options.species = columns.data();
  options.species_count = static_cast<std::int64_t>(columns.size());
  options.reactor = holds_enthalpy_ ? CHEMLANES_CONSTANT_DENSITY_ENTHALPY : CHEMLANES_CONSTANT_VOLUME;
  options.rtol = settings.rtol;
  options.atol = settings.atol;
  options.repair_limit = settings.repair_limit;
  options.max_steps = settings.max_steps;
  // The check runs on the CPU, so that a wrong file is refused before any kernel is compiled for it.
  solver_ = make_solver(mechanism.get(), options);
  compare_enthalpies(settings.mechanism, solver_.get(), species);
  if (settings.on_gpu) {
    options.memory = CHEMLANES_MEMORY_DEVICE;
    solver_ = make_solver(mechanism.get(), options);
  }
}

chemlanes_report BoxSolver::advance(const BoxArrays& box, double dt, void* stream) const {
  auto cells = sized<chemlanes_cells>();
  cells.stream = stream;
  cells.partial_densities = scaled(box.partial_densities, gram_per_cm3);
  cells.temperature = box.temperature;
  (holds_enthalpy_ ? cells.enthalpy : cells.internal_energy) = scaled(box.energy, erg_per_cm3);
  cells.species_sources = scaled(box.species_sources, gram_per_cm3);
  cells.energy_source = scaled(box.energy_source, erg_per_cm3);
  cells.mask = box.mask;
  cells.skip_value = covered;
  cells.status = box.status;
  cells.steps = box.steps;
  auto report = sized<chemlanes_report>();
  check(chemlanes_advance(solver_.get(), &cells, dt, &report));
  return report;
}

}  // namespace chemlanes::pele
