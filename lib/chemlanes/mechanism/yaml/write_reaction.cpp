#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chemlanes/mechanism/model/colliders.hpp"
#include "chemlanes/mechanism/yaml/writer.hpp"
#include "chemlanes/units/units.hpp"

namespace chemlanes::detail::mechanism::yaml {
namespace {

constexpr units::UnitSystem cgs{0.01, 1, 1e-3, 1, 1, units::Unit{4184, units::dimension::molar_energy}};
constexpr units::UnitSystem si{1, 1, 1, 1, 1, units::Unit{1, units::dimension::temperature}};

/// A short number that gives exactly `value` when the reader multiplies by `scale` and adds `offset`.
std::optional<double> convert_exactly(double value, double scale, double offset = 0) {
  for (const int digits : {11, 15, 17}) {
    const auto candidate = parse_number(fmt::format("{:.{}g}", (value - offset) / scale, digits));
    if (candidate && *candidate * scale + offset == value) return candidate;
  }
  return std::nullopt;
}

std::string format_pressure(double pressure) {
  const auto atmospheres = convert_exactly(pressure, one_atmosphere);
  const std::string in_pascals = format_number(pressure) + " Pa";
  const std::string in_atmospheres = atmospheres ? format_number(*atmospheres) + " atm" : in_pascals;
  return in_atmospheres.size() <= in_pascals.size() + 4 ? in_atmospheres : in_pascals;
}

struct TypeName {
  std::string operator()(const Arrhenius& /*rate*/) const { return ""; }
  std::string operator()(const Falloff& rate) const {
    return rate.chemically_activated ? "chemically-activated" : "falloff";
  }
  std::string operator()(const Plog& /*rate*/) const { return "pressure-dependent-Arrhenius"; }
  std::string operator()(const Chebyshev& /*rate*/) const { return "Chebyshev"; }
  std::string operator()(const BlowersMasel& /*rate*/) const { return "Blowers-Masel"; }
  std::string operator()(const LinearBurke& /*rate*/) const { return "linear-Burke"; }
  std::string operator()(const BathGases& rate) const {
    return std::string(bath_gas_prefix) + std::visit(*this, rate.mixture);
  }
};

/// The rate's `type`, which is empty for an Arrhenius rate.
std::string type_name(const Rate& rate) { return std::visit(TypeName(), rate); }

/// Writes a rate's keys into the mapping that is open.
class RateWriter {
 public:
  RateWriter(YAML::Emitter& out, const Reaction& reaction, const std::vector<Species>& species,
             const units::UnitSystem& units)
      : out_(out), species_(species), units_(units), order_(forward_order(reaction)) {
    if (reaction.third_body && !is_falloff(reaction.rate)) order_ += 1;
  }

  /// Whether every number so far reads back to the same bits.
  [[nodiscard]] bool exact() const { return exact_; }

  void operator()(const Arrhenius& rate) {
    write_flow(out_ << "rate-constant", parameters(rate, order_));
    allow_sign(rate.factor);
  }

  void operator()(const Falloff& rate) {
    const bool activated = rate.chemically_activated;
    write_flow(out_ << "low-P-rate-constant", parameters(rate.low, activated ? order_ : order_ + 1));
    write_flow(out_ << "high-P-rate-constant", parameters(rate.high, activated ? order_ - 1 : order_));
    allow_sign(std::min(rate.low.factor, rate.high.factor));
    const auto blend = [&](const char* key, const std::vector<const char*>& names, std::size_t count) {
      Fields fields;
      for (std::size_t i = 0; i < count; ++i)
        fields.emplace_back(names[i], format_number(rate.parameters[i]));
      write_flow(out_ << key, fields);
    };
    const bool plain_sri = rate.parameters[3] == 1 && rate.parameters[4] == 0;
    if (rate.blending == Blending::troe)
      blend("Troe", {"A", "T3", "T1", "T2"}, rate.parameters[3] == 0 ? 3 : 4);
    if (rate.blending == Blending::sri) blend("SRI", {"A", "B", "C", "D", "E"}, plain_sri ? 3 : 5);
    if (rate.blending == Blending::tsang) blend("Tsang", {"A", "B"}, 2);
  }

  void operator()(const Plog& rate) {
    out_ << "rate-constants" << YAML::BeginSeq;
    for (const Plog::Node& node : rate.nodes) {
      for (const Arrhenius& term : node.terms) {
        Fields fields = parameters(term, order_);
        fields.emplace(fields.begin(), "P", format_pressure(node.pressure));
        write_flow(out_, fields);
      }
    }
    out_ << YAML::EndSeq;
  }

  void operator()(Chebyshev rate) {
    write_flow(out_ << "temperature-range", std::vector{rate.min_temperature, rate.max_temperature});
    out_ << "pressure-range" << YAML::Flow << YAML::BeginSeq << format_pressure(rate.min_pressure)
         << format_pressure(rate.max_pressure) << YAML::EndSeq;
    rate.coefficients[0][0] =
        convert(rate.coefficients[0][0], 1, std::log10(units_.rate_unit(order_).factor));
    out_ << "data" << YAML::BeginSeq;
    for (const auto& row : rate.coefficients) write_flow(out_, row);
    out_ << YAML::EndSeq;
  }

  void operator()(const BlowersMasel& rate) {
    Fields fields = parameters(rate.intrinsic, order_);
    fields.back().first = "Ea0";
    fields.emplace_back("w", energy(rate.bond_temperature));
    write_flow(out_ << "rate-constant", fields);
    allow_sign(rate.intrinsic.factor);
  }

  void operator()(const LinearBurke& rate) {
    out_ << "colliders" << YAML::BeginSeq << YAML::BeginMap << "name" << Text{"M"};
    write_typed(rate.reference);
    out_ << YAML::EndMap;
    for (const LinearBurke::Collider& collider : rate.colliders) {
      out_ << YAML::BeginMap << "name" << Text{species_[collider.species].name};
      write_flow(out_ << "efficiency",
                 parameters(collider.efficiency, 1));  // At first order A is not scaled.
      if (collider.rate) write_typed(*collider.rate);
      out_ << YAML::EndMap;
    }
    out_ << YAML::EndSeq;
  }

  void operator()(const BathGases& rate) {
    std::visit(*this, rate.mixture);
    out_ << "bath-gases" << YAML::BeginSeq;
    for (const BathGases::Gas& gas : rate.gases) {
      out_ << YAML::BeginMap << "name" << Text{species_[gas.species].name};
      std::visit(*this, gas.rate);
      out_ << YAML::EndMap;
    }
    out_ << YAML::EndSeq;
  }

 private:
  double convert(double value, double scale, double offset = 0) {
    const auto converted = convert_exactly(value, scale, offset);
    exact_ = exact_ && converted;
    return converted.value_or(value);
  }

  std::string energy(double temperature) {
    return format_number(convert(temperature, units::kelvin_per(units_.activation_unit())));
  }

  Fields parameters(const Arrhenius& rate, double order) {
    return {{"A", format_number(convert(rate.factor, units_.rate_unit(order).factor))},
            {"b", format_number(rate.exponent)},
            {"Ea", energy(rate.activation_temperature)}};
  }

  void allow_sign(double factor) {
    if (factor < 0) out_ << "negative-A" << true;
  }

  void write_typed(const PressureRate& rate) {
    out_ << "type" << std::visit(TypeName(), rate);
    std::visit(*this, rate);
  }

  YAML::Emitter& out_;
  const std::vector<Species>& species_;
  const units::UnitSystem& units_;
  double order_;
  bool exact_ = true;
};

void write_rate(YAML::Emitter& out, const Reaction& reaction, const std::vector<Species>& species) {
  YAML::Emitter discarded;
  RateWriter trial(discarded << YAML::BeginMap, reaction, species, cgs);
  std::visit(trial, reaction.rate);
  if (!trial.exact())
    write_flow(out << "units", Fields{{"length", "m"}, {"quantity", "kmol"}, {"activation-energy", "K"}});
  std::visit(RateWriter(out, reaction, species, trial.exact() ? cgs : si), reaction.rate);
}

/// The notation that is needed for a reader to find the reaction's third body, and no other.
struct ColliderNotation {
  std::string suffix;  ///< The suffix ends both sides of the equation.
  std::string type;
  bool names_collider = false;  ///< Only `efficiencies` tells the collider from another species.
};

ColliderNotation choose_notation(const Reaction& reaction, const std::vector<Species>& species) {
  const std::string type = type_name(reaction.rate);
  if (!reaction.third_body) {
    const auto lookalike = implied_collider(reaction);
    if (!lookalike) return {"", type};
    // Other types have no opt-out, but a collider in brackets stops the search and is itself ignored.
    return type.empty() ? ColliderNotation{"", "elementary"}
                        : ColliderNotation{" (+" + species[*lookalike].name + ")", type};
  }
  const int collider = reaction.third_body->species;
  const std::string name = collider < 0 ? "M" : species[collider].name;
  if (is_falloff(reaction.rate)) return {" (+" + name + ")", type};
  if (collider < 0) return {" + M", type.empty() ? "three-body" : type};

  Reaction written;
  written.reactants = reaction.reactants;
  written.products = reaction.products;
  add_amount(written.reactants, collider, 1);
  add_amount(written.products, collider, 1);
  const bool names_collider = !sole_shared_species(written);
  if (type.empty()) return {" + " + name, "three-body", names_collider};
  return {" + " + name, implied_collider(written) ? type : "three-body-" + type, names_collider};
}

std::string format_side(const std::vector<Amount>& side, const std::vector<Species>& species) {
  std::string text;
  for (const Amount& term : side) {
    if (!text.empty()) text += " + ";
    if (term.value != 1) text += fmt::format("{} ", term.value);
    text += species[term.index].name;
  }
  return text;
}

Fields by_name(const std::vector<Amount>& amounts, const std::vector<Species>& species) {
  Fields fields;
  for (const Amount& amount : amounts)
    fields.emplace_back(species[amount.index].name, format_number(amount.value));
  return fields;
}

void write_orders(YAML::Emitter& out, const Reaction& reaction, const std::vector<Species>& species) {
  if (reaction.orders.empty()) return;
  write_flow(out << "orders", by_name(reaction.orders, species));
  bool negative = false, nonreactant = false;
  for (const Amount& order : reaction.orders) {
    negative = negative || order.value < 0;
    nonreactant = nonreactant || amount_of(reaction.reactants, order.index) == 0;
  }
  if (!reaction.reverse_orders.empty())
    write_flow(out << "reverse-orders", by_name(reaction.reverse_orders, species));
  for (const Amount& order : reaction.reverse_orders) negative = negative || order.value < 0;
  if (negative) out << "negative-orders" << true;
  if (nonreactant) out << "nonreactant-orders" << true;
}

}  // namespace

std::string format_equation(const Reaction& reaction, const std::vector<Species>& species) {
  const std::string collider = choose_notation(reaction, species).suffix;
  return format_side(reaction.reactants, species) + collider + (reaction.reversible ? " <=> " : " => ") +
         format_side(reaction.products, species) + collider;
}

void write_reaction(YAML::Emitter& out, const Reaction& reaction, const std::vector<Species>& species) {
  const ColliderNotation notation = choose_notation(reaction, species);
  out << YAML::BeginMap << "equation" << Text{format_equation(reaction, species)};
  if (!notation.type.empty()) out << "type" << notation.type;
  write_rate(out, reaction, species);
  if (const auto& body = reaction.third_body) {
    const bool generic = body->species < 0;
    if (generic && body->default_efficiency != 1)
      out << "default-efficiency" << format_number(body->default_efficiency);
    if (generic ? !body->efficiencies.empty()
                : notation.names_collider || amount_of(body->efficiencies, body->species) != 1) {
      write_flow(out << "efficiencies", by_name(body->efficiencies, species));
    }
  }
  write_orders(out, reaction, species);
  if (reaction.duplicate) out << "duplicate" << true;
  out << YAML::EndMap;
}

}  // namespace chemlanes::detail::mechanism::yaml
