#include "chemlanes/analysis/ignition/ignition.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "chemlanes/error.hpp"

namespace chemlanes::detail::analysis {
namespace {

using batch::Event;
using Kind = Criterion::Kind;

/// A mixture that its reactions warm by less than this, in K, does not ignite by a criterion on T or p.
constexpr double least_warming = 10;
/// A peak is taken for the ignition if none higher follows within this many times its own time.
constexpr double look_ahead = 1000;
/// No reaction is as fast as this, in s. An event before it is at the start.
constexpr double no_time = 1e-15;

bool watches_species(Kind kind) {
  return kind == Kind::species_peak || kind == Kind::species_slope || kind == Kind::species_onset;
}

void check_search(const Solver& solver, const States& states, const IgnitionSearch& search) {
  const auto refuse_if = [](bool wrong, const char* message) {
    if (wrong) throw InputError(message);
  };
  batch::check_states(solver, states);
  check_compression(solver, search.compression);
  const auto [kind, species, gain] = search.criterion;
  refuse_if(!(search.until > 0 && std::isfinite(search.until)), "the search must end at a time above 0");
  refuse_if(watches_species(kind) && (species < 0 || species >= solver.mechanism().species_count()),
            "the criterion's species is not in the mechanism");
  refuse_if(!watches_species(kind) && solver.options().fixed_temperature,
            "a mixture that cannot warm has no ignition but by a criterion on a species");
  refuse_if(kind == Kind::pressure_slope && solver.options().reactor == Reactor::constant_pressure,
            "dp/dt has no peak at constant pressure; use the reactor constant-volume");
  refuse_if(kind == Kind::temperature_gain && !(gain > 0 && std::isfinite(gain)),
            "the rise of the temperature must be above 0");
}

Event event_of(const Criterion& criterion) {
  Event event;
  event.kind = criterion.kind == Kind::temperature_gain ? Event::Kind::crossing
               : criterion.kind == Kind::species_peak   ? Event::Kind::peak
                                                        : Event::Kind::steepest_rise;
  event.signal = watches_species(criterion.kind)          ? Event::Signal::mass_fraction
                 : criterion.kind == Kind::pressure_slope ? Event::Signal::pressure
                                                          : Event::Signal::temperature;
  event.species = std::max(criterion.species, 0);
  event.least_warming = least_warming;
  return event;
}

/// The plan for these mixtures, but for its end.
batch::TrajectoryPlan plan_search(const Solver& solver, const States& states, const IgnitionSearch& search) {
  batch::TrajectoryPlan plan;
  plan.event = event_of(search.criterion);
  plan.volume = volume_curve(solver.mechanism(), states, search.compression, search.until);
  if (plan.event.kind == Event::Kind::crossing) {
    for (const double temperature : states.temperature)
      plan.levels.push_back(temperature + search.criterion.gain);
  }
  return plan;
}

/// A drift would go on to compress the burnt gas beyond its fits, and make more radicals than the ignition
/// did. So its search ends once the gas has released much of its heat, more than a cool flame does, and
/// dissociates.
void end_when_burnt(const Solver& solver, const States& states, batch::TrajectoryPlan& plan) {
  constexpr double share = 0.4;
  States burnt = states;
  const std::vector<int> statuses = equilibrate(solver, burnt);
  plan.event.ends_when_burnt = true;
  for (std::int64_t i = 0; i < states.size(); ++i) {
    const double rise = burnt.temperature[i] - states.temperature[i];
    const bool burns = has_result(statuses[i]) && rise > 1e-3;
    plan.levels.push_back(burns ? share * rise : std::numeric_limits<double>::infinity());
  }
}

Ignition ignition_of(const batch::TrajectoryEnd& end, const IgnitionSearch& search, double last_time) {
  Ignition ignition;
  ignition.status = end.status;
  ignition.steps = end.steps;
  const batch::EventPlace& event = end.event;
  const bool seeks_onset = search.criterion.kind == Kind::species_onset;
  // From below its initial value, a species' tangent would lead forward, to a time when nothing happens.
  const bool found = end.found && !(seeks_onset && event.value < (1 - 1e-6) * end.initial_signal);
  ignition.lacks_peak = watches_species(search.criterion.kind) && end.reacted && !found;
  if (!found || event.time >= last_time) return ignition;
  double time = event.time;
  if (seeks_onset) time -= (event.value - end.initial_signal) / event.slope;
  if (time < no_time) time = 0;
  ignition.delay = time + search.compression.start();
  ignition.event_time = event.time + search.compression.start();
  return ignition;
}

}  // namespace

std::vector<Ignition> find_ignitions(const Solver& solver, const States& states, const IgnitionSearch& search,
                                     const Progress& progress) {
  check_search(solver, states, search);
  const double last_time = search.until - search.compression.start();
  std::vector<Ignition> ignitions;
  ignitions.reserve(states.size());
  const std::int64_t doubles = volume_doubles(search.compression, search.until);
  for_each_batch(solver, states.size(), doubles, progress, [&](std::int64_t first, std::int64_t last) {
    const States some = states.slice(first, last);
    batch::TrajectoryPlan plan = plan_search(solver, some, search);
    plan.end.assign(some.size(), last_time);
    plan.event.look_ahead = look_ahead;
    if (search.compression.pressure_rise > 0 && plan.levels.empty()) end_when_burnt(solver, some, plan);
    for (const batch::TrajectoryEnd& end : batch::follow(solver, some, plan).ends)
      ignitions.push_back(ignition_of(end, search, last_time));
  });
  return ignitions;
}

Sensitivities find_sensitivities(const Solver& solver, const States& states, const IgnitionSearch& search,
                                 const std::vector<Ignition>& ignitions, const Progress& progress) {
  constexpr double factor = 1.01;
  check_search(solver, states, search);
  if (static_cast<std::int64_t>(ignitions.size()) != states.size())
    throw InputError("sensitivities need the ignition of each cell");
  const std::int64_t reactions = solver.mechanism().reaction_count();
  Sensitivities result{std::vector(states.size() * reactions, std::numeric_limits<double>::quiet_NaN()),
                       std::vector<std::int64_t>(states.size())};
  std::vector<std::int64_t> ignited;
  for (std::int64_t cell = 0; cell < states.size(); ++cell) {
    if (ignitions[cell].delay > 0.0) ignited.push_back(cell);
  }

  // The perturbed mixtures go by cell and by reaction, the faster before the slower.
  const std::int64_t count = 2 * reactions * static_cast<std::int64_t>(ignited.size());
  const std::int64_t doubles = volume_doubles(search.compression, search.until);
  for_each_batch(solver, count, doubles, progress, [&](std::int64_t first, std::int64_t last) {
    std::vector<std::int64_t> cells;
    for (std::int64_t i = first; i < last; ++i) cells.push_back(ignited[i / 2 / reactions]);
    const auto reaction_of = [&](std::int64_t mixture) { return (first + mixture) / 2 % reactions; };
    States perturbed = states.pick(cells);
    perturbed.rate_multipliers.resize(perturbed.size() * reactions, 1.0);
    batch::TrajectoryPlan plan = plan_search(solver, perturbed, search);
    plan.event.is_certain = true;
    for (std::int64_t i = 0; i < perturbed.size(); ++i) {
      perturbed.rate_multipliers[i * reactions + reaction_of(i)] *= i % 2 == 0 ? factor : 1 / factor;
      plan.end.push_back(2 * (ignitions[cells[i]].event_time - search.compression.start()));
    }
    const std::vector<batch::TrajectoryEnd> ends = batch::follow(solver, perturbed, plan).ends;
    for (std::int64_t i = 0; i < perturbed.size(); i += 2) {
      const Ignition faster = ignition_of(ends[i], search, plan.end[i]);
      const Ignition slower = ignition_of(ends[i + 1], search, plan.end[i]);
      result.steps[cells[i]] += faster.steps + slower.steps;
      if (faster.delay > 0.0 && slower.delay > 0.0) {
        result.values[cells[i] * reactions + reaction_of(i)] =
            std::log(*faster.delay / *slower.delay) / (2 * std::log(factor));
      }
    }
  });
  return result;
}

}  // namespace chemlanes::detail::analysis
