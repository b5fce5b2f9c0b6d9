#include <fmt/format.h>

#include <algorithm>

#include "output/summaries.hpp"

namespace chemlanes::cli {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t max_listed_zones = 8;

Json as_json(Range range) { return std::vector<double>{range.lowest, range.highest}; }

Json as_json(WorstResidual worst) { return {{"value", worst.value}, {"cell", worst.cell}}; }

Json members_of(const Statistics& statistics, const Names& species) {
  Json statuses = Json::object(), ranges = Json::object();
  for (const auto& [code, count] : statistics.cells_by_status) statuses.set(std::to_string(code), count);
  for (std::size_t column = 0; column < statistics.mass_fractions.size(); ++column) {
    ranges.set(species[column], as_json(statistics.mass_fractions[column]));
  }
  return {{"cells", statistics.cells},
          {"advanced", statistics.advanced},
          {"cells_by_status", statuses},
          {"steps", statistics.steps},
          {"rejections", statistics.rejections},
          {"factorisations", statistics.factorisations},
          {"cost_histogram", statistics.cost_histogram},
          {"temperature_range", as_json(statistics.temperature)},
          {"mass_fraction_range", ranges},
          {"mean_heat_release_rate", statistics.mean_heat_release_rate},
          {"element_residual", as_json(statistics.element_residual)},
          {"energy_residual", as_json(statistics.energy_residual)}};
}

Json as_json(const FailedCell& failure, const Names& species) {
  Json fractions = Json::object();
  for (std::size_t column = 0; column < failure.mass_fractions.size(); ++column) {
    fractions.set(species[column], failure.mass_fractions[column]);
  }
  Json members{{"cell", failure.cell},   {"status", failure.status},
               {"steps", failure.steps}, {"rejections", failure.rejections},
               {"dt", failure.dt},       {"temperature", failure.temperature}};
  if (failure.pressure) members.set("pressure", *failure.pressure);
  if (failure.density) members.set("density", *failure.density);
  if (failure.zone) members.set("zone", *failure.zone);
  members.set("mass_fractions", fractions);
  return members;
}

/// The cells by their steps, as in "1: 900, 2-3: 80, 8-15: 2".
std::string describe_cost(const std::vector<std::int64_t>& histogram) {
  Names bins;
  for (std::size_t bin = 0; bin < histogram.size(); ++bin) {
    if (histogram[bin] == 0) continue;
    const std::int64_t most = (std::int64_t{1} << bin) - 1, least = (most + 1) / 2;
    const std::string steps = least == most ? std::to_string(most) : fmt::format("{}-{}", least, most);
    bins.push_back(fmt::format("{}: {}", steps, histogram[bin]));
  }
  return joined(bins);
}

std::string describe_state(const Statistics& statistics) {
  return fmt::format("{:.5g} to {:.5g} K, mean heat release {:.3g} W/m^3", statistics.temperature.lowest,
                     statistics.temperature.highest, statistics.mean_heat_release_rate);
}

void summarise_total(const Statistics& total, Summary& summary) {
  if (total.steps > 0) {
    summary.add(
        "", counted(total.rejections, "rejection") + ", " + counted(total.factorisations, "factorisation"));
    summary.add("by steps", describe_cost(total.cost_histogram));
  }
  if (total.advanced == 0) return;
  summary.add("state", describe_state(total));
  summary.add("residuals",
              fmt::format("elements {:.2g} in cell {}, energy {:.2g} in cell {}, before restoring both",
                          total.element_residual.value, total.element_residual.cell,
                          total.energy_residual.value, total.energy_residual.cell));
}

std::vector<Json> summarise_zones(const std::map<int, Statistics>& zones, const Names& species,
                                  Summary& summary) {
  std::vector<Json> listed;
  for (const auto& [label, zone] : zones) {
    Json members{{"zone", label}};
    members.update(members_of(zone, species));
    listed.push_back(members);
    if (listed.size() > max_listed_zones) continue;
    summary.add("zone " + std::to_string(label),
                fmt::format("{} of {} advanced", zone.advanced, counted(zone.cells, "cell")) +
                    (zone.advanced > 0 ? ", " + describe_state(zone) : ""));
  }
  if (zones.size() > max_listed_zones) {
    summary.add("", fmt::format("and {} more in /diagnostics/zones", zones.size() - max_listed_zones));
  }
  return listed;
}

void summarise_verification(const runs::RunOutcome& outcome, const Names& species, Summary& summary) {
  const std::vector<runs::CellError>& errors = outcome.tally.verified;
  const auto compared = static_cast<std::int64_t>(errors.size());
  Json members{{"sampled", outcome.sampled_cells}, {"cells", compared}};
  std::string text = fmt::format("{} of {}", compared, counted(outcome.sampled_cells, "sampled cell"));
  if (errors.empty()) {
    text += ": all were skipped or failed";
  } else {
    const auto [median, p99, max] = runs::percentiles_of(errors);
    const auto worst =
        *std::max_element(errors.begin(), errors.end(),
                          [](const auto& left, const auto& right) { return left.units < right.units; });
    const bool is_species = worst.variable < static_cast<std::int64_t>(species.size());
    const std::string variable = is_species ? species[worst.variable] : "temperature";
    text += fmt::format(": error median {:.3g}, p99 {:.3g}, max {:.3g} tolerance units ({} in {})", median,
                        p99, max, variable, fields::describe_cell(outcome.shape, worst.cell));
    members.update(
        {{"median", median}, {"p99", p99}, {"max", max}, {"cell", worst.cell}, {"variable", variable}});
  }
  summary.add("verified", text, {{"verify", members}, {"verify_seconds", outcome.timings.verify}});
}

}  // namespace

void summarise_diagnostics(const runs::RunOutcome& outcome, Summary& summary) {
  const Diagnostics& diagnostics = outcome.tally.diagnostics;
  const Names species = outcome.mechanism.species_names();
  summarise_total(diagnostics.total(), summary);
  std::vector<Json> failures;
  for (const FailedCell& failure : diagnostics.failures()) failures.push_back(as_json(failure, species));
  Json members = members_of(diagnostics.total(), species);
  members.set("failures", failures);
  members.set("zones", summarise_zones(diagnostics.zones(), species, summary));
  summary.add_members({{"diagnostics", members}});
  if (outcome.sampled_cells > 0) summarise_verification(outcome, species, summary);
}

}  // namespace chemlanes::cli
