#pragma once

#include "chemlanes/linear/sparse_product.hpp"

namespace chemlanes::detail::equilibrium {

/// The atoms of each element in each species, which make the matrix A, and the workspace of a solve.
struct EquilibriumTables {
  int elements = 0, species = 0;
  int signed_elements =
      0;  ///< How many of the leading elements a species may have less than none of: the electron.
  Table<double> atoms;                          ///< A, by element and then species.
  linear::SparseMatrix by_element, by_species;  ///< A and its transpose.
  linear::SparseMatrix products;  ///< Takes amounts z to the lower triangle of A diag(z) A^T, by rows.

  /// Arrays by species. The first three are logarithms to base 2: of the amounts, of the most that the
  /// elements allow, and of the factors in the equilibrium constants.
  Offset logarithms, ceilings, affinities, changes;
  /// Arrays by element, and the triangle that becomes the factors L D L^T.
  Offset totals, potentials, matrix;
};

}  // namespace chemlanes::detail::equilibrium
