#pragma once

#include "chemlanes/runs/stream/task.hpp"

namespace chemlanes::detail::runs {

/// The task of the command `properties`. Unless `needs_transport`, a mechanism that lacks transport data gets
/// the thermodynamic properties alone, and a warning. A malformed record always throws InputError.
[[nodiscard]] Task properties_task(const Mechanism& mechanism, const Options& options, bool needs_transport);

}  // namespace chemlanes::detail::runs
