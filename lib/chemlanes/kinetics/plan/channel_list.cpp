#include "chemlanes/kinetics/plan/channel_list.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "chemlanes/lanes/table_store.hpp"

namespace chemlanes::detail::kinetics {

using namespace mechanism;

namespace {

using Amounts = std::map<int, double>;

Amounts to_map(const std::vector<Amount>& terms) {
  Amounts amounts;
  for (const Amount& term : terms) amounts[term.index] += term.value;
  return amounts;
}

std::vector<Amount> nonzero(const Amounts& amounts) {
  std::vector<Amount> terms;
  for (const auto& [index, value] : amounts) {
    if (value != 0) terms.push_back({index, value});
  }
  return terms;
}

std::vector<std::pair<int, double>> key_of(const std::vector<Amount>& terms) {
  const Amounts amounts = to_map(terms);
  return {amounts.begin(), amounts.end()};
}

double total(const std::vector<Amount>& terms) {
  return std::accumulate(terms.begin(), terms.end(), 0.0,
                         [](double sum, Amount term) { return sum + term.value; });
}

bool is_simple_side(const std::vector<Amount>& orders) {
  const auto is_whole = [](Amount order) {
    return order.value >= 1 && order.value == std::floor(order.value);
  };
  return !orders.empty() && std::all_of(orders.begin(), orders.end(), is_whole) && total(orders) <= 3;
}

}  // namespace

ChannelList::ChannelList(const Model& model, const std::vector<double>& multipliers)
    : species_(count_of(model.species)) {
  collider_index(ThirdBody());
  std::vector<const Reaction*> reactions;
  for (const Reaction& reaction : model.reactions) reactions.push_back(&reaction);
  // Forms come first, grouped by kind.
  std::stable_sort(reactions.begin(), reactions.end(),
                   [](const Reaction* a, const Reaction* b) { return a->rate.index() > b->rate.index(); });
  for (const Reaction* reaction : reactions) {
    if (!std::holds_alternative<Arrhenius>(reaction->rate)) add_form(*reaction);
  }
  form_colliders = forms.empty() ? 0 : count_of(colliders);
  for (int i = 0; i < count_of(reactions); ++i) {
    const auto* arrhenius = std::get_if<Arrhenius>(&reactions[i]->rate);
    const auto number = static_cast<int>(reactions[i] - model.reactions.data());
    Channel channel =
        make_channel(*reactions[i], arrhenius ? share_exponential(*arrhenius) : ScaledConstant{1, i});
    if (!multipliers.empty()) channel.forward.factor *= multipliers[number];
    channel.reactions = {number, number};
    add_or_pair(std::move(channel));
  }
  const auto shape = [&](const Channel& channel) {
    return std::tuple(!channel.mass_action, channel.forward.constant >= count_of(forms), channel.reverse,
                      total(channel.forward_orders), total(channel.reverse_orders));
  };
  std::stable_sort(channels.begin(), channels.end(),
                   [&](const Channel& a, const Channel& b) { return shape(a) < shape(b); });
}

int ChannelList::collider_index(const ThirdBody& third_body) {
  const int total_index = species_ + 1;
  Amounts weights{{total_index, third_body.default_efficiency}};
  for (const Amount& efficiency : third_body.efficiencies) {
    weights[efficiency.index] = efficiency.value - third_body.default_efficiency;
  }
  const std::vector<Amount> terms = nonzero(weights);
  const auto [entry, is_new] = collider_indices_.emplace(key_of(terms), count_of(colliders));
  if (is_new) {
    colliders.emplace_back();
    for (const Amount& term : terms) colliders.back().push_back({term.value, term.index});
  }
  return entry->second;
}

void ChannelList::add_form(const Reaction& reaction) {
  const int collider = is_falloff(reaction.rate) ? collider_index(reaction.third_body.value()) : 0;
  const BuiltForm form = form_builder.add(reaction, species_);
  const int first_input = count_of(form_inputs);
  form_inputs.push_back(species_ + collider);
  for (const int input : form.inputs) {
    if (std::count(form_inputs.begin() + first_input, form_inputs.end(), input) == 0)
      form_inputs.push_back(input);
  }
  forms.push_back({form.handle, collider, first_input, count_of(form_inputs)});
}

// Rate rules give many reactions the same dependence on temperature, and many more have none.
ScaledConstant ChannelList::share_exponential(const Arrhenius& rate) {
  const Arrhenius first{rate.factor == 0 ? 1 : std::abs(rate.factor), rate.exponent,
                        rate.activation_temperature};
  const auto [entry, is_new] =
      shared_.emplace(std::pair(rate.exponent, rate.activation_temperature),
                      ScaledConstant{first.factor, count_of(forms) + count_of(exponentials)});
  if (is_new) exponentials.push_back(to_logarithm(first));
  return {rate.factor / entry->second.factor, entry->second.constant};
}

Channel ChannelList::make_channel(const Reaction& reaction, ScaledConstant constant) {
  Amounts forward = to_map(reaction.reactants), reverse = to_map(reaction.products), changes = reverse;
  for (const Amount& reactant : reaction.reactants) changes[reactant.index] -= reactant.value;
  for (const Amount& order : reaction.orders) forward[order.index] = order.value;
  for (const Amount& order : reaction.reverse_orders) reverse[order.index] = order.value;
  if (reaction.third_body && !is_falloff(reaction.rate)) {
    const ThirdBody& third_body = *reaction.third_body;
    const bool is_one_species = third_body.default_efficiency == 0 && third_body.efficiencies.size() == 1 &&
                                third_body.efficiencies[0].value == 1 && reaction.orders.empty();
    const int concentration =
        is_one_species ? third_body.efficiencies[0].index : species_ + collider_index(third_body);
    forward[concentration] += 1;
    reverse[concentration] += 1;
  }
  Channel channel;
  channel.forward_orders = nonzero(forward);
  channel.reverse_orders = nonzero(reverse);
  channel.changes = nonzero(changes);
  // A reactant of order zero still stops the reaction when it runs out.
  for (const Amount& order : reaction.orders) {
    if (order.value == 0 && changes[order.index] < 0) channel.forward_orders.push_back(order);
  }
  for (const Amount& order : reaction.reverse_orders) {
    if (order.value == 0 && changes[order.index] > 0) channel.reverse_orders.push_back(order);
  }
  channel.forward = {constant.factor * reaction.multiplier, constant.constant};
  channel.reverse = reaction.reversible ? Reverse::by_equilibrium : Reverse::none;
  channel.mass_action = reaction.orders.empty() && is_simple_side(channel.forward_orders) &&
                        (!reaction.reversible || is_simple_side(channel.reverse_orders));
  channel.yield = {total(reaction.products), total(reaction.reactants)};
  return channel;
}

// Two irreversible reactions that undo each other share a channel, so the second adds no terms to any sum.
void ChannelList::add_or_pair(Channel channel) {
  if (channel.reverse == Reverse::none) {
    if (channel.mass_action && channel.forward.constant >= count_of(forms)) {
      const Key reactants = key_of(channel.forward_orders), products = key_of(channel.reverse_orders);
      const auto partner = unpaired_.find({products, reactants});
      if (partner != unpaired_.end()) {
        Channel& pair = channels[partner->second];
        pair.reverse = Reverse::by_constant;
        pair.reverse_orders = channel.forward_orders;
        pair.backward = channel.forward;
        pair.reactions.reverse = channel.reactions.forward;
        pair.yield.reverse = channel.yield.forward;
        unpaired_.erase(partner);
        return;
      }
      unpaired_.emplace(std::pair(reactants, products), count_of(channels));
    }
    channel.reverse_orders.clear();
  }
  channels.push_back(std::move(channel));
}

}  // namespace chemlanes::detail::kinetics
