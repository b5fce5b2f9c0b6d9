#include "chemlanes/batch/trajectories.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "chemlanes/error.hpp"

namespace chemlanes::detail::batch {
namespace {

void require(bool holds, const char* message) {
  if (!holds) throw InputError(message);
}

void require_size(const char* name, const std::vector<double>& values, std::int64_t cells,
                  std::int64_t columns = 1) {
  if (static_cast<std::int64_t>(values.size()) == cells * columns) return;
  throw InputError(
      fmt::format("{}: there are {} values, but {} cells need {} each", name, values.size(), cells, columns));
}

void require_size_or_none(const char* name, const std::vector<double>& values, std::int64_t cells,
                          std::int64_t columns = 1) {
  if (!values.empty()) require_size(name, values, cells, columns);
}

}  // namespace

States States::pick(const std::vector<std::int64_t>& cells) const {
  const auto rows = [&](const std::vector<double>& values) {
    const std::int64_t columns = values.empty() ? 0 : static_cast<std::int64_t>(values.size()) / size();
    std::vector<double> picked;
    picked.reserve(cells.size() * columns);
    for (const std::int64_t cell : cells)
      picked.insert(picked.end(), values.begin() + cell * columns, values.begin() + (cell + 1) * columns);
    return picked;
  };
  return {rows(temperature), rows(pressure), rows(density), rows(mass_fractions), rows(rate_multipliers)};
}

States States::slice(std::int64_t first, std::int64_t last) const {
  std::vector<std::int64_t> cells(last - first);
  std::iota(cells.begin(), cells.end(), first);
  return pick(cells);
}

void check_states(const Solver& solver, const States& states) {
  require(solver.options().species.empty(),
          "this call takes the species in the mechanism's order; build the solver without a list of species");
  require(states.pressure.empty() || states.density.empty(),
          "give the pressure or the density, but not both");
  const bool has_density = !states.density.empty();
  require_size(has_density ? "density" : "pressure", has_density ? states.density : states.pressure,
               states.size());
  require_size("mass_fractions", states.mass_fractions, states.size(), solver.mechanism().species_count());
  require_size_or_none("rate_multipliers", states.rate_multipliers, states.size(),
                       solver.mechanism().reaction_count());
}

void check_times(const char* name, const std::vector<double>& times) {
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!std::isfinite(times[i])) throw InputError(fmt::format("{}: number {} is not finite", name, i + 1));
    if (i == 0 || times[i] > times[i - 1]) continue;
    throw InputError(
        fmt::format("{} must rise, but number {} is {} s, after {} s", name, i + 1, times[i], times[i - 1]));
  }
}

void check_trajectories(const Solver& solver, const States& states, const TrajectoryPlan& plan) {
  check_states(solver, states);
  const std::int64_t cells = states.size(), species = solver.mechanism().species_count();
  require_size("end", plan.end, cells);
  require_size_or_none("inflow", plan.inflow, cells, species);
  require_size_or_none("enthalpy", plan.enthalpy, cells);
  check_times("the times", plan.times);
  require(plan.times.empty() || (plan.times.front() >= 0 && plan.record_every == 0 && plan.capacity > 0),
          "output times start from 0 or later, need room, and exclude records by step");

  const Event& event = plan.event;
  if (event.kind == Event::Kind::crossing || event.ends_when_burnt)
    require_size("levels", plan.levels, cells);
  require_size_or_none("levels", plan.levels, cells);
  require(event.signal != Event::Signal::mass_fraction || (event.species >= 0 && event.species < species),
          "the event's species is not in the mechanism");
  require(plan.record_every == 0 || event.kind == Event::Kind::none || event.kind == Event::Kind::crossing,
          "a peak's search goes back in time, so its steps cannot be recorded");

  const VolumeCurve& volume = plan.volume;
  if (volume.starts.empty()) return;
  check_times("the volume's times", volume.starts);
  require(volume.starts.front() == 0 && plan.inflow.empty() &&
              solver.options().reactor == Reactor::constant_volume,
          "a moving volume starts at time 0, in a closed reactor of the kind constant-volume");
  const auto per_cell = static_cast<std::int64_t>(VolumeCurve::terms * volume.starts.size());
  if (static_cast<std::int64_t>(volume.coefficients.size()) != per_cell)
    require_size("the volume's coefficients", volume.coefficients, cells, per_cell);
}

}  // namespace chemlanes::detail::batch
