#pragma once

#include "chemlanes/fields/detail/hdf5.hpp"
#include "chemlanes/runs/detail/field_run.hpp"

namespace chemlanes::detail {

/// Fills a result's /diagnostics. Nothing there depends on chunks, ranks or time.
void store_diagnostics(const hdf5::Group& group, const RunOutcome& outcome);

}  // namespace chemlanes::detail
