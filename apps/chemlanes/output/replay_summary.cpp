#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "output/summaries.hpp"

namespace chemlanes::cli {
namespace {

using batch::name_of;
using batch::TracedStep;
using batch::Verdict;
using runs::RecordedCell;

constexpr batch::Names<batch::Pass, 3> method_names{
    {{batch::Pass::diagonal, "ROS2"}, {batch::Pass::quick, "Rodas3"}, {batch::Pass::adaptive, "Rodas5P"}}};

constexpr batch::Names<Verdict, 5> cause_names{{{Verdict::not_finite, "not finite"},
                                                {Verdict::unresolved, "growing mode or small pivot"},
                                                {Verdict::negative_amount, "negative fraction"},
                                                {Verdict::large_error, "large error"},
                                                {Verdict::no_heat_capacity, "no heat capacity"}}};

/// The first input that is not finite, or out of its range.
std::optional<std::string> find_bad_value(const Mechanism& mechanism, const RecordedCell& cell,
                                          bool reads_pressure) {
  enum Sign { any, not_negative, positive };
  const std::vector<std::string> species = mechanism.species_names();
  std::optional<std::string> found;
  const auto check = [&](const std::string& name, const std::vector<double>& values, Sign sign) {
    for (std::size_t i = 0; i < values.size() && !found; ++i) {
      const double value = values[i];
      if (std::isfinite(value) && (sign == any || value > 0 || (sign == not_negative && value == 0)))
        continue;
      found = fmt::format("{} is {:g}",
                          fmt::format(fmt::runtime(name), i < species.size() ? species[i] : "", i), value);
    }
  };
  const fields::CellBlock& block = cell.block;
  const runs::FurtherInputs& further = cell.further;
  if (further.enthalpy.empty() && further.internal_energy.empty())
    check("the temperature", block.temperature, positive);
  check("the partial density of {0}", further.partial_densities, any);
  check(reads_pressure ? "the pressure" : "the density", reads_pressure ? block.pressure : block.density,
        positive);
  check("the mass fraction of {0}", block.mass_fractions, any);
  check("dt", block.dt, not_negative);
  check("the enthalpy", further.enthalpy, any);
  check("the internal energy", further.internal_energy, any);
  check("the source of {0}", further.species_sources, any);
  check("the energy source", further.energy_source, any);
  check("the multiplier of reaction {1}", further.rate_multipliers, not_negative);
  return found;
}

std::string describe_fractions(const Mechanism& mechanism, const RecordedCell& cell) {
  const std::vector<double>& fractions = cell.block.mass_fractions;
  const auto lowest = std::min_element(fractions.begin(), fractions.end());
  std::string text = fmt::format("the mass fractions sum to {:.9g}",
                                 std::accumulate(fractions.begin(), fractions.end(), 0.0));
  if (*lowest < 0)
    text += fmt::format(", and that of {} is {:g}", mechanism.species_names()[lowest - fractions.begin()],
                        *lowest);
  return text;
}

std::string explain(const Mechanism& mechanism, const RecordedCell& cell, const runs::Replay& replay) {
  switch (replay.status) {
    case status::advanced:
      return replay.steps.empty() ? "left as it is, since dt is 0" : "advanced";
    case status::repaired:
      return "advanced after a repair: " + describe_fractions(mechanism, cell);
    case status::skipped:
      if (!cell.block.mask.empty() && cell.block.mask.front() == 0) return "skipped, since its mask is 0";
      return fmt::format("skipped, since it is colder than --min-temperature {:g}",
                         cell.options.min_temperature);
    case status::invalid_state:
      return "invalid state: " +
             find_bad_value(mechanism, cell, replay.read_pressure)
                 .value_or(fmt::format("{}; --repair-limit is {:g}", describe_fractions(mechanism, cell),
                                       cell.options.repair_limit));
    default:
      return describe_failure(replay.status);
  }
}

void summarise_inputs(const runs::RecordedCell& cell, const Options& options, Summary& summary) {
  const fields::CellBlock& block = cell.block;
  std::vector<std::string> state{fmt::format("{:g} K", block.temperature.front())};
  if (!block.pressure.empty()) state.push_back(fmt::format("{:g} Pa", block.pressure.front()));
  if (!block.density.empty()) state.push_back(fmt::format("{:g} kg/m^3", block.density.front()));
  summary.add("state", joined(state));

  const std::string reactor = name_of(options.reactor);
  summary.add("reactor",
              fmt::format("{}, dt {:g} s, rtol {:g}, atol {:g}, at most {}", reactor, block.dt.front(),
                          options.rtol, options.atol, counted(options.max_steps, "step")),
              {{"reactor", reactor},
               {"dt", block.dt.front()},
               {"rtol", options.rtol},
               {"atol", options.atol},
               {"max_steps", options.max_steps}});

  std::vector<std::string> further;
  for (const runs::FurtherDataset& dataset : runs::further_datasets) {
    if (!(cell.further.*dataset.values).empty()) further.emplace_back(dataset.name);
  }
  if (!block.step_size.empty() && block.step_size.front() > 0) further.emplace_back("step_size");
  if (!options.species_atol.empty()) further.emplace_back("species_atol");
  if (!options.rate_multipliers.empty()) further.emplace_back("common_rate_multipliers");
  if (options.fixed_temperature) further.emplace_back("fixed_temperature");
  if (!further.empty()) summary.add("with", joined(further));
  summary.add_members({{"further_inputs", further}});
}

void summarise_trace(const std::vector<std::string>& species, const std::vector<TracedStep>& steps,
                     Summary& summary) {
  std::vector<Json> trace;
  std::string table = fmt::format("\n{:>6}  {:<14} {:<10} {:<8} {:>9} {:>11}  {:<12} {}\n", "step", "time/s",
                                  "size/s", "method", "error", "T/K", "limited by", "verdict");
  for (const TracedStep& step : steps) {
    const bool accepted = step.verdict == Verdict::accepted, limited = step.limiting_species >= 0;
    const std::string method = name_of(step.pass, method_names), cause = name_of(step.verdict, cause_names);
    const std::string limit = limited ? species[step.limiting_species] : "-";
    table += fmt::format("{:>6}  {:<14.8e} {:<10.3e} {:<8} {:>9.3g} {:>11.7g}  {:<12} {}\n", trace.size() + 1,
                         step.time, step.size, method, step.error, step.temperature, limit,
                         accepted ? "accepted" : "rejected: " + cause);
    trace.push_back({{"time", step.time},
                     {"size", step.size},
                     {"method", method},
                     {"error", step.error},
                     {"temperature", step.temperature},
                     {"species", limited ? Json(limit) : Json()},
                     {"accepted", accepted},
                     {"cause", accepted ? Json() : Json(cause)}});
  }
  if (!steps.empty()) summary.add_text(table + "\n");
  summary.add_members({{"trace", trace}});
}

void summarise_steps(const std::vector<std::string>& species, const std::vector<TracedStep>& steps,
                     Summary& summary) {
  std::int64_t rejected = 0;
  std::map<int, std::int64_t> limited;
  for (const TracedStep& step : steps) {
    if (step.verdict != Verdict::accepted) ++rejected;
    if (step.limiting_species >= 0) ++limited[step.limiting_species];
  }
  const auto most = std::max_element(limited.begin(), limited.end(), [](const auto& left, const auto& right) {
    return left.second < right.second;
  });
  const bool any = most != limited.end();
  summary.add("steps",
              fmt::format("{}, of which {} rejected", steps.size(), rejected) +
                  (any ? fmt::format("; {} limits the most, {}", species[most->first], most->second) : ""),
              {{"steps", static_cast<std::int64_t>(steps.size())},
               {"rejected", rejected},
               {"limiting_species", any ? Json(species[most->first]) : Json()}});
}

void summarise_record(const runs::RecordedCell& cell, Summary& summary) {
  summary.add_members({{"recorded_status", cell.status}, {"recorded_steps", cell.steps}});
  if (!cell.status) return;
  const bool moved = *cell.status == status::advanced || *cell.status == status::repaired;
  summary.add(
      "recorded",
      fmt::format("status {}{}{}", *cell.status, cell.steps ? " after " + counted(*cell.steps, "step") : "",
                  moved ? "; the file has the state after those, so this is the next dt" : ""));
}

}  // namespace

void summarise_replay(const Mechanism& mechanism, const runs::RecordedCell& cell, const runs::Replay& replay,
                      Summary& summary) {
  summarise_inputs(cell, replay.options, summary);
  summarise_trace(mechanism.species_names(), replay.steps, summary);
  summarise_steps(mechanism.species_names(), replay.steps, summary);
  summarise_record(cell, summary);
  const std::string explanation = explain(mechanism, cell, replay);
  summary.add("result", fmt::format("status {}: {}", replay.status, explanation),
              {{"status", replay.status}, {"explanation", explanation}, {"temperature", replay.temperature}});
}

}  // namespace chemlanes::cli
