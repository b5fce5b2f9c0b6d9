#include <fmt/format.h>

#include <algorithm>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/yaml/reader.hpp"
#include "chemlanes/mechanism/yaml/writer.hpp"

// Reads and writes a species' `transport` mapping. A file's `units` do not apply to it.
namespace chemlanes::detail::mechanism::yaml {
namespace {

struct Parameter {
  const char* key;
  double TransportData::*value;
  bool is_required = false;
};

constexpr Parameter transport_parameters[] = {
    {"well-depth", &TransportData::well_depth, true},
    {"diameter", &TransportData::diameter, true},
    {"dipole", &TransportData::dipole},
    {"polarizability", &TransportData::polarizability},
    {"rotational-relaxation", &TransportData::rotational_relaxation},
    {"acentric-factor", &TransportData::acentric_factor},
    {"dispersion-coefficient", &TransportData::dispersion_coefficient},
    {"quadrupole-polarizability", &TransportData::quadrupole_polarizability}};

Geometry read_geometry(const Node& name) {
  const auto* found = std::find(geometry_names.begin(), geometry_names.end(), name.text());
  if (found == geometry_names.end())
    name.fail(fmt::format("unknown geometry '{}'; use atom, linear or nonlinear", name.text()));
  return static_cast<Geometry>(found - geometry_names.begin());
}

TransportData read_record(const Node& map, WarningGroup& ignored_keys) {
  if (const Node& model = map.at("model"); model.text() != "gas")
    model.fail(fmt::format("the transport model of a species must be gas, not '{}'", model.text()));
  Keys keys{"model", "geometry"};
  for (const Parameter& parameter : transport_parameters) keys.emplace_back(parameter.key);
  check_keys(map, keys, {}, ignored_keys);

  TransportData data;
  data.place = map.place();
  data.geometry = read_geometry(map.at("geometry"));
  for (const auto& [key, value, is_required] : transport_parameters)
    data.*value = is_required ? map.at(key).number() : map.number_or(key, 0);
  return data;
}

}  // namespace

void read_transport(const Node& entry, const std::vector<Element>& elements, Species& species,
                    WarningGroup& ignored_keys) {
  try {
    const Node* map = entry.find("transport");
    if (map == nullptr || (map->children.empty() && map->scalar.empty())) return;
    const TransportData data = read_record(*map, ignored_keys);
    check_transport(data, species, elements);
    species.transport = data;
  } catch (const InputError& error) {
    species.transport_fault = error.what();
  }
}

void write_transport(YAML::Emitter& out, const TransportData& data) {
  out << YAML::BeginMap << "model" << Text{"gas"};
  out << "geometry" << geometry_names.at(static_cast<std::size_t>(data.geometry));
  for (const Parameter& parameter : transport_parameters) {
    if (data.*parameter.value != 0) out << parameter.key << format_number(data.*parameter.value);
  }
  out << YAML::EndMap;
}

}  // namespace chemlanes::detail::mechanism::yaml
