#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/model/checks.hpp"

namespace chemlanes::detail::mechanism {
namespace {

bool has_fault(const Species& species) { return !species.transport_fault.empty(); }

double atom_count(const Species& species, const std::vector<Element>& elements) {
  double atoms = 0;
  for (const Amount& count : species.composition) {
    if (upper_case(elements[count.index].symbol) != "E") atoms += count.value;
  }
  return atoms;
}

}  // namespace

void check_transport(const TransportData& data, const Species& species,
                     const std::vector<Element>& elements) {
  const auto refuse = [&](const std::string& cause) {
    fail(data.place, fmt::format("the transport record of {} {}", species.name, cause));
  };
  const double atoms = atom_count(species, elements);
  const int shape = static_cast<int>(data.geometry);
  if (data.geometry == Geometry::atom ? atoms > 1 : atoms < shape + 1) {
    refuse(fmt::format("has the geometry {} ({}), but the species has {:g} atom{}", geometry_names.at(shape),
                       shape, atoms, atoms == 1 ? "" : "s"));
  }
  for (const auto& [name, value] : {std::pair("well depth", data.well_depth), {"diameter", data.diameter}}) {
    if (value <= 0) refuse(fmt::format("has a {} of {}, which must be above zero", name, value));
  }
  for (const auto& [name, value] : {std::pair("dipole moment", data.dipole),
                                    {"polarizability", data.polarizability},
                                    {"rotational relaxation number", data.rotational_relaxation},
                                    {"dispersion coefficient", data.dispersion_coefficient},
                                    {"quadrupole polarizability", data.quadrupole_polarizability}}) {
    if (value < 0) refuse(fmt::format("has a {} of {}, which cannot be negative", name, value));
  }
}

void warn_of_transport_faults(Model& model) {
  const auto first = std::find_if(model.species.begin(), model.species.end(), has_fault);
  if (first == model.species.end()) return;
  const auto count = std::count_if(first, model.species.end(), has_fault);
  model.warnings.push_back(
      fmt::format("{} left out. The chemistry is not affected, but there are no transport properties:\n  {}",
                  count == 1 ? "A malformed transport record is"
                             : fmt::format("{} malformed transport records are", count),
                  first->transport_fault));
}

bool has_transport(const Model& model) {
  return std::all_of(model.species.begin(), model.species.end(),
                     [](const Species& species) { return species.transport.has_value(); });
}

std::vector<std::string> species_without_transport(const Model& model) {
  std::vector<std::string> names;
  for (const Species& species : model.species) {
    if (!species.transport) names.push_back(species.name);
  }
  return names;
}

std::string describe_missing_transport(const Model& model) {
  constexpr std::size_t shown = 100;
  std::vector<std::string> names = species_without_transport(model);
  const std::size_t count = names.size();
  names.resize(std::min(count, shown));
  return fmt::format(
      "the mechanism {} has no transport data for {} of its {} species: {}{}; add them to the mechanism, or "
      "give a Chemkin transport file that has them",
      model.name, count, model.species.size(), fmt::join(names, ", "),
      count > shown ? fmt::format(" and {} more", count - shown) : "");
}

void require_transport(const Model& model) {
  const auto faulty = std::find_if(model.species.begin(), model.species.end(), has_fault);
  if (faulty != model.species.end()) throw InputError(faulty->transport_fault);
  if (!has_transport(model)) throw InputError(describe_missing_transport(model));
}

}  // namespace chemlanes::detail::mechanism
