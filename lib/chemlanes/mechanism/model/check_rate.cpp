#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::mechanism {
namespace {

/// Whether the terms' sum is above zero, even where each underflows.
bool has_positive_sum(const std::vector<Arrhenius>& terms, double temperature) {
  const auto exponent = [&](const Arrhenius& term) {
    return term.exponent * std::log(temperature) - term.activation_temperature / temperature;
  };
  double largest = -HUGE_VAL, sum = 0;
  for (const Arrhenius& term : terms) {
    if (term.factor != 0) largest = std::max(largest, exponent(term));
  }
  for (const Arrhenius& term : terms) {
    if (term.factor != 0) sum += term.factor * std::exp(exponent(term) - largest);
  }
  return sum > 0;
}

/// The kinds of warning that rates can give.
struct RateWarnings {
  WarningGroup zero_t2{
      "The fourth Troe parameter of these reactions is 0. As in Cantera, its term exp(-T2/T) is left out, "
      "although the formula would make it 1; remove the parameter if that is meant:"};
  WarningGroup linear_plog{
      "These PLOG rates are zero at a pressure or change sign between two, so there the rate itself is "
      "interpolated in log p, not its logarithm:"};
  WarningGroup bath_efficiency{
      "In these reactions a bath gas has its own rate and also an efficiency other than 1, which changes the "
      "[M] of that rate too:"};
};

struct RateCheck {
  const Reaction& reaction;
  RateWarnings& warnings;

  void require(bool condition, std::string_view cause) const {
    if (!condition) fail(reaction.place, fmt::format("in reaction '{}', {}", reaction.equation, cause));
  }

  void operator()(const Arrhenius& rate) const {
    require(std::isfinite(rate.factor) && std::isfinite(rate.exponent) &&
                std::isfinite(rate.activation_temperature),
            "a rate parameter is not finite in SI units");
  }

  void operator()(const Falloff& rate) const {
    (*this)(rate.low);
    (*this)(rate.high);
    require(!(rate.low.factor < 0 && rate.high.factor > 0) && !(rate.low.factor > 0 && rate.high.factor < 0),
            "the low- and high-pressure A must have the same sign");
    require(rate.blending != Blending::sri || (rate.parameters[2] >= 0 && rate.parameters[3] >= 0),
            "the SRI parameters C and D cannot be negative");
    if (rate.states_zero_t2) warnings.zero_t2.add(reaction.place, reaction.equation);
  }

  void operator()(const Plog& rate) const {
    require(!rate.nodes.empty(), "the table of pressures and rate constants is empty");
    for (const Plog::Node& node : rate.nodes) {
      require(node.pressure > 0 && std::isfinite(node.pressure),
              "each PLOG pressure must be finite and above zero");
      for (const Arrhenius& term : node.terms) (*this)(term);
      if (node.sign() <= 0) continue;
      std::vector<int> failing;
      for (const int temperature : {300, 500, 1000, 2000, 5000, 10000}) {
        if (!has_positive_sum(node.terms, temperature)) failing.push_back(temperature);
      }
      if (failing.empty()) continue;
      require(false,
              fmt::format("the PLOG terms at {:g} atm sum to a zero or negative rate at {} K, which has no "
                          "logarithm to interpolate; refit them",
                          node.pressure / one_atmosphere, fmt::join(failing, ", ")));
    }
    const auto is_linear = [](const Plog::Node& lower, const Plog::Node& upper) {
      return lower.sign() * upper.sign() <= 0;
    };
    if (std::adjacent_find(rate.nodes.begin(), rate.nodes.end(), is_linear) != rate.nodes.end()) {
      warnings.linear_plog.add(reaction.place, reaction.equation);
    }
  }

  void operator()(const Chebyshev& rate) const {
    require(0 < rate.min_temperature && rate.min_temperature < rate.max_temperature &&
                0 < rate.min_pressure && rate.min_pressure < rate.max_pressure,
            "the Chebyshev ranges must be above zero and rise");
    require(!rate.coefficients.empty() && !rate.coefficients[0].empty(), "the Chebyshev table is empty");
    require(std::isfinite(rate.coefficients[0][0]), "a rate parameter is not finite in SI units");
    for (const auto& row : rate.coefficients) {
      require(row.size() == rate.coefficients[0].size(), "the rows of the Chebyshev table differ in length");
    }
  }

  void operator()(const BlowersMasel& rate) const {
    (*this)(rate.intrinsic);
    require(rate.bond_temperature > rate.intrinsic.activation_temperature,
            "the bond energy w must exceed Ea0");
  }

  void operator()(const LinearBurke& rate) const {
    std::visit(*this, rate.reference);
    std::set<int> listed;
    for (const LinearBurke::Collider& collider : rate.colliders) {
      require(listed.insert(collider.species).second, "a collider is listed twice");
      (*this)(collider.efficiency);
      if (collider.rate) std::visit(*this, *collider.rate);
    }
  }

  void operator()(const BathGases& rate) const {
    std::visit(*this, rate.mixture);
    require(!reaction.third_body || reaction.third_body->species < 0 || !is_falloff(reaction.rate),
            "bath gases need (+M), not a named collider");
    std::set<int> listed;
    for (const BathGases::Gas& gas : rate.gases) {
      require(listed.insert(gas.species).second, "a bath gas is listed twice");
      std::visit(*this, gas.rate);
    }
    if (!is_falloff(reaction.rate)) return;
    for (const Amount& efficiency : reaction.third_body->efficiencies) {
      if (efficiency.value != 1 && listed.count(efficiency.index) > 0) {
        return warnings.bath_efficiency.add(reaction.place, reaction.equation);
      }
    }
  }
};

bool has_signed_plog(const Rate& rate) {
  const auto is_signed = [](const auto& variant) {
    const auto* plog = std::get_if<Plog>(&variant);
    return plog != nullptr && !plog->is_positive();
  };
  const auto* burke = std::get_if<LinearBurke>(&rate);
  if (burke == nullptr) return is_signed(rate);
  return is_signed(burke->reference) ||
         std::any_of(burke->colliders.begin(), burke->colliders.end(),
                     [&](const auto& collider) { return collider.rate && is_signed(*collider.rate); });
}

}  // namespace

void check_rates(Model& model) {
  RateWarnings warnings;
  for (const Reaction& reaction : model.reactions) std::visit(RateCheck{reaction, warnings}, reaction.rate);
  for (const WarningGroup* group : {&warnings.zero_t2, &warnings.linear_plog, &warnings.bath_efficiency}) {
    group->report(model.warnings);
  }
}

void require_cantera_forms(const Model& model) {
  WarningGroup lacking(
      "Cantera's format cannot express these reactions. chemlanes needs no conversion; for Cantera, use its "
      "authors' own edition of the mechanism, or rewrite them:");
  for (const Reaction& reaction : model.reactions) {
    if (std::holds_alternative<BathGases>(reaction.rate)) {
      lacking.add(reaction.place, reaction.equation + " has a rate for each of several bath gases");
    } else if (has_signed_plog(reaction.rate)) {
      lacking.add(reaction.place,
                  reaction.equation + " has a PLOG rate that is negative or zero at some pressure");
    } else if (!reaction.reverse_orders.empty()) {
      lacking.add(reaction.place, reaction.equation + " is reversible and has orders");
    }
  }
  std::vector<std::string> message;
  lacking.report(message);
  if (!message.empty()) throw InputError(message.front());
}

}  // namespace chemlanes::detail::mechanism
