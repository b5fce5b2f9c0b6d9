#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "chemlanes/mechanism/model/colliders.hpp"
#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/mechanism/yaml/documents.hpp"
#include "chemlanes/mechanism/yaml/reader.hpp"
#include "chemlanes/mechanism/yaml/yaml.hpp"

namespace chemlanes::detail::mechanism::yaml {
namespace {

Thermo read_polynomials(const Node& map, ThermoModel model) {
  Thermo thermo{model, {}, {}};
  for (const Node* end : map.at("temperature-ranges").items())
    thermo.temperatures.push_back(read_temperature(*end));
  const std::size_t expected = model == ThermoModel::nasa9 ? 9 : 7;
  for (const Node* range : map.at("data").items()) {
    thermo.ranges.push_back(range->numbers());
    if (range->children.size() != expected) {
      range->fail(fmt::format("a {} range needs {} coefficients, but this has {}", map.at("model").text(),
                              expected, range->children.size()));
    }
  }
  return thermo;
}

Thermo read_constant_cp(const Entry& entry) {
  const auto temperature = [&](std::string_view key, double fallback) {
    const Node* value = entry.node.find(key);
    return value != nullptr ? read_temperature(*value) : fallback;
  };
  const Node *enthalpy = entry.node.find("h0"), *entropy = entry.node.find("s0"),
             *capacity = entry.node.find("cp0");
  return {ThermoModel::constant_cp,
          {temperature("T-min", default_min_temperature), temperature("T-max", default_max_temperature)},
          {{temperature("T0", standard_temperature), enthalpy != nullptr ? entry.molar_energy(*enthalpy) : 0,
            entropy != nullptr ? entry.molar_entropy(*entropy) : 0,
            capacity != nullptr ? entry.molar_entropy(*capacity) : 0}}};
}

/// Reads the Gibbs energies, divided by R, by temperature.
std::map<double, double> read_gibbs_table(const Entry& entry) {
  const Node& data = entry.node.at("data");
  const bool dimensionless = entry.node.flag("dimensionless");
  std::map<double, double> table;
  for (const auto& [key, value] : data.pairs()) {
    const double temperature = key->number();
    if (temperature <= 0) key->fail("a temperature must be above 0 K");
    table[temperature] =
        dimensionless ? value->number() * temperature : entry.molar_energy(*value) / gas_constant;
  }
  if (table.size() < 2 || table.count(standard_temperature) == 0) {
    data.fail("piecewise-Gibbs data need 298.15 K and at least one other temperature");
  }
  return table;
}

/// Between tabulated Gibbs energies the heat capacity is constant, which NASA9 ranges express exactly.
Thermo read_piecewise_gibbs(const Entry& entry) {
  Thermo thermo{ThermoModel::nasa9, {}, {}};
  std::vector<double> gibbs;
  for (const auto& [temperature, value] : read_gibbs_table(entry)) {
    thermo.temperatures.push_back(temperature);
    gibbs.push_back(value);
  }
  const std::vector<double>& points = thermo.temperatures;
  thermo.ranges.resize(points.size() - 1);
  const std::size_t start = std::find(points.begin(), points.end(), standard_temperature) - points.begin();
  std::vector<double> enthalpy(points.size());
  if (const Node* value = entry.node.find("h0")) enthalpy[start] = entry.molar_energy(*value) / gas_constant;

  const auto extend = [&](std::size_t from, std::size_t to) {
    const double entropy = (enthalpy[from] - gibbs[from]) / points[from], rise = points[to] - points[from];
    const double capacity = (gibbs[to] - gibbs[from] + rise * entropy) /
                            (rise - points[to] * std::log(points[to] / points[from]));
    enthalpy[to] = enthalpy[from] + capacity * rise;
    thermo.ranges[std::min(from, to)] = {0,
                                         0,
                                         capacity,
                                         0,
                                         0,
                                         0,
                                         0,
                                         enthalpy[from] - capacity * points[from],
                                         entropy - capacity * std::log(points[from])};
  };
  for (std::size_t i = start; i + 1 < points.size(); ++i) extend(i, i + 1);
  for (std::size_t i = start; i > 0; --i) extend(i, i - 1);
  return thermo;
}

/// Reads a species' `thermo` mapping, apart from its reference pressure.
Thermo read_thermo(const Entry& entry, WarningGroup& ignored_keys) {
  const Node& model = entry.node.at("model");
  const auto check = [&](Keys used) {
    used.insert(used.end(), {"model", "units", "reference-pressure"});
    check_keys(entry.node, used, {"T-min", "T-max"}, ignored_keys);
  };
  if (model.text() == "constant-cp") {
    check({"T0", "h0", "s0", "cp0"});
    return read_constant_cp(entry);
  }
  if (model.text() == "piecewise-Gibbs") {
    check({"h0", "dimensionless", "data"});
    return read_piecewise_gibbs(entry);
  }
  check({"temperature-ranges", "data"});
  if (model.text() == "NASA7") return read_polynomials(entry.node, ThermoModel::nasa7);
  if (model.text() == "NASA9") return read_polynomials(entry.node, ThermoModel::nasa9);
  if (model.text() == "Shomate") return read_polynomials(entry.node, ThermoModel::shomate);
  model.fail(fmt::format(
      "unknown thermo model '{}'; use NASA7, NASA9, Shomate, constant-cp or piecewise-Gibbs", model.text()));
}

class SpeciesReader {
 public:
  SpeciesReader(const Node& phase, Sections& sections, Model& model, WarningGroup& ignored_keys)
      : phase_(phase), sections_(sections), model_(model), ignored_keys_(ignored_keys) {}

  void read_elements() {
    const Node* list = phase_.find("elements");
    if (list == nullptr) return;
    const bool has_section = sections_.main_file().node.find("elements") != nullptr;
    for (const Node* item : list->items()) {
      if (item->kind != Node::Kind::map) {
        const bool custom =
            has_section && sections_.index("elements", *item, "symbol").count(item->text()) > 0;
        add_element(*item, custom ? "elements" : "default");
        continue;
      }
      for (const auto& [section, symbols] : item->pairs()) {
        for (const Node* symbol : symbols->items()) add_element(*symbol, section->text());
      }
    }
  }

  void read_species() {
    const Node* list = phase_.find("species");
    if (list == nullptr) return add_section("species", phase_);
    if (list->kind == Node::Kind::scalar) return add_selection("species", *list);
    for (const Node* item : list->items()) {
      if (item->kind != Node::Kind::map) {
        add_named("species", *item);
        continue;
      }
      for (const auto& [section, selection] : item->pairs()) add_selection(section->text(), *selection);
    }
  }

 private:
  double element_weight(const Node& symbol, const std::string& section) {
    if (section == "default") {
      if (const auto standard = standard_element(symbol.text())) return standard->weight;
      symbol.fail(
          fmt::format("unknown element '{}'; write symbols like Ar, or define it in an 'elements' "
                      "section and name it in the phase's 'elements'",
                      symbol.text()));
    }
    const auto& defined = sections_.index(section, symbol, "symbol");
    const auto found = defined.find(symbol.text());
    if (found == defined.end())
      symbol.fail(fmt::format("section '{}' has no element '{}'", section, symbol.text()));
    const Node& definition = found->second->node;
    check_keys(definition, {"symbol", "atomic-weight"}, {"atomic-number", "entropy298"}, ignored_keys_);
    const Node& weight = definition.at("atomic-weight");
    if (weight.number() < 0) weight.fail("an atomic weight cannot be negative");
    return weight.number();
  }

  int add_element(const Node& symbol, const std::string& section) {
    const auto [slot, is_new] = elements_.try_emplace(symbol.text(), static_cast<int>(elements_.size()));
    if (is_new) model_.elements.push_back({symbol.text(), element_weight(symbol, section)});
    return slot->second;
  }

  void add_section(const std::string& section, const Node& origin) {
    sections_.index(section, origin, "name");  // Refuses a name that is defined twice.
    for (const Entry& entry : sections_.entries(section, origin)) add(entry, origin);
  }

  void add_selection(const std::string& section, const Node& selection) {
    if (selection.kind == Node::Kind::list) {
      for (const Node* name : selection.items()) add_named(section, *name);
    } else if (selection.scalar == "all") {
      add_section(section, selection);
    } else {
      selection.fail("expected 'all' or a list of species names");
    }
  }

  void add_named(const std::string& section, const Node& name) {
    const auto& defined = sections_.index(section, name, "name");
    const auto found = defined.find(name.text());
    if (found != defined.end()) return add(*found->second, name);
    std::vector<std::string_view> names;
    for (const auto& [other, entry] : defined) names.emplace_back(other);
    name.fail(fmt::format("the phase lists species '{}', which section '{}' does not define{}", name.text(),
                          section, suggestion(name.text(), names)));
  }

  /// Returns nothing if the species has an element that the phase leaves out.
  std::optional<std::vector<Amount>> read_composition(const Node& map, const std::string& species) {
    std::vector<Amount> composition;
    for (const auto& [symbol, count] : map.pairs()) {
      if (phase_.find("elements") != nullptr && elements_.count(symbol->text()) == 0) {
        if (phase_.flag("skip-undeclared-elements")) return std::nullopt;
        symbol->fail(
            fmt::format("species '{}' has the element '{}', which is not among the phase's 'elements'; "
                        "add it, or set 'skip-undeclared-elements: true'",
                        species, symbol->text()));
      }
      const int element = add_element(*symbol, "default");
      if (amount_of(composition, element) != 0)
        symbol->fail(fmt::format("'{}' is given twice", symbol->text()));
      if (count->number() != 0) composition.push_back({element, count->number()});
    }
    return composition;
  }

  void read_reference_pressure(const Entry& thermo, const std::string& species) {
    const Node* given = thermo.node.find("reference-pressure");
    const double pressure = given != nullptr ? thermo.pressure(*given) : one_atmosphere;
    const Node& origin = given != nullptr ? *given : thermo.node;
    if (pressure <= 0) origin.fail("the reference pressure must be above zero");
    if (model_.species.empty()) model_.reference_pressure = pressure;
    if (std::abs(pressure - model_.reference_pressure) > 1e-6) {
      origin.fail(
          fmt::format("the reference pressure of '{}' is {} Pa, but that of '{}' is {} Pa; all must agree",
                      species, pressure, model_.species.front().name, model_.reference_pressure));
    }
  }

  void add(const Entry& entry, const Node& origin) {
    const std::string& name = entry.node.at("name").text();
    if (!names_.insert(name).second) origin.fail(fmt::format("the phase lists species '{}' twice", name));
    check_keys(entry.node, {"name", "composition", "thermo", "units"},
               {"transport", "equation-of-state", "critical-parameters", "sites", "size", "charge",
                "molecular-weight", "coverage-dependencies", "Debye-Huckel", "description"},
               ignored_keys_);
    auto composition = read_composition(entry.node.at("composition"), name);
    if (!composition) return;
    const Entry thermo(entry.node.at("thermo"), entry.units);
    read_reference_pressure(thermo, name);
    model_.species.push_back(
        {name, std::move(*composition), 0, read_thermo(thermo, ignored_keys_), entry.node.place()});
    read_transport(entry.node, model_.elements, model_.species.back(), ignored_keys_);
  }

  const Node& phase_;
  Sections& sections_;
  Model& model_;
  WarningGroup& ignored_keys_;
  std::map<std::string, int> elements_;
  std::set<std::string> names_;
};

}  // namespace

void read_species(const Node& phase, Sections& sections, Model& model, WarningGroup& ignored_keys) {
  SpeciesReader reader(phase, sections, model, ignored_keys);
  reader.read_elements();
  reader.read_species();
  if (model.species.empty()) phase.fail(fmt::format("phase '{}' has no species", model.phase));
}

}  // namespace chemlanes::detail::mechanism::yaml
