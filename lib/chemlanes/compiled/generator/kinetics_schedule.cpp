#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "chemlanes/compiled/generator/schedules.hpp"
#include "chemlanes/lanes/serial_lanes.hpp"

namespace chemlanes::detail::compiled {
namespace {

/// The rate constants whose rounding would shift an equilibrium, since only one direction has it.
std::set<int> unshared_constants(const std::vector<kinetics::Channel>& channels) {
  std::set<int> constants;
  for (const kinetics::Channel& channel : channels) {
    if (channel.reverse == kinetics::Reverse::by_constant) constants.insert(channel.backward.constant);
    if (channel.reverse == kinetics::Reverse::by_constant || !channel.mass_action)
      constants.insert(channel.forward.constant);
  }
  return constants;
}

/// Whether a block of the matrix works out this channel's derivatives for itself. That takes an exponential
/// and a few products, which cost less than a trip to memory.
bool is_cheap(const Recording& recording, int channel) {
  const kinetics::Channel& entry = recording.channels[channel];
  return entry.mass_action && entry.forward.constant >= recording.kinetics.forms.size;
}

/// The arrays of the tables' workspace that CodeMemory::keep_species() fills, in its order.
std::array<Offset, 4> species_arrays(const kinetics::KineticsTables& tables) {
  return {tables.concentrations, tables.affinities, tables.affinity_slopes, tables.enthalpies};
}

/// A function releases what it has not used after so many channels, and reads it again from shared memory.
constexpr int channels_per_release = 20;

}  // namespace

std::string write_rates(Recording& recording, bool short_constants, bool with_losses) {
  const kinetics::KineticsTables& tables = recording.kinetics;
  FunctionWriter function(recording.graph, Arithmetic::doubles);
  recording.provide_gas(function);
  recording.provide_multipliers(function);
  const auto entry = [&](Offset array, int i) { return recording.evaluated[array.value + i]; };
  // The sums start from the right-hand side, whose place the equilibrium factors take until they are done.
  std::vector<Recorded> sums, losses(tables.species, 0.0);
  for (int k = 0; k < tables.species; ++k) {
    sums.push_back(function.hold(recording.gas.density * function.input(fmt::format("memory.right({})", k))));
    function.provide(entry(tables.equilibrium_factors, k), fmt::format("memory.equilibrium_factor({})", k));
  }
  for (int i = 0; i < count_of(recording.state); ++i)
    function.provide(recording.state[i], fmt::format("memory.trial({})", i));
  function.write("const double energy = memory.evaluate_species(gas);");
  const auto finish = [&](const std::vector<int>& species) {
    for (const int k : species) {
      const std::string sum = function.compute(sums[k] * recording.gas.inverse_density);
      function.write(fmt::format("memory.right({}) = {};", k, sum));
      if (!with_losses) continue;
      const std::string loss = function.compute(losses[k] * recording.gas.inverse_density);
      function.write(fmt::format("memory.loss({}) = {};", k, loss));
    }
  };
  finish(recording.inert_species);

  const std::set<int> unshared = unshared_constants(recording.channels);
  int visited = 0;
  for (const Recording::Visit& visit : recording.visits) {
    const kinetics::Channel& channel = recording.channels[visit.channel];
    if (short_constants && unshared.count(channel.forward.constant) == 0)
      function.compute_short(entry(tables.constants, channel.forward.constant));
    for (const auto& [k, change] : channel.changes)
      sums[k] = function.hold(mul_add(change, entry(tables.progress, visit.channel), sums[k]));
    for (const kinetics::Loss& loss : with_losses ? losses_of(channel) : std::vector<kinetics::Loss>()) {
      const auto& [forward, reverse] = recording.directions[visit.channel];
      Recorded& sum = losses[loss.species];
      sum = function.hold(mul_add(loss.weight, loss.is_forward ? forward : reverse, sum));
    }
    finish(visit.last_species);
    if (++visited % channels_per_release == 0) function.release_unused();
  }
  function.write("return energy;");
  return function.body();
}

std::string write_product(const linear::SparseMatrix& matrix, int columns) {
  Graph graph;
  FunctionWriter function(graph, Arithmetic::doubles);
  std::vector<Recorded> values;
  for (int i = 0; i < columns; ++i) values.push_back(function.input(fmt::format("values[{}]", i)));
  std::map<int, std::string> totals;
  linear::multiply(SerialLanes<Recorded>(), matrix, values.data(),
                   [&](int row, const Recorded& total) { totals[row] = function.compute(total); });
  for (const auto& [row, total] : totals) function.write(fmt::format("store({}, {});", row, total));
  return function.body();
}

KeptValues write_prepare(Recording& recording, bool single) {
  const kinetics::KineticsTables& tables = recording.kinetics;
  const kinetics::Gas<Recorded>& gas = recording.gas;
  const auto entry = [&](Offset array, int i) { return recording.linearised[array.value + i]; };
  FunctionWriter function(recording.graph, single ? Arithmetic::short_doubles : Arithmetic::doubles);
  recording.provide_gas(function);
  recording.provide_multipliers(function);
  function.provide(recording.shift, "shift");
  function.provide(recording.capacity, "capacity");
  function.provide(recording.state[tables.total_index()],
                   fmt::format("memory.trial({})", tables.total_index()));
  function.write("const double capacity = memory.keep_species(gas);");

  KeptValues kept;
  const auto arrays = species_arrays(tables);
  for (int k = 0; k < tables.species; ++k) {
    for (int i = 0; i < count_of(arrays); ++i) {
      const std::string place = fmt::format("memory.kept_of_species({}, {})", i, k);
      kept.places.emplace_back(entry(arrays[i], k), place);
      function.provide(entry(arrays[i], k), fmt::format("widen({})", place));
    }
    function.provide(recording.state[k],
                     fmt::format("widen(memory.kept_of_species(0, {})) * gas.inverse_density", k));
  }
  std::set<int> done;
  const auto keep = [&](const Recorded& value) {
    if (value.is_constant() || !done.insert(value.node()).second) return;
    function.write(fmt::format("memory.keep({}, {});", kept.count, function.compute(value)));
    kept.places.emplace_back(value, fmt::format("memory.kept({})", kept.count++));
  };
  for (const Recorded& value : {gas.temperature.value, gas.temperature.inverse, gas.temperature.log2,
                                gas.inverse_density, gas.inverse_total, recording.shift, recording.capacity})
    keep(value);
  // Where the graph has taken the density out of a difference of concentrations, a block reads these too.
  const auto place_of = [&](const Recorded& value) {
    const auto is_it = [&](const auto& place) { return place.first.identity() == value.identity(); };
    return std::find_if(kept.places.begin(), kept.places.end(), is_it)->second;
  };
  const std::string inverse_density = place_of(gas.inverse_density);
  kept.places.emplace_back(gas.density, "1 / " + inverse_density);
  kept.places.emplace_back(recording.state[tables.total_index()], "1 / " + place_of(gas.inverse_total));
  for (int k = 0; k < tables.species; ++k) {
    kept.places.emplace_back(recording.state[k],
                             fmt::format("memory.kept_of_species(0, {}) * {}", k, inverse_density));
  }

  int visited = 0;
  for (const Recording::Visit& visit : recording.visits) {
    if (is_cheap(recording, visit.channel)) {
      for (const mechanism::Amount& order : recording.channels[visit.channel].forward_orders) {
        if (order.index >= tables.species) keep(entry(tables.concentrations, order.index));
      }
      continue;
    }
    for (const kinetics::JacobianTerm& term : recording.terms_by_channel[visit.channel])
      keep(recording.source_of(term));
    if (++visited % 4 == 0) function.release_unused();
  }
  function.write("return capacity;");
  kept.prepare = function.body();
  return kept;
}

}  // namespace chemlanes::detail::compiled
