#pragma once

#include <yaml-cpp/emitter.h>

#include <string>
#include <utility>
#include <vector>

#include "chemlanes/mechanism/yaml/yaml.hpp"

// The parts of the YAML writer.
namespace chemlanes::detail::mechanism::yaml {

/// Text from a mechanism, such as a species' name. It is quoted if Cantera or a YAML 1.1 reader could take it
/// for a number or a truth value.
struct Text {
  std::string value;
};
YAML::Emitter& operator<<(YAML::Emitter& out, const Text& text);

/// The shortest digits that read back exactly, always with a decimal point.
[[nodiscard]] std::string format_number(double number);

/// Keys with their formatted values.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// These write a mapping in braces, and a list in brackets.
void write_flow(YAML::Emitter& out, const Fields& fields);
void write_flow(YAML::Emitter& out, const std::vector<double>& numbers);

/// Writes the mapping of a species' `transport`.
void write_transport(YAML::Emitter& out, const TransportData& data);

/// Writes one list item, in a notation from which a reader finds the same third body as the reaction has now.
/// Its rate is in cm, mol and cal/mol or, where those would lose a bit, in SI.
void write_reaction(YAML::Emitter& out, const Reaction& reaction, const std::vector<Species>& species);

}  // namespace chemlanes::detail::mechanism::yaml
