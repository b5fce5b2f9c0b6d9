#include "chemlanes/analysis/stirred/stirred.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "chemlanes/error.hpp"

namespace chemlanes::detail::analysis {
namespace {

using batch::first_species_column;

constexpr double not_found = std::numeric_limits<double>::quiet_NaN();

/// The first leg is so many residence times long, which flushes out what the reactor began with. Each next
/// one is twice as long, and may take twice the steps.
constexpr double first_leg = 24;
constexpr std::int64_t first_leg_steps = 1000;
/// A reactor that has not settled by then is at the very edge of a steady state.
constexpr int most_legs = 16;

/// One reactor's way to its steady state.
struct Settling {
  std::int64_t cell;
  double residence_time, enthalpy, equilibrium_rise;
  double elapsed = 0;  ///< In residence times.
  double speed = 0;    ///< The length of its path in a residence time, if it swung in its last leg; or 0.
  int sustained = 0;   ///< In how many legs in a row its swings did not die down.
};

/// Integrates a batch of reactors in legs, until each one's verdict is clear.
///
/// Long implicit steps would also settle on a steady state that is unstable. So each leg but the first begins
/// with a gulp of feed, far above the tolerance, and a reactor is steady only once it comes back from that.
class SteadyStateSearch {
 public:
  SteadyStateSearch(const Solver& solver, const States& feeds, const double* residence_times,
                    StirredStart start)
      : solver_(solver),
        options_(solver.options()),
        species_(solver.mechanism().species_count()),
        feeds_(feeds),
        result_{std::vector(feeds.size(), not_found), std::vector(feeds.size() * species_, not_found),
                std::vector<int>(feeds.size()), std::vector<std::int64_t>(feeds.size())} {
    repair_feeds();
    std::vector<double> enthalpies(feeds_.size());
    Thermo thermo;
    thermo.enthalpy = {enthalpies.data(), feeds_.size()};
    static_cast<void>(solver.thermo(cells_of(feeds_), thermo));

    States equilibria = feeds_;
    std::vector<int> statuses(feeds_.size());
    if (start == StirredStart::equilibrium || !options_.fixed_temperature)
      statuses = equilibrate(solver, equilibria);
    for (std::int64_t cell = 0; cell < feeds_.size(); ++cell) {
      if (has_result(result_.status[cell]) && statuses[cell] < 0) result_.status[cell] = statuses[cell];
      if (!has_result(result_.status[cell])) continue;
      open_.push_back({cell, residence_times[cell], enthalpies[cell],
                       equilibria.temperature[cell] - feeds_.temperature[cell]});
    }
    states_ = start == StirredStart::equilibrium ? equilibria : feeds_;
  }

  StirredStates run() {
    for (int leg = 0; !open_.empty(); ++leg) run_leg(leg);
    return std::move(result_);
  }

 private:
  /// A trajectory of no length gives the feed as the solver takes it, and its status.
  void repair_feeds() {
    batch::TrajectoryPlan plan;
    plan.end.assign(feeds_.size(), 0.0);
    plan.capacity = 1;
    const batch::Trajectories found = batch::follow(solver_, feeds_, plan);
    for (std::int64_t cell = 0; cell < feeds_.size(); ++cell) {
      result_.status[cell] = found.ends[cell].status;
      std::copy_n(found.record(cell, 0) + first_species_column, species_, fractions(feeds_, cell));
    }
  }

  void run_leg(int leg) {
    std::vector<std::int64_t> cells;
    for (const Settling& reactor : open_) cells.push_back(reactor.cell);
    States starts = states_.pick(cells);
    const double gulp = leg == 0 ? 0 : std::clamp(1000 * options_.rtol, 1e-4, 1e-2);
    batch::TrajectoryPlan plan;
    plan.capacity = 1;
    plan.pause_after = std::min(first_leg_steps << leg, (options_.max_steps + 1) / 2);
    for (std::int64_t i = 0; i < starts.size(); ++i) {
      const Settling& reactor = open_[i];
      plan.end.push_back(std::ldexp(first_leg, leg) * reactor.residence_time);
      if (!options_.fixed_temperature) plan.enthalpy.push_back(reactor.enthalpy);
      for (std::int64_t k = 0; k < species_; ++k) {
        const double fed = fractions(feeds_, reactor.cell)[k];
        plan.inflow.push_back(fed / reactor.residence_time);
        fractions(starts, i)[k] += gulp * (fed - fractions(starts, i)[k]);
      }
    }
    const batch::Trajectories found = batch::follow(solver_, starts, plan);
    std::vector<Settling> still_open;
    for (std::int64_t i = 0; i < starts.size(); ++i) {
      if (!ends(open_[i], leg, found.ends[i], found.record(i, 0))) still_open.push_back(open_[i]);
    }
    open_ = still_open;
  }

  /// Takes a reactor to the end of a leg, and returns whether that gives its result.
  bool ends(Settling& reactor, int leg, const batch::TrajectoryEnd& end, const double* record) {
    const std::int64_t cell = reactor.cell;
    int& ending = result_.status[cell];
    result_.steps[cell] += end.steps;
    if (!has_result(end.status)) {
      ending = end.status;
      return true;
    }
    const double length = record[batch::time_column] / reactor.residence_time;
    const bool is_steady = leg > 0 && length > 0.9 * first_leg && is_unchanged(cell, record);
    note_swings(reactor, length, end.travel, record);
    states_.temperature[cell] = record[batch::temperature_column];
    std::copy_n(record + first_species_column, species_, fractions(states_, cell));

    if (is_steady) {
      result_.temperature[cell] = states_.temperature[cell];
      std::copy_n(fractions(states_, cell), species_, &result_.mass_fractions[cell * species_]);
      const double rise = states_.temperature[cell] - feeds_.temperature[cell];
      if (reactor.equilibrium_rise > 1 && rise < 0.05 * reactor.equilibrium_rise)
        ending = stirred_status::blown_out;
      return true;
    }
    const bool gives_up = leg + 1 == most_legs || result_.steps[cell] >= options_.max_steps;
    if (reactor.sustained >= (gives_up ? 1 : 2) && (gives_up || reactor.elapsed > first_leg)) {
      ending = stirred_status::oscillates;
      return true;
    }
    if (gives_up) ending = status::too_many_steps;
    return gives_up;
  }

  /// Whether a leg has ended within one tolerance of where the last one did. A trace that grows may yet
  /// ignite.
  [[nodiscard]] bool is_unchanged(std::int64_t cell, const double* record) {
    const double temperature = record[batch::temperature_column];
    if (std::abs(temperature - states_.temperature[cell]) > options_.rtol * temperature) return false;
    for (std::int64_t k = 0; k < species_; ++k) {
      const double now = record[first_species_column + k], change = now - fractions(states_, cell)[k];
      if (std::abs(change) > atol(k) + options_.rtol * now || change > 0.05 * now + 1e-17) return false;
    }
    return true;
  }

  /// A reactor swings if its path is far longer than the way from one end of it to the other. What a gulp
  /// stirs up in a stable one dies down, so over twice the time it has half the speed.
  void note_swings(Settling& reactor, double length, double travel, const double* record) {
    double distance = 0;
    for (std::int64_t k = 0; k < species_; ++k)
      distance += std::abs(record[first_species_column + k] - fractions(states_, reactor.cell)[k]) / atol(k);
    const double speed = travel > 4 * distance ? travel / length : 0;
    reactor.sustained = reactor.speed > 0 && speed > 0.9 * reactor.speed ? reactor.sustained + 1 : 0;
    reactor.speed = speed;
    reactor.elapsed += length;
  }

  [[nodiscard]] double atol(std::int64_t k) const {
    return options_.species_atol.empty() ? options_.atol : options_.species_atol[k];
  }
  [[nodiscard]] double* fractions(States& states, std::int64_t cell) const {
    return &states.mass_fractions[cell * species_];
  }

  const Solver& solver_;
  const Options& options_;
  std::int64_t species_;
  States feeds_, states_;
  StirredStates result_;
  std::vector<Settling> open_;
};

void check_reactors(const Solver& solver, const States& feeds, const std::vector<double>& residence_times) {
  batch::check_states(solver, feeds);
  if (solver.options().reactor != Reactor::constant_pressure || !feeds.density.empty())
    throw InputError(
        "a stirred reactor holds its pressure; give pressures, and the reactor constant-pressure");
  if (static_cast<std::int64_t>(residence_times.size()) != feeds.size()) {
    throw InputError(
        fmt::format("there are {} feeds, but {} residence times", feeds.size(), residence_times.size()));
  }
  for (const double time : residence_times) {
    if (!(time > 0 && std::isfinite(time)))
      throw InputError(fmt::format("a residence time is {} s, but must be above 0", time));
  }
}

}  // namespace

StirredStates find_stirred_states(const Solver& solver, const States& feeds,
                                  const std::vector<double>& residence_times, StirredStart start,
                                  const Progress& progress) {
  check_reactors(solver, feeds, residence_times);
  const auto append = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
  const Mechanism& mechanism = solver.mechanism();
  const std::int64_t doubles = std::int64_t{7} * mechanism.species_count() +
                               (feeds.rate_multipliers.empty() ? 0 : 4 * mechanism.reaction_count());
  StirredStates all;
  for_each_batch(solver, feeds.size(), doubles, progress, [&](std::int64_t first, std::int64_t last) {
    const StirredStates some =
        SteadyStateSearch(solver, feeds.slice(first, last), &residence_times[first], start).run();
    append(all.temperature, some.temperature);
    append(all.mass_fractions, some.mass_fractions);
    append(all.status, some.status);
    append(all.steps, some.steps);
  });
  return all;
}

}  // namespace chemlanes::detail::analysis
