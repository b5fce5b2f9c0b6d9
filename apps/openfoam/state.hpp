#pragma once

#include <vector>

#include "chemlanes/chemlanes.h"
#include "scalarField.H"

namespace chemlanes::foam {

/// One array for each species. A field may get new storage whenever it is assigned to, so such a list is
/// made anew for each call.
using SpeciesArrays = std::vector<double*>;

template <class Fields>
[[nodiscard]] SpeciesArrays arrays_of(Fields& fields) {
  SpeciesArrays arrays;
  for (Foam::label k = 0; k < fields.size(); ++k) arrays.push_back(const_cast<double*>(fields[k].cdata()));
  return arrays;
}

/// The cells' state in OpenFOAM's own fields, which are only read, and where they lie.
struct State {
  const Foam::scalarField &temperature, &density;
  SpeciesArrays mass_fractions;
  std::vector<int> reacts = {};  ///< 0 for each cell that does not react. It is empty if all do.

  [[nodiscard]] Foam::label size() const { return temperature.size(); }
  [[nodiscard]] std::int64_t species() const { return static_cast<std::int64_t>(mass_fractions.size()); }
};

/// Describes a state, or some of its cells, to the C API.
class StateCells {
 public:
  StateCells(const State& state, Foam::label first, Foam::label count) : fractions_(state.mass_fractions) {
    for (double*& array : fractions_) array += first;
    cells.size = sizeof cells;
    cells.keep_state = 1;  // OpenFOAM's transport equations apply the rates.
    cells.temperature = chemlanes_per_cell(state.temperature.cdata() + first, count);
    cells.density = chemlanes_per_cell(state.density.cdata() + first, count);
    cells.mass_fractions = chemlanes_by_pointers(fractions_.data(), count, state.species());
    if (!state.reacts.empty()) cells.mask = chemlanes_per_cell_int(state.reacts.data() + first, count);
  }
  explicit StateCells(const State& state) : StateCells(state, 0, state.size()) {}
  StateCells(const StateCells&) = delete;
  StateCells& operator=(const StateCells&) = delete;

  chemlanes_cells cells{};

 private:
  SpeciesArrays fractions_;
};

}  // namespace chemlanes::foam
