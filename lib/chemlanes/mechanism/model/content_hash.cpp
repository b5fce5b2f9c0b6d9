#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <map>

#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/support/hash.hpp"

namespace chemlanes::detail::mechanism {
namespace {

/// Hashes a canonical text of whatever is added. Released results record the hash, so that text must not
/// change.
class Hasher {
 public:
  [[nodiscard]] std::uint64_t value() const { return state_; }

  template <class... Parts>
  void add_all(const Parts&... parts) {
    (add(parts), ...);
  }

  void add(const std::string& text) { state_ = fnv1a("\n", fnv1a(text, state_)); }
  void add(double number) {
    std::array<char, 32> text{};
    char* const end = std::to_chars(text.data(), text.data() + text.size(), number == 0 ? 0.0 : number,
                                    std::chars_format::general, 11)
                          .ptr;
    add(std::string(text.data(), end));
  }

  template <class Item>
  void add(const std::vector<Item>& items) {
    add(static_cast<double>(items.size()));
    for (const Item& item : items) add(item);
  }
  template <class Key>
  void add(const std::map<Key, double>& items) {
    add(static_cast<double>(items.size()));
    for (const auto& [key, value] : items) add_all(key, value);
  }
  template <class Item>
  void add(const std::optional<Item>& item) {
    add(item.has_value());
    if (item) add(*item);
  }
  template <class... Forms>
  void add(const std::variant<Forms...>& rate) {
    add(static_cast<double>(rate.index()));
    std::visit([this](const auto& form) { this->add(form); }, rate);
  }

  void add(const std::vector<Amount>& amounts) {
    std::map<int, double> sorted;
    for (const Amount& amount : amounts) sorted[amount.index] = amount.value;
    add(sorted);
  }

  void add(const Thermo& thermo) {
    // The outer temperatures change nothing, since fits are extrapolated.
    const std::vector<double> joints(thermo.temperatures.begin() + 1, thermo.temperatures.end() - 1);
    add_all(static_cast<int>(thermo.model), joints, thermo.ranges);
  }

  void add(const Arrhenius& rate) { add_all(rate.factor, rate.exponent, rate.activation_temperature); }
  void add(const Falloff& rate) {
    add_all(rate.low, rate.high, rate.chemically_activated, static_cast<int>(rate.blending));
    for (const double parameter : rate.parameters) add(parameter);
  }
  void add(const Plog::Node& node) { add_all(node.pressure, node.terms); }
  void add(const Plog& rate) { add(rate.nodes); }
  void add(const Chebyshev& rate) {
    add_all(rate.min_temperature, rate.max_temperature, rate.min_pressure, rate.max_pressure,
            rate.coefficients);
  }
  void add(const BlowersMasel& rate) { add_all(rate.intrinsic, rate.bond_temperature); }
  void add(const LinearBurke::Collider& collider) {
    add_all(collider.species, collider.efficiency, collider.rate);
  }
  void add(const LinearBurke& rate) { add_all(rate.reference, rate.colliders); }
  void add(const BathGases::Gas& gas) { add_all(gas.species, gas.rate); }
  void add(const BathGases& rate) { add_all(rate.mixture, rate.gases); }

  void add(const ThirdBody& body) {
    std::map<int, double> enhanced;
    for (const Amount& efficiency : body.efficiencies) {
      if (efficiency.value != body.default_efficiency) enhanced[efficiency.index] = efficiency.value;
    }
    add_all(body.default_efficiency, enhanced);
  }

  void add(const Reaction& reaction) {
    add_all(reaction.reactants, reaction.products, reaction.orders, reaction.reversible, reaction.third_body,
            reaction.rate, reaction.multiplier);
    if (!reaction.reverse_orders.empty()) add(reaction.reverse_orders);
  }

 private:
  std::uint64_t state_ = fnv1a("");
};

}  // namespace

std::string content_hash(const Model& model) {
  Hasher hasher;
  for (const Species& species : model.species) {
    std::map<std::string, double> atoms;
    for (const Amount& count : species.composition) atoms[model.elements[count.index].symbol] = count.value;
    hasher.add_all(species.name, atoms, species.weight, species.thermo);
  }
  hasher.add_all(model.reference_pressure, model.reactions);
  return fmt::format("{:016x}", hasher.value());
}

std::string transport_hash(const Model& model) {
  Hasher hasher;
  for (const Species& species : model.species) {
    hasher.add_all(species.thermo.temperatures, species.transport.has_value());
    if (const auto& data = species.transport) {
      hasher.add_all(static_cast<int>(data->geometry), data->well_depth, data->diameter, data->dipole,
                     data->polarizability, data->rotational_relaxation);
    }
  }
  return fmt::format("{:016x}", hasher.value());
}

}  // namespace chemlanes::detail::mechanism
