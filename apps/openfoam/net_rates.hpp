#pragma once

#include <algorithm>

#include "field_solver.hpp"

namespace chemlanes::foam {

/// OpenFOAM asks for one reaction at a time, and the library evaluates them all at once. So the rates of the
/// next few reactions are kept, with a copy of the state that they belong to.
class NetRates {
 public:
  /// A reaction's net rate of progress in each cell, in kmol/m^3/s. It lasts until the next call.
  [[nodiscard]] const std::vector<double>& of(Foam::label reaction, const FieldSolver& solver,
                                              const State& state) {
    const auto all = static_cast<Foam::label>(solver.reactions().size());
    if (reaction < 0 || reaction >= all) {
      FatalErrorIn("chemlanes") << "Reaction number " << reaction << " is asked for, but the mechanism has "
                                << all << " reactions" << Foam::exit(Foam::FatalError);
    }
    const bool is_kept = reaction >= first_ && reaction < first_ + static_cast<Foam::label>(rates_.size());
    if (remember(state) || !is_kept) {
      first_ = reaction;
      // As many reactions as species take no more memory than the mass fractions do.
      rates_.assign(std::min<std::size_t>(state.species(), all - first_), std::vector<double>(state.size()));
      solver.for_each_cell(state, [&](Foam::label cell, Progress progress) {
        for (std::size_t i = 0; i < rates_.size(); ++i)
          rates_[i][cell] = progress.net(solver.reactions()[first_ + i]);
      });
    }
    return rates_[reaction - first_];
  }

 private:
  /// Returns whether the state has changed.
  bool remember(const State& state) {
    std::vector<const double*> arrays(state.mass_fractions.begin(), state.mass_fractions.end());
    arrays.insert(arrays.end(), {state.temperature.cdata(), state.density.cdata()});
    state_.resize(arrays.size());
    bool changed = reacts_ != state.reacts;
    reacts_ = state.reacts;
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      if (std::equal(state_[i].begin(), state_[i].end(), arrays[i], arrays[i] + state.size())) continue;
      state_[i].assign(arrays[i], arrays[i] + state.size());
      changed = true;
    }
    return changed;
  }

  Foam::label first_ = 0;  ///< The reaction that `rates_` begins with.
  std::vector<std::vector<double>> rates_, state_;
  std::vector<int> reacts_;
};

}  // namespace chemlanes::foam
