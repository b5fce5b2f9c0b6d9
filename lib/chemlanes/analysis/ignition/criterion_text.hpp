#pragma once

#include <string>

#include "chemlanes/analysis/ignition/ignition.hpp"
#include "chemlanes/mechanism/mechanism.hpp"

// Criteria of ignition as users write and read them.
namespace chemlanes::detail::analysis {

/// Reads "dTdt", "dpdt", "max:OH", "slope:OH", "onset:OH" or "rise:400". An InputError begins with `place`.
[[nodiscard]] Criterion parse_criterion(const std::string& text, const Mechanism& mechanism,
                                        const std::string& place);

/// The criterion in words, such as "greatest dT/dt".
[[nodiscard]] std::string describe_criterion(const Criterion& criterion, const Mechanism& mechanism);

}  // namespace chemlanes::detail::analysis
