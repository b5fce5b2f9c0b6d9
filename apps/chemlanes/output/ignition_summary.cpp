#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chemlanes/analysis/ignition/criterion_text.hpp"
#include "chemlanes/analysis/plot/plot_axis.hpp"
#include "chemlanes/mechanism/model/model.hpp"
#include "options/mixture_options.hpp"
#include "output/study_summaries.hpp"

namespace chemlanes::cli {
namespace {

using analysis::describe_time;
using runs::IgnitionOutcome;
using runs::IgnitionPlan;
using runs::IgnitionRow;

struct Totals {
  std::vector<double> delays;
  std::vector<const IgnitionRow*> failures;
  std::int64_t inert = 0, peakless = 0, skipped = 0, steps = 0;

  explicit Totals(const IgnitionOutcome& outcome) {
    for (const IgnitionRow& row : outcome.rows) {
      const analysis::Ignition& ignition = row.ignition;
      steps += ignition.steps;
      if (ignition.delay) {
        delays.push_back(*ignition.delay);
      } else if (ignition.status < 0) {
        failures.push_back(&row);
      } else {
        ++(ignition.status == status::skipped ? skipped : ignition.lacks_peak ? peakless : inert);
      }
    }
  }
};

void summarise_delays(const IgnitionPlan& plan, const Totals& totals, Summary& summary) {
  const auto ignited = static_cast<std::int64_t>(totals.delays.size());
  const auto failed = static_cast<std::int64_t>(totals.failures.size());
  const std::int64_t all = ignited + totals.inert + totals.peakless + totals.skipped + failed;
  std::vector<std::string> parts{fmt::format("{} ignited", ignited)};
  for (const auto& [count, what] :
       {std::pair{totals.inert, "did not ignite before " + describe_time(plan.search.until)},
        {totals.peakless, "reacted with no peak or rise of that species"},
        {totals.skipped, "skipped"},
        {failed, "failed"}}) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, what));
  }
  summary.add("mixtures", fmt::format("{}: {}", all, joined(parts)),
              {{"mixtures", all},
               {"ignited", ignited},
               {"not_ignited", totals.inert + totals.peakless},
               {"skipped", totals.skipped},
               {"failed", failed},
               {"until", plan.search.until}});
  if (ignited == 0) return;
  const auto [shortest, longest] = std::minmax_element(totals.delays.begin(), totals.delays.end());
  summary.add("delay", describe_time(*shortest) + (ignited > 1 ? " to " + describe_time(*longest) : "") +
                           ", at the " + describe_criterion(plan.search.criterion, plan.mechanism));
}

/// Compares on a logarithmic scale, as the plot does.
void summarise_agreement(const IgnitionPlan& plan, const IgnitionOutcome& outcome, Summary& summary) {
  const auto* table = std::get_if<analysis::ShotTable>(&plan.mixtures);
  std::vector<double> ratios;
  double sum_of_logs = 0;
  for (std::size_t row = 0; table != nullptr && row < outcome.rows.size(); ++row) {
    const std::optional<double> computed = outcome.rows[row].ignition.delay,
                                measured = table->shots[row].measured_delay;
    if (!(computed > 0.0) || !measured) continue;
    ratios.push_back(*computed / *measured);
    sum_of_logs += std::log(ratios.back());
  }
  if (ratios.empty()) return;
  const auto [lowest, highest] = std::minmax_element(ratios.begin(), ratios.end());
  const auto shots = static_cast<std::int64_t>(ratios.size());
  const double mean = std::exp(sum_of_logs / static_cast<double>(shots));
  summary.add("agreement",
              fmt::format("computed over measured is {:.3g} to {:.3g} in {}, with a geometric mean of {:.3g}",
                          *lowest, *highest, counted(shots, "shot"), mean),
              {{"computed_over_measured",
                {{"shots", shots}, {"lowest", *lowest}, {"highest", *highest}, {"geometric_mean", mean}}}});
}

void summarise_rows(const IgnitionPlan& plan, const IgnitionOutcome& outcome, Summary& summary) {
  std::vector<Json> rows;
  std::size_t rankings = 0;
  for (const auto& [conditions, ignition, leading] : outcome.rows) {
    const bool listed = !leading.empty() && ++rankings <= max_listed_rows;
    if (listed) summary.add("sensitivity", "d ln(delay) / d ln(k) at " + describe(conditions));
    std::vector<Json> reactions;
    for (const auto& [reaction, value] : leading) {
      const std::string& equation = plan.mechanism.model().reactions[reaction].equation;
      if (listed) summary.add("", fmt::format("{:+8.4f} {:>5}  {}", *value, reaction, equation));
      reactions.push_back({{"reaction", reaction}, {"equation", equation}, {"sensitivity", *value}});
    }
    Json members{{"temperature", conditions.temperature},
                 {"pressure", conditions.pressure},
                 {"phi", conditions.phi},
                 {"delay", ignition.delay},
                 {"status", ignition.status}};
    if (!plan.files.sensitivities.empty()) members.set("sensitivities", reactions);
    rows.push_back(members);
  }
  if (rankings > max_listed_rows)
    summary.add("", fmt::format("and {} more mixtures", rankings - max_listed_rows));
  summary.add_members({{"rows", rows}});
}

void summarise_files(const runs::IgnitionFiles& files, Summary& summary) {
  std::vector<std::string> paths;
  for (const auto& [key, path] : {std::pair{"output", files.delays},
                                  {"plot", files.plot},
                                  {"history", files.history},
                                  {"sensitivity", files.sensitivities}}) {
    if (path.empty()) continue;
    paths.push_back(path);
    summary.add_members({{key, path}});
  }
  summary.add("written", joined(paths));
}

void print_failures(const IgnitionPlan& plan, const std::vector<const IgnitionRow*>& failures) {
  std::string message = counted(static_cast<std::int64_t>(failures.size()), "mixture") +
                        " failed; see the status in " + plan.files.delays;
  for (std::size_t i = 0; i < std::min(failures.size(), max_listed_rows); ++i) {
    const int status = failures[i]->ignition.status;
    message += fmt::format("\n  {}, status {}: {}", describe(failures[i]->conditions), status,
                           describe_failure(status));
  }
  print_error(message);
}

}  // namespace

std::string describe_reactor(const IgnitionPlan& plan) {
  const analysis::Compression& compression = plan.search.compression;
  if (!compression.times.empty()) return "prescribed volume";
  if (compression.moves()) return fmt::format("pressure rising by {:g} %/ms", compression.pressure_rise / 10);
  return batch::name_of(plan.options.reactor);
}

ExitCode report_ignition(const IgnitionPlan& plan, const IgnitionOutcome& outcome, Summary& summary) {
  const Totals totals(outcome);
  summarise_delays(plan, totals, summary);
  summarise_agreement(plan, outcome, summary);
  summarise_rows(plan, outcome, summary);
  summarise_solver(describe_reactor(plan), outcome.options, totals.steps, outcome.solve_seconds, summary);
  summarise_files(plan.files, summary);
  summary.print();
  if (!totals.failures.empty()) print_failures(plan, totals.failures);
  if (outcome.lost_sensitivities > 0) {
    print_error(
        fmt::format("{}: {} left empty, since a perturbed mixture failed or had no delay; raise --max-steps, "
                    "or choose another --criterion",
                    plan.files.sensitivities, counted(outcome.lost_sensitivities, "value")));
  }
  return totals.failures.empty() && outcome.lost_sensitivities == 0 ? done : cells_failed;
}

}  // namespace chemlanes::cli
