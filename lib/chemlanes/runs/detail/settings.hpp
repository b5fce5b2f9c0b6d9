#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "chemlanes/fields/detail/hdf5.hpp"
#include "chemlanes/runs/detail/solver_thread.hpp"

namespace chemlanes::detail {

using Attributes = std::vector<std::pair<std::string, hdf5::Attribute>>;

/// The command and the options that decide a result, as it records them.
[[nodiscard]] Attributes deciding_options(Task task, const Options& options);

/// A line "name value" for each thing that decides a result's bits, the field aside.
[[nodiscard]] std::string describe_settings(const Mechanism& mechanism, const RunPlan& plan,
                                            const SolverSetup& setup);

/// The first lines in which two such texts differ.
[[nodiscard]] std::optional<std::pair<std::string, std::string>> find_change(const std::string& before,
                                                                             const std::string& after);

}  // namespace chemlanes::detail
