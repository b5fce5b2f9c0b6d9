#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/mechanism/yaml/documents.hpp"
#include "chemlanes/mechanism/yaml/entry.hpp"
#include "chemlanes/mechanism/yaml/sections.hpp"
#include "chemlanes/mechanism/yaml/yaml.hpp"

// The parts of the YAML reader.
namespace chemlanes::detail::mechanism::yaml {

/// Fills in the elements, species and reference pressure of the phase.
void read_species(const Node& phase, Sections& sections, Model& model, WarningGroup& ignored_keys);

/// Gives a species the `transport` of its entry, if that has any, or a `transport_fault` if it is malformed.
void read_transport(const Node& entry, const std::vector<Element>& elements, Species& species,
                    WarningGroup& ignored_keys);

/// The species and settings of the phase whose reactions are being read.
class ReactionContext {
 public:
  ReactionContext(const Node& phase, const std::vector<Species>& species, WarningGroup& keys);

  /// Finds a species by its exact name, or else in another letter case if only one fits.
  [[nodiscard]] std::optional<int> find_species(const std::string& name) const;

  /// Returns nothing for an unknown collider that the phase allows to be skipped. Throws for any other
  /// unknown one.
  [[nodiscard]] std::optional<int> find_collider(const std::string& name, const Node& origin) const;

  [[noreturn]] void refuse_species(const std::string& name, const Node& origin) const;

  WarningGroup& ignored_keys;
  WarningGroup ignored_colliders{
      "A collider in brackets has no effect on these reactions, which are not falloff ones:"};

 private:
  const std::vector<Species>& species_;
  std::unordered_map<std::string, std::optional<int>> exact_, case_insensitive_;
  bool skip_unknown_colliders_;
};

enum class RateType {
  arrhenius,
  falloff,
  chemically_activated,
  plog,
  chebyshev,
  blowers_masel,
  linear_burke
};

[[nodiscard]] constexpr bool is_falloff(RateType type) {
  return type == RateType::falloff || type == RateType::chemically_activated;
}

/// Whether the reaction's `type` has the `bath_gas_prefix`.
[[nodiscard]] bool has_bath_gases(const Node& map);

/// Reads the `type` of a reaction or a linear-Burke collider. Refuses surface and plasma types by name.
[[nodiscard]] RateType read_rate_type(const Node& map);

/// The keys that hold a rate of this type.
[[nodiscard]] Keys rate_keys(RateType type);

/// `order` counts the concentrations that multiply the rate constant, which sets its units.
[[nodiscard]] Rate read_rate(const Entry& entry, RateType type, double order, ReactionContext& context);

/// Which reactions of a section a phase takes.
enum class Selection { all, declared_species };

/// Returns nothing if the reaction has a species that the phase lacks, and the phase asks to skip such
/// reactions.
[[nodiscard]] std::optional<Reaction> read_reaction(const Entry& entry, Selection selection,
                                                    ReactionContext& context);

}  // namespace chemlanes::detail::mechanism::yaml
