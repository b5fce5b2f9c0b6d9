#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::mechanism {
namespace {

void set_molecular_weights(Model& model) {
  constexpr double least_weight = 1e-20;  // As in Cantera, for a species without atoms.
  std::set<std::string_view> names;
  for (Species& species : model.species) {
    if (trim(species.name).empty()) fail(species.place, "a species needs a name");
    if (!names.insert(species.name).second) {
      fail(species.place, fmt::format("species '{}' is defined twice; keep one", species.name));
    }
    // Summed in the elements' order, so that the order in the file cannot change the last bit.
    std::map<int, double> atoms;
    for (const Amount& count : species.composition) atoms[count.index] += count.value;
    double weight = 0;
    for (const auto& [element, count] : atoms) weight += count * model.elements[element].weight;
    if (weight < 0 || !std::isfinite(weight)) {
      fail(species.place,
           fmt::format("species '{}' weighs {:g} kg/kmol; check its composition", species.name, weight));
    }
    species.weight = std::max(weight, least_weight);
  }
}

void check_balance(const Reaction& reaction, const Model& model) {
  std::map<int, std::array<double, 2>> atoms;
  for (const int side : {0, 1}) {
    for (const Amount& term : side == 0 ? reaction.reactants : reaction.products) {
      for (const Amount& count : model.species[term.index].composition)
        atoms[count.index][side] += term.value * count.value;
    }
  }
  for (const auto& [element, sides] : atoms) {
    const double larger = std::max(std::abs(sides[0]), std::abs(sides[1]));
    // The floor is for charges that cancel within a side.
    if (std::isfinite(larger) && std::abs(sides[1] - sides[0]) <= 1e-4 * larger + 1e-12) continue;
    fail(reaction.place,
         fmt::format("reaction '{}' is unbalanced: it has {:g} {} on the left and {:g} on the right",
                     reaction.equation, sides[0], model.elements[element].symbol, sides[1]));
  }
}

void require_each_once(const std::vector<Amount>& amounts, std::string_view what, const Reaction& reaction,
                       const Model& model) {
  std::set<int> seen;
  for (const Amount& amount : amounts) {
    if (seen.insert(amount.index).second) continue;
    fail(reaction.place, fmt::format("reaction '{}' gives the {} of '{}' twice; keep one", reaction.equation,
                                     what, model.species[amount.index].name));
  }
}

void check_reaction(const Reaction& reaction, const Model& model) {
  if (reaction.reactants.empty() || reaction.products.empty()) {
    fail(reaction.place,
         fmt::format("reaction '{}' needs a species on each side, besides any collider", reaction.equation));
  }
  if (reaction.reversible && !reaction.orders.empty() && reaction.reverse_orders.empty()) {
    fail(reaction.place,
         fmt::format("reaction '{}' has explicit orders, so it must be irreversible; write it with =>",
                     reaction.equation));
  }
  require_each_once(reaction.orders, "order", reaction, model);
  require_each_once(reaction.reverse_orders, "reverse order", reaction, model);
  if (reaction.third_body)
    require_each_once(reaction.third_body->efficiencies, "efficiency", reaction, model);
  check_balance(reaction, model);
}

}  // namespace

void validate(Model& model) {
  set_molecular_weights(model);
  check_thermo(model);
  check_rates(model);
  for (const Reaction& reaction : model.reactions) check_reaction(reaction, model);
  check_duplicates(model);
  warn_of_transport_faults(model);
}

}  // namespace chemlanes::detail::mechanism
