#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "chemlanes/batch/trajectories.hpp"

// What the studies share. They take any number of cells in host memory, and work in batches of bounded size.
// Wrong arguments throw InputError; a bad cell gets a failing status. No result depends on the other cells.
namespace chemlanes::detail::analysis {

using batch::States;

/// It is told how many of all the cells are done, perturbed ones included. It may be empty, and may throw.
using Progress = std::function<void(std::int64_t done, std::int64_t all)>;

/// The options to build a study's Solver with. On a GPU they name team lanes, which do the work anyway, so
/// that no kernel is generated in vain.
[[nodiscard]] Options study_options(Options options);

/// Calls work(first, last) for ranges of cells that keep the solver's lanes busy, in at most about 256 MB. A
/// cell takes so many doubles beside its state and its rate multipliers. Each range but the last is even.
void for_each_batch(const Solver& solver, std::int64_t cells, std::int64_t more_doubles,
                    const Progress& progress,
                    const std::function<void(std::int64_t first, std::int64_t last)>& work);

/// Refers to the temperatures, the pressures or densities, and the mass fractions.
[[nodiscard]] Cells cells_of(States& states);

/// Brings the states to the equilibrium of the solver's reactor, and returns their statuses.
[[nodiscard]] std::vector<int> equilibrate(const Solver& solver, States& states);

/// Whether a cell with this status has a result.
[[nodiscard]] inline bool has_result(int ending) { return ending >= 0 && ending != status::skipped; }

}  // namespace chemlanes::detail::analysis
