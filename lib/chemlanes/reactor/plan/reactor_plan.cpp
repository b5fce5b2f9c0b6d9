#include "chemlanes/reactor/plan/reactor_plan.hpp"

#include <algorithm>
#include <utility>

#include "chemlanes/kinetics/plan/kinetics_plan.hpp"

namespace chemlanes::detail::reactor {

using namespace linear;

namespace {

/// Turns the terms of the species' Jacobian into those of shift M - J, with the rows of the two constraints.
void complete_matrix(std::vector<kinetics::JacobianTerm>& terms, ReactorTables& tables,
                     WorkspaceSize& workspace) {
  const kinetics::KineticsTables& kinetics = tables.kinetics;
  const int total = kinetics.total_index(), temperature = kinetics.temperature_index();
  tables.one = workspace.take(1);
  tables.shift = workspace.take(1);
  tables.energy_row = workspace.take(kinetics.species);
  for (kinetics::JacobianTerm& term : terms) term.weight = -term.weight;
  for (int k = 0; k < kinetics.species; ++k) {
    terms.push_back({k, k, 1, tables.shift});
    terms.push_back({total, k, -1, tables.one});
    terms.push_back({temperature, k, 1, {tables.energy_row.value + k}});
  }
  terms.push_back({total, total, 1, tables.one});
  terms.push_back({temperature, temperature, 1, tables.one});
}

Pattern pattern_of(const std::vector<kinetics::JacobianTerm>& terms, int unknowns) {
  Pattern pattern(unknowns);
  for (const kinetics::JacobianTerm& term : terms) pattern[term.row].push_back(term.column);
  for (std::vector<int>& row : pattern) {
    std::sort(row.begin(), row.end());
    row.erase(std::unique(row.begin(), row.end()), row.end());
  }
  return pattern;
}

ElementTables plan_elements(const mechanism::Model& model, TableContext& context) {
  const std::vector<std::vector<double>> atoms = kinetics::conserved_elements(model);
  const int count = count_of(atoms);
  std::vector<std::vector<MatrixEntry>> moments(count + count * (count + 1) / 2),
      by_species(model.species.size());
  for (int k = 0; k < count_of(model.species); ++k) {
    for (int e = 0; e < count; ++e) {
      if (atoms[e][k] == 0) continue;
      moments[e].push_back({atoms[e][k], k});
      by_species[k].push_back({atoms[e][k], e});
      for (int f = 0; f <= e; ++f) {
        if (atoms[f][k] != 0) moments[count + e * (e + 1) / 2 + f].push_back({atoms[e][k] * atoms[f][k], k});
      }
    }
  }
  ElementTables tables;
  tables.count = count;
  tables.totals = context.workspace.take(count);
  tables.sums = context.workspace.take(count_of(moments));
  tables.multipliers = context.workspace.take(count);
  tables.moments = make_sparse_matrix(std::move(moments), context);
  tables.atoms = make_sparse_matrix(std::move(by_species), context);
  return tables;
}

void plan_species(const mechanism::Model& model, const kinetics::ThermoPlan& thermo, ReactorTables& tables,
                  TableContext& context) {
  std::vector<SpeciesConstants> constants;
  for (int k = 0; k < count_of(model.species); ++k) {
    const double weight = model.species[k].weight;
    constants.push_back(
        {weight, 1 / weight, gas_constant * thermo.evaluate(k, standard_temperature).enthalpy});
  }
  tables.species = context.store.add(constants);
  tables.step.amounts = count_of(constants);
  tables.step.unknowns = count_of(constants) + 2;
  tables.step.take_workspace(context.workspace);
  tables.initial_fractions = context.workspace.take(count_of(constants));
  tables.sources = context.workspace.take_optional(count_of(constants) + 1);
}

std::vector<integrator::AmountTolerance> amount_tolerances(const mechanism::Model& model,
                                                           const ReactorSettings& settings,
                                                           const std::vector<int>& low_orders) {
  std::vector<integrator::AmountTolerance> tolerances(model.species.size());
  for (int k = 0; k < count_of(settings.atol); ++k) {
    const double atol = settings.atol[k] / model.species[k].weight;
    tolerances[k] = {atol, 1 / atol, integrator::smallest_pool, false};
  }
  // An order under 1 is followed down to where its rate law ends.
  for (const int k : low_orders) {
    tolerances[k].trace = 0.1 * kinetics::one_molecule;
    tolerances[k].has_low_order = true;
  }
  return tolerances;
}

/// It goes by the loosest atol, so that a tight one for one species does not bind the others.
double heaviest_atol(const mechanism::Model& model, const ReactorSettings& settings) {
  double atol = 0, weight = 0;
  for (const double each : settings.atol) atol = std::max(atol, each);
  for (const mechanism::Species& species : model.species) weight = std::max(weight, species.weight);
  return atol / weight;
}

/// A sparse multiply-add costs a few dense ones. On a team each level of the head costs barriers too, as does
/// each column that is left over from the tail's panels.
Ordering order_for(Target target, const Pattern& pattern) {
  constexpr int border = 2;
  return order_by_minimum_fill(pattern, border,
                               target.parallel ? HeadRule{0.3, dense_panel, 4} : HeadRule{0.55});
}

/// The entries go by columns, since a column's entries are sums of the same few derivatives.
std::vector<Row<MatrixEntry>> matrix_entries(const std::vector<kinetics::JacobianTerm>& terms,
                                             const LuPlan& lu) {
  std::vector<Row<MatrixEntry>> entries(lu.places());
  std::vector<int> columns(lu.places(), -1);
  for (int place = 0; place < lu.places(); ++place) entries[place].index = place;
  for (const kinetics::JacobianTerm& term : terms) {
    const int place = lu.place(term.row, term.column);
    entries[place].terms.push_back({term.weight, term.source.value});
    columns[place] = term.column;
  }
  const auto unused = [&](const auto& entry) { return !lu.is_used(entry.index); };
  entries.erase(std::remove_if(entries.begin(), entries.end(), unused), entries.end());
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const auto& a, const auto& b) { return columns[a.index] > columns[b.index]; });
  return entries;
}

void plan_columns(const Pattern& pattern, const LuPlan& lu, ReactorTables& tables, TableStore& store) {
  std::vector<std::vector<IndexPair>> columns(pattern.size());
  std::vector<int> diagonal;
  for (int row = 0; row < tables.species.size; ++row) {
    diagonal.push_back(lu.place(row, row));
    for (const int column : pattern[row]) columns[column].push_back({row, lu.place(row, column)});
  }
  std::vector<IndexPair> entries;
  std::vector<int> starts{0};
  for (const std::vector<IndexPair>& column : columns) {
    entries.insert(entries.end(), column.begin(), column.end());
    starts.push_back(count_of(entries));
  }
  tables.diagonal = store.add(diagonal);
  tables.column_starts = store.add(starts);
  tables.column_entries = store.add(entries);
}

}  // namespace

ReactorPlan plan_reactor(const mechanism::Model& model, const ReactorSettings& settings,
                         TableContext& context) {
  ReactorPlan plan;
  ReactorTables& tables = plan.tables;
  tables.holds_enthalpy = settings.holds_enthalpy;
  tables.fixed_temperature = settings.fixed_temperature;
  tables.step.rtol = settings.rtol;
  const kinetics::ThermoPlan thermo(model);
  plan_species(model, thermo, tables, context);
  tables.elements = plan_elements(model, context);

  kinetics::KineticsPlan kinetics = kinetics::plan_kinetics(
      model, thermo, {settings.constant_pressure, settings.rate_multipliers}, context);
  tables.kinetics = kinetics.tables;
  tables.step_digits = settings.step_digits;
  tables.step.tolerances = context.store.add(amount_tolerances(model, settings, kinetics.low_orders));
  tables.step.heaviest_atol = heaviest_atol(model, settings);
  tables.step.has_low_orders = !kinetics.low_orders.empty();
  complete_matrix(kinetics.jacobian, tables, context.workspace);
  const Pattern pattern = pattern_of(kinetics.jacobian, tables.step.unknowns);
  const LuPlan lu(settings.sparse ? order_for(context.target, pattern) : order_densely(tables.step.unknowns),
                  context);
  tables.lu = lu.schedule();
  // The slope of an order under 1 spans more powers of ten than a float, and such mechanisms are small.
  const bool in_floats = settings.float_matrix && !tables.step.has_low_orders;
  // Floats would lose the changes that a minute atol asks for.
  tables.solves_in_floats =
      in_floats && settings.step_digits == Digits::fewer &&
      std::all_of(settings.atol.begin(), settings.atol.end(), [](double atol) { return atol >= 1e-40; });
  if (in_floats) tables.lu.twins = context.workspace.take_twins(tables.kinetics.input_partials);
  tables.matrix = make_sparse_matrix(matrix_entries(kinetics.jacobian, lu), context,
                                     in_floats ? &tables.float_weights : nullptr);
  plan_columns(pattern, lu, tables, context.store);

  for (const std::vector<int>& row : pattern) plan.jacobian_entries += count_of(row);
  plan.matrix_terms = std::move(kinetics.jacobian);
  plan.factor_entries = lu.entries();
  plan.multiply_adds = lu.multiply_adds();
  return plan;
}

}  // namespace chemlanes::detail::reactor
