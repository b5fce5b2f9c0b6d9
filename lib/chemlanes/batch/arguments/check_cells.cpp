#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string>

#include "chemlanes/batch/arguments/cell_check.hpp"
#include "chemlanes/batch/arguments/check_options.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/support/float_environment.hpp"

namespace chemlanes::detail::batch {
namespace {

std::string describe(const std::int64_t (&extents)[3]) {
  const int rank = extents[2] != 1 ? 3 : extents[1] != 1 ? 2 : 1;
  return fmt::format("{}", fmt::join(extents, extents + rank, " x "));
}

/// Whether two items surely share an element: an axis has no stride, or runs into the first step of another.
bool overlaps(const std::array<Axis, 4>& axes) {
  for (const Axis& axis : axes) {
    if (axis.extent <= 1) continue;
    if (axis.stride == 0) return true;
    for (const Axis& other : axes) {
      if (&other == &axis || other.extent <= 1 || other.stride % axis.stride != 0) continue;
      if (std::abs(other.stride / axis.stride) < axis.extent) return true;
    }
  }
  return false;
}

}  // namespace

ArrayCheck::ArrayCheck(const PerCell<double>& first, Reach lanes, Reach (*reach_of)(const void*),
                       const char* first_name)
    : first_name_(first_name), lanes_(lanes), reach_of_(reach_of) {
  if (!first.array().given) throw InputError(fmt::format("the cells have no {}", first_name));
  std::copy_n(first.array().extents, 3, extents_);
  double cells = 1;
  for (const std::int64_t extent : extents_) cells *= extent < 0 ? HUGE_VAL : static_cast<double>(extent);
  // The kernels keep a cell's number in a double.
  if (!(cells <= 0x1p53))
    throw InputError(fmt::format("{} has {} cells, but must have 0 to 2^53", first_name, describe(extents_)));
}

void ArrayCheck::check_address(const char* name, const void* address, Reach reach) const {
  if (address == nullptr) throw InputError(fmt::format("{} has a null pointer", name));
  if (reach == Reach::unknown) reach = reach_of_(address);
  if (lanes_ != Reach::both && reach == (lanes_ == Reach::device ? Reach::host : Reach::device)) {
    throw InputError(fmt::format("{} must be in the {}'s memory, where this solver's lanes run", name,
                                 lanes_ == Reach::device ? "device" : "host"));
  }
}

template <class T>
void ArrayCheck::check(const char* name, const Array<T>& array, Columns columns, bool written) const {
  const Strided<T>& strided = array.strided;
  if (!std::equal(extents_, extents_ + 3, array.extents)) {
    throw InputError(fmt::format("{} has {} cells, but {} has {}", name, describe(array.extents), first_name_,
                                 describe(extents_)));
  }
  if (strided.columns != columns.count) {
    throw InputError(fmt::format("{} has {} {}, but the solver has {}", name, strided.columns, columns.name,
                                 columns.count));
  }
  if (!(std::isnormal(strided.scale)))
    throw InputError(fmt::format("the scale of {} is {}, but must be finite and not 0", name, strided.scale));
  if (strided.pointers) {
    if (reach_of_(strided.pointers) == Reach::device)
      throw InputError(fmt::format("the list of pointers of {} must be in the host's memory", name));
    for (std::int64_t i = 0; i < strided.columns; ++i) check_address(name, strided.pointers[i], array.reach);
  } else {
    check_address(name, strided.data, array.reach);
  }
  if (!written) return;
  if (array.read_only) throw InputError(fmt::format("{} is constant, but this call writes to it", name));
  const Axis column_axis = strided.pointers ? Axis{} : Axis{strided.columns, strided.column_stride};
  if (overlaps({{{extents_[0], strided.strides[0]},
                 {extents_[1], strided.strides[1]},
                 {extents_[2], strided.strides[2]},
                 column_axis}})) {
    throw InputError(
        fmt::format("the strides of {} make its values overlap, but this call writes to it", name));
  }
}

template void ArrayCheck::check(const char*, const Array<double>&, Columns, bool) const;
template void ArrayCheck::check(const char*, const Array<const double>&, Columns, bool) const;
template void ArrayCheck::check(const char*, const Array<int>&, Columns, bool) const;
template void ArrayCheck::check(const char*, const Array<const int>&, Columns, bool) const;

CellCheck::CellCheck(const Solver& solver, const Cells& cells)
    : check(array_check(solver, cells)),
      species{column_count(solver.mechanism(), solver.options()), "species"},
      reactions{solver.mechanism().reaction_count(), "reactions"},
      cells_(cells),
      options_(solver.options()) {
  data.count = check.cells();
  data.extents[0] = check.extent(0);
  data.extents[1] = check.extent(1);
  data.temperature_is_pressure = cells.given == Given::pressure_and_density;
  data.temperature = data.temperature_is_pressure ? check.input("pressure", cells.pressure)
                                                  : check.input("temperature", cells.temperature);
  read_composition();
  read_energy();
  data.mask = check.input("mask", cells.mask);
  data.skip_value = cells.skip_value;
  data.status = check.output("status", cells.status);
}

void CellCheck::take_multipliers() {
  data.rate_multipliers = check.input("rate_multipliers", cells_.rate_multipliers, reactions);
}

void CellCheck::take_rate_outputs() {
  data.steps = check.output("steps", cells_.steps);
  data.heat_release_rate = check.output("heat_release_rate", cells_.heat_release_rate);
  data.chemical_time = check.output("chemical_time", cells_.chemical_time);
}

void CellCheck::take_step(double dt) {
  require_temperature();
  data.dt = check.input("dt", cells_.dt);
  const bool has_dt = data.dt || (data.count == 0 && cells_.dt.array().given);
  if (!has_dt && !(dt >= 0 && std::isfinite(dt)))
    throw InputError(fmt::format("dt is {}, but must be finite and 0 or more", dt));
  data.common_dt = dt;
  data.step_size = check.output("step_size", cells_.step_size);
  data.species_sources = check.input("species_sources", cells_.species_sources, species);
  data.energy_source = check.input("energy_source", cells_.energy_source);
  data.sources_per_volume = cells_.sources_per_volume || data.per_volume;
  if (data.energy_source && options_.fixed_temperature)
    throw InputError("energy_source has no effect at a fixed temperature; leave out one of the two");
  data.mean_rates = check.output("mean_rates", cells_.mean_rates, species);
}

void CellCheck::take_new_state() {
  require_temperature();
  const bool constant_pressure = options_.reactor == Reactor::constant_pressure;
  if (!options_.fixed_temperature || data.energy)
    data.new_temperature = check.output("temperature", cells_.temperature);
  data.new_composition = check.output(composition_name(), composition(), species);
  if (!(data.reads_pressure && constant_pressure))
    data.new_pressure = check.output("pressure", cells_.pressure);
  if (data.reads_pressure || data.per_volume || constant_pressure || data.species_sources)
    data.new_density = check.output("density", cells_.density);
  const bool holds_energy = data.energy_is_enthalpy == (options_.reactor != Reactor::constant_volume) &&
                            !options_.fixed_temperature && !(data.per_volume && constant_pressure);
  if (!holds_energy || data.species_sources || data.energy_source)
    data.new_energy = check.output(energy_name(), energy());
}

void CellCheck::require(bool holds, const char* message) const {
  if (!holds && data.count > 0) throw InputError(message);
}

void CellCheck::require_temperature() const {
  require(!data.temperature_is_pressure,
          "a call that changes the state needs its temperature, and cannot be given pressure_and_density; "
          "have thermo write the temperature first");
}

void CellCheck::read_composition() {
  data.per_volume = check.has(cells_.partial_densities);
  data.composition = check.input(composition_name(), composition(), species);
  require(static_cast<bool>(data.composition), "the cells have no mass_fractions or partial_densities");
  data.keeps_other = cells_.given == Given::automatic || data.per_volume;
  if (data.per_volume) {
    require(!check.has(cells_.mass_fractions),
            "the cells have both mass_fractions and partial_densities; give one");
    require(cells_.given != Given::pressure,
            "partial_densities fix the density, so pressure cannot be given");
    data.reads_pressure = false;
    return;
  }
  const bool has_pressure = check.has(cells_.pressure), has_density = check.has(cells_.density);
  require(has_pressure || cells_.given != Given::pressure, "the cells have no pressure");
  require(has_density || cells_.given == Given::automatic || cells_.given == Given::pressure,
          "the cells have no density");
  require(has_pressure || has_density, "the cells have neither pressure nor density");
  data.reads_pressure = cells_.given == Given::automatic
                            ? has_pressure && (!has_density || options_.reactor == Reactor::constant_pressure)
                            : cells_.given == Given::pressure;
  data.given =
      data.reads_pressure ? check.input("pressure", cells_.pressure) : check.input("density", cells_.density);
}

void CellCheck::read_energy() {
  data.energy_is_enthalpy = check.has(cells_.enthalpy);
  require(!data.energy_is_enthalpy || !check.has(cells_.internal_energy),
          "the cells have both enthalpy and internal_energy; give one");
  data.energy = check.input(energy_name(), energy());
  require(!(data.energy && data.temperature_is_pressure),
          "pressure_and_density fix the temperature, so the cells cannot have an energy too");
}

CellData check_advance(const Solver& solver, const Cells& cells, double dt) {
  const QuietFloats quiet;
  CellCheck call(solver, cells);
  call.take_multipliers();
  call.take_rate_outputs();
  call.take_step(dt);
  if (!cells.keep_state) call.take_new_state();
  return call.data;
}

}  // namespace chemlanes::detail::batch
