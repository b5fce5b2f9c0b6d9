#include "chemlanes/mechanism/mechanism.hpp"

#include <algorithm>
#include <filesystem>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/chemkin/read_chemkin.hpp"
#include "chemlanes/mechanism/files/formats.hpp"
#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/mechanism/yaml/yaml.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes {

using namespace detail;
using namespace detail::mechanism;

namespace {

Model parse_model(const std::string& path, std::string text, const ReadOptions& options) {
  const std::string& thermo_path = options.thermo_file;
  std::optional<ChemkinText> transport;
  if (!options.transport_file.empty())
    transport = {options.transport_file, read_text(options.transport_file)};
  if (!looks_like_chemkin(text)) {
    Model model = read_yaml(path, std::move(text), options);
    if (!thermo_path.empty()) {
      fail({path, 0}, "a YAML mechanism has its own thermo data; leave out the thermo file " + thermo_path);
    }
    if (transport) replace_transport(model, *transport);
    return model;
  }
  std::optional<ChemkinText> thermo;
  if (!thermo_path.empty()) thermo = {thermo_path, read_mechanism_file(thermo_path)};
  Model model = parse_chemkin({path, std::move(text)}, thermo, transport);
  if (!options.phase.empty() && options.phase != model.phase) {
    fail({path, 0}, "there is no phase '" + options.phase + "'; a Chemkin file has only " + model.phase);
  }
  return model;
}

Mechanism checked(Model model, std::string name, const std::string& path) {
  model.name = std::move(name);
  validate(model);
  if (model.reactions.empty()) {
    model.warnings.push_back(path +
                             ": the mechanism has no reactions, so nothing will react. A QSS-reduced "
                             "mechanism looks like this, since its rates are in a Fortran routine; use the "
                             "skeletal mechanism that it was made from");
  }
  return Mechanism(std::move(model));
}

template <class Item>
const Item& item_at(const std::vector<Item>& items, int index, const std::string& kind) {
  if (index < 0 || index >= static_cast<int>(items.size())) {
    throw InputError("there is no " + kind + " with the index " + std::to_string(index) +
                     "; the mechanism has " + std::to_string(items.size()) +
                     ", and the first has the index 0");
  }
  return items[index];
}

std::vector<double> spread(const std::vector<Amount>& amounts, std::size_t size) {
  std::vector<double> values(size);
  for (const Amount& amount : amounts) values[amount.index] += amount.value;
  return values;
}

}  // namespace

Mechanism::Mechanism(Model model) : model_(std::make_shared<const Model>(std::move(model))) {}

const std::string& Mechanism::name() const { return model_->name; }
const std::string& Mechanism::phase() const { return model_->phase; }
int Mechanism::species_count() const { return static_cast<int>(model_->species.size()); }
int Mechanism::reaction_count() const { return static_cast<int>(model_->reactions.size()); }
std::string Mechanism::content_hash() const { return mechanism::content_hash(*model_); }
bool Mechanism::has_transport() const { return mechanism::has_transport(*model_); }
const std::vector<std::string>& Mechanism::warnings() const { return model_->warnings; }

std::vector<std::string> Mechanism::species_names() const {
  std::vector<std::string> names;
  for (const Species& species : model_->species) names.push_back(species.name);
  return names;
}

std::vector<double> Mechanism::molecular_weights() const {
  std::vector<double> weights;
  for (const Species& species : model_->species) weights.push_back(species.weight);
  return weights;
}

int Mechanism::species_index(const std::string& name) const {
  const auto& all = model_->species;
  const auto only_match = [&](const auto& matches) {
    const auto first = std::find_if(all.begin(), all.end(), matches);
    return first == all.end() || std::any_of(first + 1, all.end(), matches)
               ? -1
               : static_cast<int>(first - all.begin());
  };
  // Fixed-length strings are padded with blanks or with zero bytes.
  const std::string_view unpadded = trim(std::string_view(name).substr(0, name.find('\0')));
  for (const std::string_view spelling : {std::string_view(name), unpadded}) {
    const int index = only_match([&](const Species& species) { return species.name == spelling; });
    if (index >= 0) return index;
  }
  const std::string folded = lower_case(unpadded);
  return only_match([&](const Species& species) { return lower_case(species.name) == folded; });
}

std::vector<std::string> Mechanism::element_names() const {
  std::vector<std::string> names;
  for (const Element& element : model_->elements) names.push_back(element.symbol);
  return names;
}

std::vector<double> Mechanism::atomic_weights() const {
  std::vector<double> weights;
  for (const Element& element : model_->elements) weights.push_back(element.weight);
  return weights;
}

std::vector<double> Mechanism::composition(int species) const {
  return spread(item_at(model_->species, species, "species").composition, model_->elements.size());
}

std::vector<std::string> Mechanism::equations() const {
  std::vector<std::string> texts;
  for (const Reaction& reaction : model_->reactions)
    texts.push_back(yaml::format_equation(reaction, model_->species));
  return texts;
}

std::vector<double> Mechanism::reactant_coefficients(int reaction) const {
  return spread(item_at(model_->reactions, reaction, "reaction").reactants, model_->species.size());
}

std::vector<double> Mechanism::product_coefficients(int reaction) const {
  return spread(item_at(model_->reactions, reaction, "reaction").products, model_->species.size());
}

Mechanism read_mechanism(const std::string& path, const ReadOptions& options) {
  return checked(parse_model(path, read_mechanism_file(path), options),
                 std::filesystem::path(path).stem().string(), path);
}

Mechanism parse_mechanism(const std::string& text, const ReadOptions& options) {
  const std::string path = "<text>";
  std::string decoded = decode_text(text);
  refuse_other_formats(path, decoded);
  Model model = parse_model(path, std::move(decoded), options);
  std::string name = model.phase;
  return checked(std::move(model), std::move(name), path);
}

std::string to_yaml(const Mechanism& mechanism) { return write_yaml(mechanism.model()); }

}  // namespace chemlanes
