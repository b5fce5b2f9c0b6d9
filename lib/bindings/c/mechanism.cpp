#include <fmt/format.h>

#include <algorithm>

#include "bindings/c/support/arguments.hpp"
#include "bindings/c/support/handles.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/files/bundled.hpp"
#include "chemlanes/support/float_environment.hpp"

using namespace chemlanes;
using namespace chemlanes::detail::c;

namespace {

ReadOptions to_read_options(const chemlanes_read_options* source) {
  const chemlanes_read_options from = read_struct(source);
  ReadOptions options;
  if (from.phase != nullptr) options.phase = from.phase;
  if (from.thermo_file != nullptr) options.thermo_file = from.thermo_file;
  if (from.transport_file != nullptr) options.transport_file = from.transport_file;
  options.import_folders = read_list("import_folders", from.import_folders, from.import_folder_count);
  return options;
}

std::vector<double> all_compositions(const Mechanism& mechanism) {
  std::vector<double> atoms;
  for (int k = 0; k < mechanism.species_count(); ++k) {
    const std::vector<double> row = mechanism.composition(k);
    atoms.insert(atoms.end(), row.begin(), row.end());
  }
  return atoms;
}

template <class Read>
int create(const char* function, chemlanes_mechanism** mechanism, const Read& read) {
  return guard(function, [&] {
    *non_null(mechanism, "mechanism") = nullptr;
    const detail::QuietFloats quiet;  // The checks overflow on purpose, and the caller may trap that.
    *mechanism = new chemlanes_mechanism(read());
    return CHEMLANES_OK;
  });
}

}  // namespace

chemlanes_mechanism::chemlanes_mechanism(const Mechanism& source)
    : mechanism(source),
      species_names(mechanism.species_names()),
      element_names(mechanism.element_names()),
      equations(mechanism.equations()),
      molecular_weights(mechanism.molecular_weights()),
      atomic_weights(mechanism.atomic_weights()),
      composition(all_compositions(mechanism)),
      species_pointers(pointers_to(species_names)),
      element_pointers(pointers_to(element_names)),
      equation_pointers(pointers_to(equations)),
      warning_pointers(pointers_to(mechanism.warnings())),
      content_hash(mechanism.content_hash()) {}

int chemlanes_mechanism_read(const char* path, const chemlanes_read_options* options,
                             chemlanes_mechanism** mechanism) {
  return create(__func__, mechanism, [&] {
    return detail::mechanism::load_mechanism(non_null(path, "path"), to_read_options(options));
  });
}

int chemlanes_mechanism_from_yaml(const char* text, const chemlanes_read_options* options,
                                  chemlanes_mechanism** mechanism) {
  return create(__func__, mechanism,
                [&] { return parse_mechanism(non_null(text, "text"), to_read_options(options)); });
}

int chemlanes_mechanism_to_yaml(const chemlanes_mechanism* mechanism, const char** text) {
  return guard(__func__, [&] {
    const std::lock_guard lock(non_null(mechanism, "mechanism")->yaml_mutex);
    const detail::QuietFloats quiet;
    if (mechanism->yaml.empty()) mechanism->yaml = to_yaml(mechanism->mechanism);
    *non_null(text, "text") = mechanism->yaml.c_str();
    return CHEMLANES_OK;
  });
}

int chemlanes_mechanism_get_info(const chemlanes_mechanism* mechanism, chemlanes_mechanism_info* info) {
  return guard(__func__, [&] {
    const Mechanism& source = non_null(mechanism, "mechanism")->mechanism;
    chemlanes_mechanism_info result{};
    result.species_count = source.species_count();
    result.reaction_count = source.reaction_count();
    result.warning_count = static_cast<int64_t>(source.warnings().size());
    result.species_names = mechanism->species_pointers.data();
    result.molecular_weights = mechanism->molecular_weights.data();
    result.warnings = mechanism->warning_pointers.data();
    result.name = source.name().c_str();
    result.phase = source.phase().c_str();
    result.content_hash = mechanism->content_hash.c_str();
    result.element_count = static_cast<int64_t>(mechanism->element_names.size());
    result.element_names = mechanism->element_pointers.data();
    result.atomic_weights = mechanism->atomic_weights.data();
    result.composition = mechanism->composition.data();
    result.equations = mechanism->equation_pointers.data();
    result.has_transport = source.has_transport() ? 1 : 0;
    write_struct(result, non_null(info, "info"));
    return CHEMLANES_OK;
  });
}

int chemlanes_mechanism_species_index(const chemlanes_mechanism* mechanism, const char* name,
                                      int64_t* index) {
  return guard(__func__, [&] {
    const Mechanism& source = non_null(mechanism, "mechanism")->mechanism;
    *non_null(index, "index") = source.species_index(non_null(name, "name"));
    return CHEMLANES_OK;
  });
}

int chemlanes_mechanism_stoichiometry(const chemlanes_mechanism* mechanism, int64_t reaction,
                                      double* reactants, double* products) {
  return guard(__func__, [&] {
    const Mechanism& source = non_null(mechanism, "mechanism")->mechanism;
    if (reaction < 0 || reaction >= source.reaction_count()) {
      throw InputError(
          fmt::format("there is no such reaction; the mechanism has {}", source.reaction_count()));
    }
    const auto copy = [](const std::vector<double>& side, double* target) {
      if (target != nullptr) std::copy(side.begin(), side.end(), target);
    };
    copy(source.reactant_coefficients(static_cast<int>(reaction)), reactants);
    copy(source.product_coefficients(static_cast<int>(reaction)), products);
    return CHEMLANES_OK;
  });
}

void chemlanes_mechanism_destroy(chemlanes_mechanism* mechanism) { delete mechanism; }
