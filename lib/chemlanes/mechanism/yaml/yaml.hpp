#pragma once

#include <string>
#include <string_view>

#include "chemlanes/mechanism/mechanism.hpp"
#include "chemlanes/mechanism/model/model.hpp"

// Cantera's YAML format.
namespace chemlanes::detail::mechanism {

/// Reads one phase of the `text`, which came from `path`. The model is still to be validated. Throws
/// InputError.
[[nodiscard]] Model read_yaml(const std::string& path, std::string text, const ReadOptions& options);

/// Writes a validated model, so that `read_yaml` gets the same numbers to the last bit.
[[nodiscard]] std::string write_yaml(const Model& model);

namespace yaml {

[[nodiscard]] std::string format_equation(const Reaction& reaction, const std::vector<Species>& species);

/// The ends of the one range of constant-cp data that state none. Nothing is clamped to them.
inline constexpr double default_min_temperature = 0, default_max_temperature = 1e30;

/// A reaction with several bath gases has this before its `type`. That is our own extension of the format,
/// and Cantera refuses the unknown type, where it would ignore an unknown key and give a wrong rate.
inline constexpr std::string_view bath_gas_prefix = "bath-gas-";

}  // namespace yaml
}  // namespace chemlanes::detail::mechanism
