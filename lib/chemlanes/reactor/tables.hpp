#pragma once

#include "chemlanes/integrator/step_layout.hpp"
#include "chemlanes/kinetics/tables.hpp"
#include "chemlanes/linear/sparse_lu.hpp"

namespace chemlanes::detail::reactor {

struct SpeciesConstants {
  double weight, inverse_weight;
  double standard_enthalpy;  ///< J/kmol at 298.15 K.
};

struct ElementTables {
  int count = 0;
  /// Takes the amounts to each element's total, then the lower triangle of A diag(z) A^T, by rows.
  linear::SparseMatrix moments;
  linear::SparseMatrix atoms;  ///< A^T: the atoms of each species.
  Offset totals, sums, multipliers;
};

/// All that a kernel knows about the mechanism and the reactor.
struct ReactorTables {
  kinetics::KineticsTables kinetics;
  Table<SpeciesConstants> species;
  bool holds_enthalpy = false;  ///< If not, the internal energy is held.
  bool fixed_temperature = false;
  Digits step_digits = Digits::all;  ///< What the steps need of the rate constants.

  integrator::StepLayout step;
  linear::LuSchedule lu;
  linear::SparseMatrix matrix;  ///< Every entry of shift M - J, from the whole workspace.
  /// That matrix's weights in floats. There are none if the steps keep to doubles.
  Table<float> float_weights;
  /// Whether a solve that needs fewer digits is in floats, if its factors are.
  bool solves_in_floats = false;
  Table<int> diagonal;  ///< The place of each species' diagonal entry.
  Offset one, shift, energy_row;
  /// The species' rows of that matrix by column, each entry as its row and its place, in order of rows.
  Table<int> column_starts;
  Table<linear::IndexPair> column_entries;
  Offset sources;  ///< The source of each amount, then that of the energy.

  ElementTables elements;
  Offset initial_fractions;  ///< The mass fractions at the start, after the repair.
};

}  // namespace chemlanes::detail::reactor
