#include "chemlanes/runs/tasks/stirred_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "chemlanes/fields/hdf5/shape.hpp"
#include "chemlanes/runs/tasks/study_files.hpp"
#include "chemlanes/runs/tasks/study_solver.hpp"
#include "chemlanes/support/pending_file.hpp"
#include "chemlanes/support/stopwatch.hpp"

namespace chemlanes::detail::runs {

using namespace analysis;

namespace {

std::vector<double> to_mole_fractions(const Mechanism& mechanism, std::vector<double> rows) {
  // Moles are to masses as masses are to moles, with the weights inverted.
  std::vector<double> inverses = mechanism.molecular_weights();
  for (double& weight : inverses) weight = 1 / weight;
  convert_to_mass_fractions(inverses, rows);
  return rows;
}

void write_table(const StirredPlan& plan, const std::vector<StirredRow>& rows,
                 const std::vector<double>& fractions, const PendingFile& file) {
  constexpr std::size_t bytes_per_write = 1 << 20;
  const auto field = [](double value) {
    return "," + number_field(std::isnan(value) ? std::nullopt : std::optional(value), 10);
  };
  std::string text = "inlet_temperature,pressure,phi,residence_time,temperature,status";
  for (const std::string& name : plan.mechanism.species_names()) text += "," + text_field("X_" + name);
  auto fraction = fractions.begin();
  for (const StirredRow& row : rows) {
    text += fmt::format("\n{},{:.15g}{},{}", condition_fields(row.feed), row.residence_time,
                        field(row.temperature), row.status);
    for (int species = 0; species < plan.mechanism.species_count(); ++species) text += field(*fraction++);
    if (text.size() < bytes_per_write) continue;
    file.append(text);
    text.clear();
  }
  file.append(text + "\n");
}

/// The species whose mass fractions differ most from the feed's. A bath gas keeps its own.
std::vector<int> most_changed(const States& feeds, const StirredStates& found, int species, int count) {
  std::vector<double> change(species);
  for (std::size_t i = 0; i < found.mass_fractions.size(); ++i)
    change[i % species] =
        std::fmax(change[i % species], std::abs(found.mass_fractions[i] - feeds.mass_fractions[i]));
  std::vector<int> order(species);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int left, int right) { return change[left] > change[right]; });
  order.resize(std::min(species, count));
  return order;
}

std::string draw(const StirredPlan& plan, const States& feeds, const StirredStates& found,
                 const std::vector<double>& fractions) {
  constexpr int usual_panels = 6;
  const std::vector<std::string> names = plan.mechanism.species_names();
  std::vector<StirredPanel> panels;
  if (!plan.options.fixed_temperature) panels.push_back({"", found.temperature});
  for (const int species : plan.plotted_species.empty()
                               ? most_changed(feeds, found, plan.mechanism.species_count(),
                                              usual_panels - static_cast<int>(panels.size()))
                               : plan.plotted_species) {
    panels.push_back({names[species], {}});
    for (std::size_t i = species; i < fractions.size(); i += names.size())
      panels.back().values.push_back(fractions[i]);
  }
  return stirred_plot(plan.sweep, panels, found.status, plan.caption);
}

}  // namespace

StirredOutcome run_stirred(const StirredPlan& plan, const Progress& progress) {
  const MixtureGrid& grid = plan.sweep.feeds;
  const std::vector<double>& times = plan.sweep.residence_times;
  constexpr std::int64_t copies = 4;
  require_memory(fields::element_count(fields::with_axis(grid.shape(), fields::Side::last,
                                                         static_cast<std::int64_t>(times.size()))),
                 copies * std::int64_t{sizeof(double)} * (plan.mechanism.species_count() + 8), plan.table);
  if (!plan.plot.empty()) require_writable(plan.plot, 0);
  PendingFile table(plan.table);
  const StudySolver study(plan.mechanism, plan.options);

  StirredOutcome outcome{study.options(), {}};
  States feeds;
  std::vector<double> residence_times;
  for (std::int64_t feed = 0; feed < fields::element_count(grid.shape()); ++feed) {
    for (const double time : times) {
      append_mixture(grid.conditions(feed), grid.mass_fractions(feed), feeds);
      residence_times.push_back(time);
      outcome.rows.push_back({grid.conditions(feed), time});
    }
  }
  const Stopwatch stopwatch;
  const StirredStates found = find_stirred_states(study.solver, feeds, residence_times, plan.start, progress);
  outcome.solve_seconds = stopwatch.seconds();
  for (std::size_t row = 0; row < outcome.rows.size(); ++row) {
    outcome.rows[row].temperature = found.temperature[row];
    outcome.rows[row].status = found.status[row];
    outcome.steps += found.steps[row];
  }

  const std::vector<double> fractions = to_mole_fractions(plan.mechanism, found.mass_fractions);
  write_table(plan, outcome.rows, fractions, table);
  if (!plan.plot.empty()) {
    PendingFile plot(plan.plot);
    plot.append(draw(plan, feeds, found, fractions));
    plot.commit();
  }
  table.commit();
  return outcome;
}

}  // namespace chemlanes::detail::runs
