#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chemlanes/mechanism/model/colliders.hpp"
#include "chemlanes/mechanism/yaml/equation.hpp"
#include "chemlanes/mechanism/yaml/reader.hpp"

namespace chemlanes::detail::mechanism::yaml {
namespace {

class ReactionReader {
 public:
  ReactionReader(const Entry& entry, ReactionContext& context)
      : entry_(entry),
        node_(entry.node),
        context_(context),
        text_(node_.at("equation")),
        equation_(parse_equation(text_.text(), text_.place())) {
    reaction_.equation = text_.text();
    reaction_.place = text_.place();
    reaction_.reversible = equation_.reversible;
    reaction_.reactants = resolve(equation_.reactants);
    reaction_.products = resolve(equation_.products);
    if (const Node* orders = node_.find("orders")) {
      for (const auto& [name, order] : orders->pairs())
        reaction_.orders.push_back({index_of(name->text()), order->number()});
    }
    if (const Node* type = node_.find("type")) type_name_ = type->text();
  }

  std::optional<Reaction> read(Selection selection) {
    if (selection == Selection::declared_species && !unknown_names_.empty()) return std::nullopt;
    const RateType type = read_rate_type(node_);
    Keys keys = rate_keys(type);
    keys.insert(keys.end(),
                {"equation", "type", "duplicate", "orders", "negative-orders", "nonreactant-orders",
                 "efficiencies", "default-efficiency", "units", "reverse-orders"});
    if (has_bath_gases(node_)) keys.emplace_back("bath-gases");
    check_keys(node_, keys, {"id", "negative-A"}, context_.ignored_keys);

    const bool has_collider = read_collider(type);
    for (const auto* amounts : {&reaction_.reactants, &reaction_.products, &reaction_.orders}) {
      for (const Amount& amount : *amounts) {
        if (amount.index >= 0) continue;
        context_.refuse_species(name_of(amount.index),
                                amounts == &reaction_.orders ? node_.at("orders") : text_);
      }
    }
    if (!has_collider) return std::nullopt;
    read_efficiencies();
    check_order_flags();
    read_reverse_orders();
    reaction_.duplicate = node_.flag("duplicate");
    const bool collider_multiplies = reaction_.third_body && !is_falloff(type);
    reaction_.rate =
        read_rate(entry_, type, forward_order(reaction_) + (collider_multiplies ? 1 : 0), context_);
    return std::move(reaction_);
  }

 private:
  /// Names that the phase lacks get indices from -2 down, since one may yet prove to be a collider.
  int index_of(const std::string& name) {
    if (const auto index = context_.find_species(name)) return *index;
    const auto position =
        std::find(unknown_names_.begin(), unknown_names_.end(), name) - unknown_names_.begin();
    if (position == static_cast<std::ptrdiff_t>(unknown_names_.size())) unknown_names_.push_back(name);
    return -2 - static_cast<int>(position);
  }

  [[nodiscard]] const std::string& name_of(int unknown_index) const {
    return unknown_names_[-2 - unknown_index];
  }

  std::vector<Amount> resolve(const std::vector<Equation::Term>& terms) {
    std::vector<Amount> side;
    for (const Equation::Term& term : terms) {
      const int index = index_of(term.name);
      if (term.coefficient != 0) add_amount(side, index, term.coefficient);
    }
    return side;
  }

  /// The collider of an equation that has neither + M nor (+X).
  std::optional<int> unmarked_collider() {
    if (type_name_ == "elementary") return std::nullopt;
    const Node* efficiencies = node_.find("efficiencies");
    const bool three_body = type_name_.rfind("three-body", 0) == 0;
    if (!three_body && efficiencies == nullptr) return implied_collider(reaction_);
    std::optional<int> species = sole_shared_species(reaction_);
    if (!species && efficiencies != nullptr && efficiencies->pairs().size() == 1) {
      species = index_of(efficiencies->children[0]->text());
    }
    for (const auto* side : {&reaction_.reactants, &reaction_.products}) {
      const double count = species ? amount_of(*side, *species) : 0;
      if (count >= 1 && count == std::trunc(count)) continue;
      text_.fail(
          "a three-body reaction, or one with efficiencies, needs + M on both sides, or one collider "
          "on both sides; if several could be it, name it alone in 'efficiencies'");
    }
    return species;
  }

  /// Returns false if the named collider is unknown, and so the reaction is skipped.
  bool read_collider(RateType type) {
    const std::string& bracketed = equation_.falloff_collider;
    if (is_falloff(type) && bracketed.empty()) {
      text_.fail(
          fmt::format("a {} reaction needs (+M) or (+species), after a blank, on both sides", type_name_));
    }
    if (equation_.has_generic_collider) {
      if (type_name_ == "elementary") context_.refuse_species("M", text_);
      if (type == RateType::plog || type == RateType::chebyshev) {
        text_.fail(fmt::format("a {} rate already depends on pressure; remove + M", type_name_));
      }
      reaction_.third_body.emplace();
    } else if (!bracketed.empty()) {
      if (type == RateType::plog && bracketed == "M") {
        text_.fail(fmt::format("a {} rate already depends on pressure; remove (+M)", type_name_));
      }
      const auto species = bracketed == "M" ? -1 : context_.find_collider(bracketed, text_);
      if (!species) return false;
      if (is_falloff(type)) {
        reaction_.third_body = *species < 0 ? ThirdBody{} : named_third_body(*species);
      } else if (*species >= 0 || (type != RateType::linear_burke && type != RateType::chebyshev)) {
        context_.ignored_colliders.add(reaction_.place, reaction_.equation);
      }
    } else if (const auto species = unmarked_collider()) {
      extract_collider(reaction_, *species);
      if (*species < 0) return context_.find_collider(name_of(*species), text_).has_value();
    }
    return true;
  }

  void read_efficiencies() {
    const Node *listed = node_.find("efficiencies"), *fallback = node_.find("default-efficiency");
    if (listed == nullptr && fallback == nullptr) return;
    if (!reaction_.third_body) {
      (listed != nullptr ? listed : fallback)
          ->fail("efficiencies need a third body: + M, or (+M) with 'type: falloff'");
    }
    ThirdBody& body = *reaction_.third_body;
    const bool named = body.species >= 0;
    if (fallback != nullptr) {
      body.default_efficiency = fallback->number();
      if (named && body.default_efficiency != 0)
        fallback->fail("with a named collider the default efficiency must be 0");
    }
    if (listed == nullptr || listed->children.empty()) return;
    body.efficiencies.clear();
    for (const auto& [name, efficiency] : listed->pairs()) {
      const auto species = context_.find_collider(name->text(), *name);
      if (named && species != body.species)
        name->fail("with a named collider only that species can have an efficiency");
      if (species) body.efficiencies.push_back({*species, efficiency->number()});
    }
  }

  void check_order_flags() const {
    for (const Amount& order : reaction_.orders) {
      if (order.value < 0 && !node_.flag("negative-orders")) {
        node_.at("orders").fail("an order is negative; if that is meant, add 'negative-orders: true'");
      }
      if (amount_of(reaction_.reactants, order.index) == 0 && !node_.flag("nonreactant-orders")) {
        node_.at("orders").fail(
            "an order is for a species that is no reactant; if that is meant, add "
            "'nonreactant-orders: true'");
      }
    }
  }

  /// This key is our own. Cantera would ignore it, but refuses the `orders` that must stand beside it.
  void read_reverse_orders() {
    const Node* orders = node_.find("reverse-orders");
    if (orders == nullptr) return;
    if (!reaction_.reversible || reaction_.orders.empty())
      orders->fail("only a reversible reaction with 'orders' can have 'reverse-orders'");
    for (const auto& [name, order] : orders->pairs()) {
      const int species = index_of(name->text());
      if (amount_of(reaction_.products, species) == 0) name->fail("only a product can have a reverse order");
      if (order->number() < 0 && !node_.flag("negative-orders"))
        order->fail("an order is negative; if that is meant, add 'negative-orders: true'");
      reaction_.reverse_orders.push_back({species, order->number()});
    }
  }

  const Entry& entry_;
  const Node& node_;
  ReactionContext& context_;
  const Node& text_;
  Equation equation_;
  std::string type_name_;
  std::vector<std::string> unknown_names_;
  Reaction reaction_;
};

}  // namespace

ReactionContext::ReactionContext(const Node& phase, const std::vector<Species>& species, WarningGroup& keys)
    : ignored_keys(keys),
      species_(species),
      skip_unknown_colliders_(phase.flag("skip-undeclared-third-bodies")) {
  for (int index = 0; index < static_cast<int>(species.size()); ++index) {
    exact_.emplace(species[index].name, index);
    const auto [slot, is_new] = case_insensitive_.emplace(lower_case(species[index].name), index);
    if (!is_new) slot->second.reset();
  }
}

std::optional<int> ReactionContext::find_species(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  if (const auto found = case_insensitive_.find(lower_case(name)); found != case_insensitive_.end())
    return found->second;
  return std::nullopt;
}

std::optional<int> ReactionContext::find_collider(const std::string& name, const Node& origin) const {
  const auto index = find_species(name);
  if (!index && !skip_unknown_colliders_) {
    origin.fail(
        fmt::format("the collider '{}' is not a species of the phase; add it, or give the phase "
                    "'skip-undeclared-third-bodies: true'",
                    name));
  }
  return index;
}

void ReactionContext::refuse_species(const std::string& name, const Node& origin) const {
  std::vector<std::string_view> names;
  for (const Species& species : species_) names.emplace_back(species.name);
  std::string hint = suggestion(name, names);
  if (hint.empty()) hint = "; add it, or give the phase 'reactions: declared-species'";
  const std::size_t letter = name.find_first_not_of("0123456789.");
  if (name.find('+') < name.size() - 1 || (letter < name.size() && find_species(name.substr(letter)))) {
    hint = "; put blanks around +, before (+M) and after a coefficient";
  }
  if (name == "M") hint = "; a third body M goes on both sides, and not with 'type: elementary'";
  origin.fail(fmt::format("'{}' is not a species of the phase{}", name, hint));
}

std::optional<Reaction> read_reaction(const Entry& entry, Selection selection, ReactionContext& context) {
  return ReactionReader(entry, context).read(selection);
}

}  // namespace chemlanes::detail::mechanism::yaml
