#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "chemlanes/analysis/mixtures/mixtures.hpp"

// What the tables of `ignition` and `stirred` share.
namespace chemlanes::detail::runs {

/// A field of CSV that a spreadsheet shows as it is, and does not run as a formula.
[[nodiscard]] std::string text_field(const std::string& text);

/// A field that is empty if there is no value.
[[nodiscard]] std::string number_field(const std::optional<double>& value, int digits);

/// The three fields of the temperature, the pressure and phi.
[[nodiscard]] std::string condition_fields(const analysis::Conditions& conditions);

/// Throws SystemError if the rows cannot fit. The kernel would grant the memory, and later kill the process.
void require_memory(std::int64_t rows, std::int64_t bytes_per_row, const std::string& place);

}  // namespace chemlanes::detail::runs
