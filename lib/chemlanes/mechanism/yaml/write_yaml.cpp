#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/mechanism/yaml/writer.hpp"

namespace chemlanes::detail::mechanism::yaml {
namespace {

/// A key at the top level, after a blank line.
YAML::Emitter& section(YAML::Emitter& out, const char* name) {
  return out << YAML::Newline << YAML::Newline << name;
}

void write_description(YAML::Emitter& out, const std::string& text) {
  // A literal block cannot escape a control character. Those from U+0080 come from Windows text read as
  // Latin-1.
  const auto is_control = [](unsigned char byte) {
    return (byte < ' ' && byte != '\n') || byte == 0x7F || byte == 0xC2;
  };
  const bool is_literal = trim(text) == text && std::none_of(text.begin(), text.end(), is_control);
  out << "description" << (is_literal ? YAML::Literal : YAML::DoubleQuoted) << text;
}

/// One default stands for the many reactions of a uniformly scaled mechanism.
Fields rate_multipliers(const std::vector<Reaction>& reactions) {
  Fields multipliers;
  const double usual = reactions.empty() ? 1 : reactions[reactions.size() / 2].multiplier;
  if (usual != 1) multipliers.emplace_back("default", format_number(usual));
  for (std::size_t i = 0; i < reactions.size(); ++i) {
    if (reactions[i].multiplier != usual)
      multipliers.emplace_back(std::to_string(i), format_number(reactions[i].multiplier));
  }
  return multipliers;
}

void write_phase(YAML::Emitter& out, const Model& model) {
  out << YAML::BeginMap << "name" << Text{model.phase};
  out << "thermo" << Text{"ideal-gas"} << "kinetics" << Text{"gas"};
  if (has_transport(model)) out << "transport" << Text{"mixture-averaged"};
  out << "elements" << YAML::Flow << YAML::BeginSeq;
  for (const Element& element : model.elements) out << Text{element.symbol};
  out << YAML::EndSeq << "species" << YAML::Flow << YAML::BeginSeq;
  for (const Species& species : model.species) out << Text{species.name};
  out << YAML::EndSeq << "reactions" << (model.reactions.empty() ? "none" : "all");
  if (const Fields multipliers = rate_multipliers(model.reactions); !multipliers.empty()) {
    write_flow(out << "rate-multipliers", multipliers);
  }
  out << YAML::EndMap;
}

void write_custom_elements(YAML::Emitter& out, const std::vector<Element>& elements) {
  const auto is_standard = [](const Element& element) {
    const auto standard = standard_element(element.symbol);
    return standard && standard->weight == element.weight;
  };
  if (std::all_of(elements.begin(), elements.end(), is_standard)) return;
  section(out, "elements") << YAML::BeginSeq;
  for (const Element& element : elements) {
    if (is_standard(element)) continue;
    out << YAML::Flow << YAML::BeginMap << "symbol" << Text{element.symbol};
    out << "atomic-weight" << format_number(element.weight) << YAML::EndMap;
  }
  out << YAML::EndSeq;
}

void write_thermo(YAML::Emitter& out, const Thermo& thermo) {
  constexpr std::array<const char*, 4> names{"NASA7", "NASA9", "Shomate", "constant-cp"};
  out << "model" << names.at(static_cast<std::size_t>(thermo.model));
  if (thermo.model != ThermoModel::constant_cp) {
    write_flow(out << "temperature-ranges", thermo.temperatures);
    out << "data" << YAML::BeginSeq;
    for (const auto& range : thermo.ranges) write_flow(out, range);
    out << YAML::EndSeq;
    return;
  }
  const std::vector<double>& values = thermo.ranges[0];
  out << "T0" << format_number(values[0]) << "h0" << format_number(values[1]) + " J/kmol";
  out << "s0" << format_number(values[2]) + " J/kmol/K";
  out << "cp0" << format_number(values[3]) + " J/kmol/K";
  if (thermo.temperatures[0] != default_min_temperature)
    out << "T-min" << format_number(thermo.temperatures[0]);
  if (thermo.temperatures[1] != default_max_temperature)
    out << "T-max" << format_number(thermo.temperatures[1]);
}

void write_species(YAML::Emitter& out, const Species& species, const Model& model) {
  Fields atoms;
  for (const Amount& count : species.composition) {
    atoms.emplace_back(model.elements[count.index].symbol, fmt::format("{}", count.value));
  }
  out << YAML::BeginMap << "name" << Text{species.name};
  write_flow(out << "composition", atoms);
  write_thermo(out << "thermo" << YAML::BeginMap, species.thermo);
  if (model.reference_pressure != one_atmosphere)
    out << "reference-pressure" << format_number(model.reference_pressure) + " Pa";
  out << YAML::EndMap;
  if (species.transport) write_transport(out << "transport", *species.transport);
  out << YAML::EndMap;
}

}  // namespace

YAML::Emitter& operator<<(YAML::Emitter& out, const Text& text) {
  constexpr std::array<std::string_view, 7> reserved{"true", "false", "yes", "no", "on", "off", "null"};
  const std::string lowered = lower_case(text.value);
  const bool is_word = !lowered.empty() && lowered[0] >= 'a' && lowered[0] <= 'z' &&
                       std::find(reserved.begin(), reserved.end(), lowered) == reserved.end();
  const bool is_equation = lowered.find("=> ") != std::string::npos;
  if (!is_word && !is_equation) out << YAML::DoubleQuoted;
  return out << text.value;
}

std::string format_number(double number) {
  const double size = std::abs(number);
  const bool fixed = size == 0 || (size >= 1e-3 && size < 1e6);
  std::array<char, 32> digits{};
  const auto notation = fixed ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(digits.data(),
                   std::to_chars(digits.data(), digits.data() + digits.size(), number, notation).ptr);
  if (text.find('.') == std::string::npos) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

void write_flow(YAML::Emitter& out, const Fields& fields) {
  out << YAML::Flow << YAML::BeginMap;
  for (const auto& [key, value] : fields) out << Text{key} << value;
  out << YAML::EndMap;
}

void write_flow(YAML::Emitter& out, const std::vector<double>& numbers) {
  out << YAML::Flow << YAML::BeginSeq;
  for (const double number : numbers) out << format_number(number);
  out << YAML::EndSeq;
}

}  // namespace chemlanes::detail::mechanism::yaml

namespace chemlanes::detail::mechanism {

std::string write_yaml(const Model& model) {
  using namespace yaml;
  YAML::Emitter out;
  out << YAML::BeginMap;
  if (!model.description.empty()) write_description(out, model.description);
  out << "generator" << Text{"chemlanes"};
  // These are the units of published mechanisms, in which their numbers keep their few digits.
  write_flow(out << "units", Fields{{"length", "cm"}, {"quantity", "mol"}, {"activation-energy", "cal/mol"}});
  write_phase(section(out, "phases") << YAML::BeginSeq, model);
  out << YAML::EndSeq;
  write_custom_elements(out, model.elements);
  section(out, "species") << YAML::BeginSeq;
  for (const Species& species : model.species) write_species(out, species, model);
  out << YAML::EndSeq;
  if (!model.reactions.empty()) {
    section(out, "reactions") << YAML::BeginSeq;
    for (const Reaction& reaction : model.reactions) write_reaction(out, reaction, model.species);
    out << YAML::EndSeq;
  }
  out << YAML::EndMap;
  return std::string(out.c_str()) + '\n';
}

}  // namespace chemlanes::detail::mechanism
