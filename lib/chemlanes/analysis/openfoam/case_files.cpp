#include "chemlanes/analysis/openfoam/case_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "chemlanes/analysis/openfoam/gas_fits.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/mechanism/yaml/yaml.hpp"

namespace chemlanes::detail::analysis {
namespace {

using mechanism::Amount, mechanism::Model, mechanism::Species, mechanism::WarningGroup;

bool has_paired_brackets(const std::string& name) {
  int depth = 0;
  for (const char letter : name) {
    if (letter == '(') ++depth;
    if (letter == ')' && --depth < 0) return false;
  }
  return depth == 0;
}

/// The name itself, if OpenFOAM takes it as a word, as a keyword and as the name of a new field's file.
std::string openfoam_name(std::string name) {
  static const std::set<std::string> taken{"T", "U", "K", "G", "p", "k", "h", "e", "rho", "species"};
  const std::string_view signs = has_paired_brackets(name) ? "_-+*,#()" : "_-+*,#";
  const auto is_letter = [](unsigned char byte) { return byte < 128 && std::isalpha(byte) != 0; };
  for (char& letter : name) {
    if (!is_letter(letter) && (letter < '0' || letter > '9') && signs.find(letter) == std::string_view::npos)
      letter = '_';
  }
  return is_letter(name.front()) && taken.count(name) == 0 ? name : "Y_" + name;
}

void rename_species(Model& model, std::vector<std::string>& warnings) {
  std::set<std::string> used;
  for (const Species& species : model.species) used.insert(species.name);
  WarningGroup renamed("OpenFOAM cannot take these species' names, so all three files have new ones:");
  for (Species& species : model.species) {
    std::string name = openfoam_name(species.name);
    if (name == species.name) continue;
    while (!used.insert(name).second) name += '_';
    renamed.add(species.place, species.name + " is " + name);
    species.name = name;
  }
  renamed.report(warnings);
}

/// OpenFOAM's lists of elements are optional, and count whole atoms only.
bool can_list_elements(const Model& model) {
  const auto is_plain = [&](const Amount& atoms) {
    const std::string& symbol = model.elements[atoms.index].symbol;
    return atoms.value == std::round(atoms.value) &&
           std::all_of(symbol.begin(), symbol.end(), [](unsigned char byte) { return std::isalpha(byte); });
  };
  return std::all_of(model.species.begin(), model.species.end(), [&](const Species& species) {
    return std::all_of(species.composition.begin(), species.composition.end(), is_plain);
  });
}

std::string write_lists(const Model& model, bool with_elements) {
  std::set<std::string> symbols;
  std::string names;
  for (const Species& species : model.species) {
    names += "    " + species.name + "\n";
    for (const Amount& atoms : species.composition) symbols.insert(model.elements[atoms.index].symbol);
  }
  return fmt::format(
      "{}species\n(\n{});\n\n// The plug-in reads the reactions from the YAML file.\nreactions {{}}\n",
      with_elements ? fmt::format("elements ({});\n\n", fmt::join(symbols, " ")) : "", names);
}

std::string write_elements(const Model& model, const Species& species) {
  std::string counts;
  for (const Amount& atoms : species.composition)
    counts += fmt::format(" {} {:.0f};", model.elements[atoms.index].symbol, atoms.value);
  return "    elements {" + counts + " }\n";
}

std::string write_fits(const JanafRanges& ranges, const JanafFit& thermo, const SutherlandFit& viscosity) {
  return fmt::format(
      "    thermodynamics\n    {{\n        Tlow {};\n        Tcommon {};\n        Thigh {};\n"
      "        lowCpCoeffs ({});\n        highCpCoeffs ({});\n    }}\n    transport {{ As {:.6g}; Ts {:.6g}; "
      "}}\n",
      ranges.low, ranges.common, ranges.high, fmt::join(thermo.low, " "), fmt::join(thermo.high, " "),
      viscosity.factor, viscosity.temperature);
}

}  // namespace

CaseFiles openfoam_case_files(Model model) {
  CaseFiles files;
  rename_species(model, files.warnings);
  const bool with_elements = can_list_elements(model);
  const JanafRanges ranges = usual_ranges(model);
  const std::vector<JanafFit> fits = fit_janaf(model, ranges);
  WarningGroup inexact("These species' thermo data fit OpenFOAM's two common ranges poorly:");
  WarningGroup like_air("These species have no transport data, and get the viscosity of air:");
  for (std::size_t k = 0; k < fits.size(); ++k) {
    const Species& species = model.species[k];
    if (!species.transport_fault.empty()) throw InputError(species.transport_fault);
    if (!species.transport) like_air.add(species.place, species.name);
    if (fits[k].error > 1) {
      inexact.add(species.place,
                  fmt::format("the enthalpy of {} is off by up to {:.2g} K", species.name, fits[k].error));
    }
    files.thermo += fmt::format(
        "{}\n{{\n    specie {{ molWeight {}; }}\n{}{}}}\n\n", species.name, species.weight,
        with_elements ? write_elements(model, species) : "",
        write_fits(ranges, fits[k], species.transport ? fit_sutherland(species) : SutherlandFit{}));
  }
  inexact.report(files.warnings);
  like_air.report(files.warnings);
  files.species = write_lists(model, with_elements);
  files.mechanism = mechanism::write_yaml(model);
  return files;
}

}  // namespace chemlanes::detail::analysis
