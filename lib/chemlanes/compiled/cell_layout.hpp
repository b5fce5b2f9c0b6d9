#pragma once

#include "chemlanes/reactor/tables.hpp"

// What the host and the generated kernel must agree on.
namespace chemlanes::detail::compiled {

/// All that a generated kernel knows at compile time, beside its arithmetic.
struct CodeShape {
  int species, elements, channels, thermo_ranges;
  bool has_nasa9_terms, constant_pressure, holds_enthalpy, fixed_temperature;
  bool single;         ///< The matrix is in floats.
  int kept_values;     ///< How many values the Jacobian is formed from, beside the species' own.
  int factor_groups;   ///< The size of the factors, in 16 bytes.
  bool in_registers;   ///< Those values and the factors never leave a thread's registers.
  bool shares_thermo;  ///< The thermo fits are among the tables in shared memory.
  int threads;         ///< The most that a block may have.

  /// How many of a block's threads step together.
  [[nodiscard]] CHEMLANES_INLINE constexpr int group_threads() const {
    return threads >= 256 ? 128 : (threads + 32) / 64 * 32;
  }

  /// The tables that a block copies to shared memory, where no stream of factors pushes them out of a cache.
  [[nodiscard]] CHEMLANES_INLINE constexpr int shared_table_bytes() const {
    const int fits = shares_thermo ? species * thermo_ranges : 1;
    return static_cast<int>(fits * sizeof(kinetics::ThermoRange) + 2 * sizeof(integrator::Tableau) +
                            species * (sizeof(reactor::SpeciesConstants) +
                                       sizeof(integrator::AmountTolerance) + sizeof(int))) +
           16;
  }

  /// What is left for each thread of the shared memory that a block can have on an H100.
  [[nodiscard]] CHEMLANES_INLINE constexpr int shared_doubles() const {
    return (227 * 1024 - shared_table_bytes()) / threads / 16 * 2;
  }
};

/// Where a cell's arrays lie. The busiest are in shared memory, and have negative offsets.
class CellLayout {
 public:
  CHEMLANES_INLINE constexpr explicit CellLayout(const CodeShape& code) : shape(code) {
    const int species = shape.species, unknowns = species + 2, elements = shape.elements;
    const int all_stages = integrator::StepLayout::stored_stages * unknowns;
    trial = take_shared(unknowns);
    has_draft = !fits(all_stages + unknowns);
    right = take_shared(has_draft ? unknowns : all_stages);
    stages = has_draft ? take(all_stages) : right;
    state = take_shared(unknowns);
    if (!shape.in_registers) place_factors();
    slope = take_shared(unknowns);
    initial_fractions = take_shared(species);
    element_totals = take_shared(elements);
    // The projection comes between steps, when the right-hand side and the stages are free.
    const int projection = 2 * elements + elements * (elements + 1) / 2;
    element_multipliers = projection <= (has_draft ? unknowns : all_stages) ? right : take_shared(projection);
    element_sums = {element_multipliers.value + elements};
    sources = take(species + 1);
    multipliers = take(2 * shape.channels);
    if (!shape.single) spare = take_shared(2 * species);
    shared_doubles += shared_doubles % 2;
  }

  /// Makes the tables' sizes and offsets constants of the kernel.
  CHEMLANES_INLINE void apply(reactor::ReactorTables& tables) const {
    kinetics::KineticsTables& kinetics = tables.kinetics;
    tables.species.size = kinetics.species = tables.step.amounts = shape.species;
    tables.step.unknowns = shape.species + 2;
    tables.elements.count = shape.elements;
    tables.holds_enthalpy = shape.holds_enthalpy;
    tables.fixed_temperature = shape.fixed_temperature;
    kinetics.constant_pressure = shape.constant_pressure;
    kinetics.thermo.ranges_per_species = shape.thermo_ranges;
    kinetics.thermo.has_nasa9_terms = shape.has_nasa9_terms;

    tables.step.state = state;
    tables.step.trial = trial;
    tables.step.slope = slope;
    tables.step.stages = stages;
    tables.initial_fractions = initial_fractions;
    tables.sources = sources;
    tables.elements.totals = element_totals;
    tables.elements.sums = element_sums;
    tables.elements.multipliers = element_multipliers;
    kinetics.multipliers = multipliers;
    kinetics.reverse_multipliers = {multipliers.value + shape.channels};
  }

  CodeShape shape;
  int shared_doubles = 0, global_doubles = 0;  ///< The sizes of each thread's memory.
  Offset state, trial, slope, stages;
  /// Whether a stage is worked out in `right`, and then copied. If not, the stages are in shared memory
  /// themselves, and `right` is the first.
  bool has_draft = true;
  Offset right;  ///< The right-hand side of a solve.
  Offset initial_fractions, sources, multipliers;
  Offset element_totals, element_sums, element_multipliers;
  Offset spare;  ///< For the values of the species that do not fit in `trial` and `right`.
  Offset kept, factors, shared_factors;
  int shared_groups = 0;  ///< How many of the factors' groups are in shared memory.

 private:
  /// A group of the factors starts at an even offset.
  CHEMLANES_INLINE constexpr void place_factors() {
    shared_doubles += shared_doubles % 2;
    const int room = (shape.shared_doubles() - shared_doubles) / 2;
    shared_groups = room < shape.factor_groups ? room : shape.factor_groups;
    shared_factors = take_shared(2 * shared_groups);
    kept = take(shape.single ? (shape.kept_values + 1) / 2 : shape.kept_values);
    global_doubles += global_doubles % 2;
    factors = take(2 * (shape.factor_groups - shared_groups));
  }

  CHEMLANES_INLINE constexpr Offset take(int count) { return {(global_doubles += count) - count}; }
  [[nodiscard]] CHEMLANES_INLINE constexpr bool fits(int count) const {
    return shared_doubles + count <= shape.shared_doubles();
  }
  /// Places an array, in shared memory if there is room.
  CHEMLANES_INLINE constexpr Offset take_shared(int count) {
    return fits(count) ? Offset{-(shared_doubles += count)} : take(count);
  }
};

}  // namespace chemlanes::detail::compiled
