#include "chemlanes/compiled/generator/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "chemlanes/compiled/generator/function_writer.hpp"
#include "chemlanes/reactor/table_kernels.hpp"

namespace chemlanes::detail::compiled {
namespace {

using RecordingLanes = Workspace<SerialLanes<Recorded>>;

linear::Ordering order_unknowns(const reactor::ReactorPlan& plan) {
  std::vector<std::set<int>> rows(plan.tables.step.unknowns);
  for (const kinetics::JacobianTerm& term : plan.matrix_terms) rows[term.row].insert(term.column);
  linear::Pattern pattern;
  for (const std::set<int>& row : rows) pattern.emplace_back(row.begin(), row.end());
  return linear::order_by_minimum_fill(pattern, 2, {infinity});
}

/// The same rates in fewer operations and registers. Measured in units of its species'
/// equilibrium factor, every concentration balances with an equilibrium constant of one.
kinetics::Directions<Recorded> rates_in_equilibrium_units(const Recording& recording, int index) {
  const kinetics::KineticsTables& tables = recording.kinetics;
  const kinetics::Channel& channel = recording.channels[index];
  std::vector<Recorded> memory = recording.evaluated;
  const RecordingLanes lanes({}, memory.data());
  Recorded& constant = lanes[tables.constants][channel.forward.constant];
  for (const mechanism::Amount& order : channel.forward_orders) {
    for (int i = 0; order.index < tables.species && i < order.value; ++i)
      constant = constant * lanes[tables.equilibrium_factors][order.index];
  }
  for (int k = 0; k < tables.species; ++k) {
    lanes[tables.concentrations][k] = lanes[tables.concentrations][k] * lanes[tables.inverse_factors][k];
    lanes[tables.equilibrium_factors][k] = lanes[tables.inverse_factors][k] = 1.0;
  }
  return kinetics::MassActionRates(lanes, tables, recording.gas).evaluate<false>(index);
}

}  // namespace

Recording::Recording(const mechanism::Model& model, const reactor::ReactorSettings& settings, bool multiplied)
    : plan(reactor::plan_reactor(model, settings, context)),
      channels(kinetics::ChannelList(model, {}).channels),
      ordering(order_unknowns(plan)) {
  for (const kinetics::JacobianTerm& term : plan.matrix_terms) terms_by_channel[term.channel].push_back(term);
  order_channels();
  make_inputs(multiplied);
  // The rates hold at the usual temperatures; a cell at an extreme one goes to the tables.
  const RecordedMask is_extreme = kinetics.is_extreme(gas.temperature.value);
  graph.assume(is_extreme, false);
  record_rates();
  graph.assume(is_extreme, true);
  record_matrix();
}

void Recording::order_channels() {
  std::vector<int> rank(ordering.unknowns.size());
  for (int i = 0; i < count_of(rank); ++i) rank[ordering.unknowns[i]] = i;
  std::vector<std::pair<std::set<int>, int>> sorted;
  for (const kinetics::Channel& channel : channels) {
    std::set<int> ranks;
    for (const auto* terms : {&channel.forward_orders, &channel.reverse_orders, &channel.changes}) {
      for (const mechanism::Amount& term : *terms) {
        if (term.index < kinetics.species) ranks.insert(rank[term.index]);
      }
    }
    sorted.emplace_back(ranks, count_of(sorted));
  }
  std::sort(sorted.begin(), sorted.end());

  std::vector<int> last_visit(kinetics.species, -1);
  for (const auto& [ranks, channel] : sorted) {
    for (const int i : ranks) last_visit[ordering.unknowns[i]] = count_of(visits);
    visits.push_back({channel, {}});
  }
  for (int k = 0; k < kinetics.species; ++k)
    (last_visit[k] < 0 ? inert_species : visits[last_visit[k]].last_species).push_back(k);
}

void Recording::make_inputs(bool multiplied) {
  for (int i = 0; i < plan.tables.step.unknowns; ++i) state.push_back(graph.input());
  for (int i = 0; multiplied && i < count_of(channels); ++i) {
    multipliers.push_back(graph.input());
    reverse_multipliers.push_back(graph.input());
  }
  const double hottest = kinetics.hottest_product;
  const kinetics::Temperature<Recorded> temperature{
      graph.input(hottest), graph.input(1 / kinetics.coldest_product), graph.input(std::log2(hottest))};
  gas = {temperature, graph.input(), graph.input(), graph.input(), true, multiplied};
  shift = graph.input();
}

std::vector<Recorded> Recording::fresh_workspace() const {
  std::vector<Recorded> memory(context.workspace.doubles);
  std::copy(multipliers.begin(), multipliers.end(), memory.begin() + kinetics.multipliers.value);
  std::copy(reverse_multipliers.begin(), reverse_multipliers.end(),
            memory.begin() + kinetics.reverse_multipliers.value);
  return memory;
}

void Recording::record_rates() {
  evaluated = fresh_workspace();
  const RecordingLanes lanes({}, evaluated.data());
  kinetics::evaluate_constants<false>(lanes, kinetics, state.data(), gas);
  kinetics::visit_channels<false>(
      lanes, lanes, kinetics, gas, [&](int i, const kinetics::Directions<Recorded>& rates) {
        const bool balances =
            channels[i].mass_action && channels[i].reverse == kinetics::Reverse::by_equilibrium;
        directions.push_back(balances ? rates_in_equilibrium_units(*this, i) : rates);
        lanes[kinetics.progress][i] = directions[i].forward - directions[i].reverse;
      });
}

void Recording::record_matrix() {
  linearised = fresh_workspace();
  const RecordingLanes lanes({}, linearised.data());
  capacity = reactor::TableKernels(lanes, plan.tables)
                 .linearise(state.data(), gas, shift, lanes[plan.tables.step.slope])
                 .second;
}

void Recording::provide_gas(FunctionWriter& function) const {
  function.provide(gas.temperature.value, "gas.temperature.value");
  function.provide(gas.temperature.inverse, "gas.temperature.inverse");
  function.provide(gas.temperature.log2, "gas.temperature.log2");
  function.provide(gas.density, "gas.density");
  function.provide(gas.inverse_density, "gas.inverse_density");
  function.provide(gas.inverse_total, "gas.inverse_total");
}

void Recording::provide_multipliers(FunctionWriter& function) const {
  for (int i = 0; i < count_of(multipliers); ++i) {
    const auto [forward, reverse] = channels[i].reactions;
    function.provide(multipliers[i], fmt::format("memory.multiplier({}, {})", i, forward));
    function.provide(reverse_multipliers[i],
                     fmt::format("memory.multiplier({}, {})", count_of(channels) + i, reverse));
  }
}

}  // namespace chemlanes::detail::compiled
