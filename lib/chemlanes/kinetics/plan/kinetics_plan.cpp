#include "chemlanes/kinetics/plan/kinetics_plan.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "chemlanes/kinetics/plan/channel_list.hpp"

namespace chemlanes::detail::kinetics {
namespace {

/// A side of a mass-action channel, molecule by molecule.
std::vector<int> molecules(const std::vector<mechanism::Amount>& orders) {
  std::vector<int> list;
  for (const mechanism::Amount& order : orders)
    list.insert(list.end(), static_cast<std::size_t>(order.value), order.index);
  return list;
}

/// The concentrations by which a side has partial derivatives, in the order in which its kernel leaves them.
std::vector<int> varied_by(const Channel& channel, const std::vector<mechanism::Amount>& orders) {
  if (channel.mass_action) return molecules(orders);
  std::vector<int> list;
  list.reserve(orders.size());
  for (const mechanism::Amount& order : orders) list.push_back(order.index);
  return list;
}

bool products_stay_in_range(const std::vector<Channel>& channels, const std::vector<double>& affinities) {
  constexpr double limit = 850;  // In log2; it leaves room for the rate constant and the concentrations.
  return std::all_of(channels.begin(), channels.end(), [&](const Channel& channel) {
    if (!channel.mass_action || channel.reverse != Reverse::by_equilibrium) return true;
    double log2_ratio = 0;
    for (const auto* side : {&channel.forward_orders, &channel.reverse_orders}) {
      double magnitude = 0;
      for (const mechanism::Amount& order : *side) {
        const double term = order.index < count_of(affinities) ? order.value * affinities[order.index] : 0;
        magnitude += std::abs(term);
        log2_ratio += side == &channel.forward_orders ? term : -term;
      }
      if (!(magnitude < limit)) return false;
    }
    return std::abs(log2_ratio) < limit;
  });
}

class Planner {
 public:
  Planner(const mechanism::Model& model, const KineticsSettings& settings, TableContext& context)
      : settings_(settings), list_(model, settings.rate_multipliers), context_(context) {
    tables_.species = count_of(model.species);
  }

  KineticsPlan plan(const ThermoPlan& thermo) {
    tables_.constant_pressure = settings_.constant_pressure;
    tables_.thermo = thermo.place(context_.store);
    tables_.coldest_product = last_safe_temperature(thermo, 1 / 1.03);
    tables_.hottest_product = last_safe_temperature(thermo, 1.03);
    place_constants();
    place_channels();
    place_production();
    take_workspace();
    place_consumption();
    for (int i = 0; i < count_of(list_.channels); ++i) add_jacobian_terms(i);
    return {tables_, std::move(jacobian_), low_orders_};
  }

 private:
  /// Walks away from 1000 K by this factor. If even that is not safe, the two ends pass each other.
  [[nodiscard]] double last_safe_temperature(const ThermoPlan& thermo, double factor) const {
    std::vector<double> affinities(tables_.species);
    double temperature = 1000;
    for (int step = 0; step < 80; ++step, temperature *= factor) {
      for (int k = 0; k < tables_.species; ++k) affinities[k] = thermo.evaluate(k, temperature).affinity;
      if (!products_stay_in_range(list_.channels, affinities)) break;
    }
    return temperature / factor;
  }

  void place_constants() {
    TableStore& store = context_.store;
    tables_.colliders = linear::make_sparse_matrix(list_.colliders, context_);
    tables_.form_colliders = list_.form_colliders;
    tables_.exponentials = store.add(list_.exponentials);
    for (const LogArrhenius& exponent : list_.exponentials) {
      LogArrhenius& bound = tables_.exponent_bound;
      bound = {std::max(bound.constant, std::abs(exponent.constant)),
               std::max(bound.by_log2, std::abs(exponent.by_log2)),
               std::max(bound.by_inverse, std::abs(exponent.by_inverse))};
    }
    tables_.forms = store.add(list_.forms);
    tables_.form_inputs = store.add(list_.form_inputs);
    tables_.form_parameters = store.add(list_.form_builder.bytes());
  }

  void place_channels() {
    std::vector<MassAction> mass_action;
    std::vector<PowerLaw> power_laws;
    std::vector<Yield> yields;
    std::vector<ChannelReactions> reactions;
    std::set<int> balanced;
    for (const Channel& channel : list_.channels) {
      first_partials_.push_back(partial_count_);
      if (channel.mass_action) {
        mass_action.push_back(lay_out_mass_action(channel));
      } else {
        power_laws.push_back(lay_out_power_law(channel));
      }
      yields.push_back(channel.yield);
      reactions.push_back(channel.reactions);
      if (!channel.mass_action || channel.reverse != Reverse::by_equilibrium) continue;
      for (const auto* side : {&channel.forward_orders, &channel.reverse_orders}) {
        for (const mechanism::Amount& order : *side) {
          if (order.index < tables_.species) balanced.insert(order.index);
        }
      }
    }
    TableStore& store = context_.store;
    tables_.mass_action = store.add(mass_action);
    tables_.power_laws = store.add(power_laws);
    tables_.powers = store.add(powers_);
    tables_.changes = store.add(changes_);
    tables_.yields = store.add(yields);
    tables_.reactions = store.add(reactions);
    tables_.balanced_species = store.add(std::vector<int>(balanced.begin(), balanced.end()));
  }

  MassAction lay_out_mass_action(const Channel& channel) {
    const std::vector<int> reactants = molecules(channel.forward_orders),
                           products = molecules(channel.reverse_orders);
    MassAction entry{};
    entry.factor = channel.forward.factor;
    entry.constant = channel.forward.constant;
    entry.reverse = channel.reverse;
    entry.reverse_factor = channel.backward.factor;
    entry.reverse_constant = channel.backward.constant;
    entry.reactant_count = static_cast<std::uint8_t>(reactants.size());
    entry.product_count = static_cast<std::uint8_t>(products.size());
    entry.colliders = reactants.back() >= tables_.species ? 1 : 0;
    std::copy(reactants.begin(), reactants.end(), entry.reactants);
    std::copy(products.begin(), products.end(), entry.products);
    entry.first_partial = partial_count_;
    partial_count_ += entry.reactant_count + entry.product_count;
    return entry;
  }

  PowerLaw lay_out_power_law(const Channel& channel) {
    const auto add_powers = [&](const std::vector<mechanism::Amount>& orders, double& total_order) {
      for (const mechanism::Amount& order : orders) {
        powers_.push_back({order.index, order.value});
        if (order.value < 1 && order.index < tables_.species) low_orders_.push_back(order.index);
        total_order += order.value;
      }
      return count_of(powers_);
    };
    PowerLaw entry{};
    entry.factor = channel.forward.factor;
    entry.constant = channel.forward.constant;
    entry.reversible = channel.reverse != Reverse::none;
    entry.first_power = count_of(powers_);
    entry.first_reverse_power = add_powers(channel.forward_orders, entry.forward_order);
    entry.last_power = add_powers(channel.reverse_orders, entry.reverse_order);
    entry.first_change = count_of(changes_);
    for (const mechanism::Amount& change : channel.changes) changes_.push_back({change.value, change.index});
    entry.last_change = count_of(changes_);
    entry.first_partial = partial_count_;
    partial_count_ +=
        2 * (entry.last_power - entry.first_power);  // The second half holds the powers' values.
    return entry;
  }

  void place_production() {
    std::vector<std::vector<linear::MatrixEntry>> rows(tables_.species);
    for (int i = 0; i < count_of(list_.channels); ++i) {
      for (const mechanism::Amount& change : list_.channels[i].changes)
        rows[change.index].push_back({change.value, i});
    }
    tables_.production = linear::make_sparse_matrix(std::move(rows), context_);
  }

  void place_consumption() {
    std::vector<std::vector<linear::MatrixEntry>> rows(tables_.species);
    for (int i = 0; i < count_of(list_.channels); ++i) {
      for (const Loss& loss : losses_of(list_.channels[i])) {
        const Offset rates = loss.is_forward ? tables_.progress : tables_.by_temperature;
        rows[loss.species].push_back({loss.weight, rates.value + i});
      }
    }
    tables_.consumption = linear::make_sparse_matrix(std::move(rows), context_);
  }

  void take_workspace() {
    WorkspaceSize& workspace = context_.workspace;
    const int concentrations = tables_.species + count_of(list_.colliders);
    const int constants = tables_.forms.size + tables_.exponentials.size;
    const int channels = count_of(list_.channels);
    tables_.concentrations = workspace.take(concentrations);
    tables_.equilibrium_factors = workspace.take(tables_.species);
    tables_.inverse_factors = workspace.take(tables_.species);
    tables_.affinities = workspace.take(tables_.species);
    tables_.log2_colliders = workspace.take(tables_.form_colliders);
    tables_.enthalpies = workspace.take(tables_.species);
    tables_.constants = workspace.take(constants);
    tables_.progress = workspace.take(channels);
    tables_.capacities = workspace.take(tables_.species);
    tables_.affinity_slopes = workspace.take(tables_.species);
    tables_.constant_slopes = workspace.take(constants);
    tables_.input_slopes = workspace.take(tables_.form_inputs.size);
    tables_.multipliers = workspace.take_optional(channels);
    tables_.reverse_multipliers = workspace.take_optional(channels);
    tables_.input_partials = workspace.take(tables_.form_inputs.size);
    tables_.partials = workspace.take(partial_count_);
    tables_.by_temperature = workspace.take(channels);
    tables_.by_total = workspace.take(tables_.constant_pressure ? channels : 0);
  }

  void add_jacobian_terms(int index) {
    const Channel& channel = list_.channels[index];
    const auto add_column = [&](int column, double weight, Offset array, int i) {
      for (const mechanism::Amount& change : channel.changes) {
        jacobian_.push_back({change.index, column, weight * change.value, {array.value + i}, index});
      }
    };
    const auto add_concentration = [&](int concentration, double sign, Offset array, int i) {
      if (concentration < tables_.species) return add_column(concentration, sign, array, i);
      for (const linear::MatrixEntry& term : list_.colliders[concentration - tables_.species]) {
        add_column(term.index, sign * term.weight, array, i);
      }
    };
    int partial = first_partials_[index];
    for (const int k : varied_by(channel, channel.forward_orders))
      add_concentration(k, 1, tables_.partials, partial++);
    for (const int k : varied_by(channel, channel.reverse_orders))
      add_concentration(k, -1, tables_.partials, partial++);
    if (channel.forward.constant < tables_.forms.size) {
      const FormEntry& form = list_.forms[channel.forward.constant];
      for (int input = form.first_input; input < form.last_input; ++input) {
        add_concentration(list_.form_inputs[input], 1, tables_.input_partials, input);
      }
    }
    add_column(tables_.temperature_index(), 1, tables_.by_temperature, index);
    if (tables_.constant_pressure) add_column(tables_.total_index(), 1, tables_.by_total, index);
  }

  const KineticsSettings& settings_;
  const ChannelList list_;
  TableContext& context_;
  KineticsTables tables_;
  std::vector<JacobianTerm> jacobian_;
  std::vector<Power> powers_;
  std::vector<linear::MatrixEntry> changes_;
  std::vector<int> first_partials_, low_orders_;
  int partial_count_ = 0;
};

}  // namespace

std::vector<Loss> losses_of(const Channel& channel) {
  std::vector<Loss> losses;
  for (const mechanism::Amount& change : channel.changes) {
    const bool is_forward = change.value < 0;
    for (const mechanism::Amount& order : is_forward ? channel.forward_orders : channel.reverse_orders) {
      if (order.index == change.index)
        losses.push_back({change.index, is_forward, std::abs(change.value) * order.value});
    }
  }
  return losses;
}

KineticsPlan plan_kinetics(const mechanism::Model& model, const ThermoPlan& thermo,
                           const KineticsSettings& settings, TableContext& context) {
  return Planner(model, settings, context).plan(thermo);
}

}  // namespace chemlanes::detail::kinetics
