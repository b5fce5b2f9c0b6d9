#pragma once

#include <string>
#include <vector>

#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/analysis/summaries/comparison.hpp"
#include "chemlanes/runs/ranks/ranks.hpp"
#include "chemlanes/runs/results/results.hpp"

// What the commands mix, run, rates and compare do with whole fields.
namespace chemlanes::detail::runs {

/// Writes the grid as a field, with each cell's equivalence ratio in /phi if it has one.
void write_fresh_field(const std::string& path, const Mechanism& mechanism,
                       const analysis::MixtureGrid& grid);

/// The task of `run --times`. The times rise, from 0 or later.
[[nodiscard]] Task history_task(const std::vector<double>& times);

/// The part of rank 0: reads the field chunk by chunk, has the ranks solve it, and writes the result. If it
/// throws, OUT is as it was, and unless the input was bad the finished chunks are kept for a resume.
[[nodiscard]] RunOutcome run_field(const RunPlan& plan, const RunCallbacks& callbacks, Ranks& ranks);

struct FieldComparison {
  std::vector<std::string> variables;  ///< The species of either field, then temperature and pressure.
  analysis::Comparison differences;
};

/// A result is at its file's root, wherever its input was. So if just one file has the group that both
/// sources name, the other is read from its root.
void drop_group_that_one_lacks(fields::FieldSource& first, fields::FieldSource& second);

/// Compares fractions, temperatures and, where both have them, pressures. Species are matched by name, and
/// one that a field lacks is zero there. Throws InputError if the two are not fields of the same cells.
[[nodiscard]] FieldComparison compare_fields(fields::FieldLayout field, fields::FieldLayout reference,
                                             analysis::Tolerance tolerance, double limit);

}  // namespace chemlanes::detail::runs
