#include "chemlanes/equilibrium/plan/equilibrium_plan.hpp"

#include <algorithm>
#include <utility>

#include "chemlanes/linear/plan/sparse_product_builder.hpp"

namespace chemlanes::detail::equilibrium {

// The reactions play no part, so this takes every element, also one that a lumped reaction fails to balance.
EquilibriumTables plan_equilibrium(const mechanism::Model& model, TableContext& context) {
  EquilibriumTables tables;
  const int elements = tables.elements = count_of(model.elements);
  const int species = tables.species = count_of(model.species);
  std::vector<std::vector<double>> atoms(elements, std::vector<double>(species));
  for (int k = 0; k < species; ++k) {
    for (const mechanism::Amount& part : model.species[k].composition) atoms[part.index][k] += part.value;
  }
  const auto is_signed = [](const std::vector<double>& row) {
    return std::any_of(row.begin(), row.end(), [](double count) { return count < 0; });
  };
  tables.signed_elements =
      static_cast<int>(std::stable_partition(atoms.begin(), atoms.end(), is_signed) - atoms.begin());

  using Rows = std::vector<std::vector<linear::MatrixEntry>>;
  Rows by_element(elements), by_species(species), products(elements * (elements + 1) / 2);
  std::vector<double> dense;
  for (int e = 0; e < elements; ++e) {
    dense.insert(dense.end(), atoms[e].begin(), atoms[e].end());
    for (int k = 0; k < species; ++k) {
      if (atoms[e][k] == 0) continue;
      by_element[e].push_back({atoms[e][k], k});
      by_species[k].push_back({atoms[e][k], e});
      for (int f = 0; f <= e; ++f) {
        if (atoms[f][k] != 0) products[e * (e + 1) / 2 + f].push_back({atoms[e][k] * atoms[f][k], k});
      }
    }
  }
  for (Offset* array : {&tables.logarithms, &tables.ceilings, &tables.affinities, &tables.changes})
    *array = context.workspace.take(species);
  tables.totals = context.workspace.take(elements);
  tables.potentials = context.workspace.take(elements);
  tables.matrix = context.workspace.take(count_of(products));
  tables.atoms = context.store.add(dense);
  tables.by_element = linear::make_sparse_matrix(std::move(by_element), context);
  tables.by_species = linear::make_sparse_matrix(std::move(by_species), context);
  tables.products = linear::make_sparse_matrix(std::move(products), context);
  return tables;
}

}  // namespace chemlanes::detail::equilibrium
