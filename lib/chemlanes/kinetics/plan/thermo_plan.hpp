#pragma once

#include <vector>

#include "chemlanes/kinetics/thermo.hpp"
#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/mechanism/model/model.hpp"

namespace chemlanes::detail::kinetics {

/// Atoms of each element in each species, as [element][species], for the elements that every reaction
/// balances to rounding. Lumped reactions with rounded coefficients may miss by a little more, and a file may
/// say so.
[[nodiscard]] std::vector<std::vector<double>> conserved_elements(const mechanism::Model& model);

/// The species' fits in one common form.
class ThermoPlan {
 public:
  explicit ThermoPlan(const mechanism::Model& model);

  [[nodiscard]] ThermoTables place(TableStore& store) const;
  [[nodiscard]] SpeciesThermo<double> evaluate(int species, double temperature) const;
  [[nodiscard]] const std::vector<AtomPotential>& atom_potentials() const { return atom_potentials_; }

 private:
  void subtract_element_potentials(const mechanism::Model& model);

  std::vector<ThermoRange> ranges_;
  std::vector<AtomPotential> atom_potentials_;
  int ranges_per_species_ = 1;
  bool has_nasa9_terms_ = false;
};

}  // namespace chemlanes::detail::kinetics
