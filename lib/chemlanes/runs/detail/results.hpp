#pragma once

#include "chemlanes/fields/detail/cell_block.hpp"
#include "chemlanes/fields/detail/field_writer.hpp"
#include "chemlanes/runs/detail/run_plan.hpp"
#include "chemlanes/runs/detail/settings.hpp"

// What the files that the program writes hold.
namespace chemlanes::detail {

struct RunOutcome;

/// Temperature, pressure and mass fractions. The block holds the cells of `range`.
void write_state(FieldWriter& writer, const CellBlock& block, CellRange range);

/// The root attributes that name the program and the mechanism.
[[nodiscard]] Attributes origin_of(const Mechanism& mechanism, std::int64_t ranks);
void record_origin(const FieldWriter& writer, const Mechanism& mechanism);
/// Those, the options, the times and the diagnostics.
void record_run(const hdf5::Group& root, Task task, const RunOutcome& outcome);

[[nodiscard]] std::string program_version();

}  // namespace chemlanes::detail
