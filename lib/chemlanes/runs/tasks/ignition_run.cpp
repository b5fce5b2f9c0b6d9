#include "chemlanes/runs/tasks/ignition_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <utility>

#include "chemlanes/analysis/histories/histories.hpp"
#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/fields/hdf5/shape.hpp"
#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/runs/tasks/study_files.hpp"
#include "chemlanes/support/pending_file.hpp"
#include "chemlanes/support/stopwatch.hpp"

namespace chemlanes::detail::runs {

using namespace analysis;

namespace {

/// The files of `ignition`. Nothing appears at their paths until commit(). Only the history, which may be
/// large, goes to the disk before that.
class IgnitionTables {
 public:
  /// Throws at once if a path cannot be written.
  explicit IgnitionTables(const IgnitionPlan& plan);

  void add_delay(std::int64_t mixture, const Conditions& conditions, const Ignition& ignition,
                 const std::vector<Snapshot>& history);
  void add_ranking(const Conditions& conditions, const std::vector<Sensitivity>& ranking);
  void add_plot(const std::string& document) { plot_ = document; }
  void commit();

 private:
  IgnitionFiles files_;
  Mechanism mechanism_;
  const ShotTable* shots_;  ///< It is null for a grid.
  std::string delays_ = "temperature,pressure,phi,delay,status";
  std::string sensitivities_ = "temperature,pressure,phi,reaction,equation,sensitivity\n";
  std::string plot_;
  std::optional<PendingFile> history_;
};

std::string further_fields(const std::vector<std::string>& texts) {
  std::string fields;
  for (const std::string& text : texts) fields += "," + text_field(text);
  return fields;
}

IgnitionTables::IgnitionTables(const IgnitionPlan& plan)
    : files_(plan.files), mechanism_(plan.mechanism), shots_(std::get_if<ShotTable>(&plan.mixtures)) {
  delays_ += (shots_ != nullptr ? further_fields(shots_->carried_headings) : "") + "\n";
  for (const std::string& path : {files_.delays, files_.plot, files_.sensitivities}) {
    if (!path.empty()) require_writable(path, 0);
  }
  if (files_.history.empty()) return;
  std::string header = "mixture,time,temperature,pressure";
  for (const std::string& name : mechanism_.species_names()) header += "," + text_field("Y_" + name);
  history_.emplace(files_.history).append(header + "\n");
}

void IgnitionTables::add_delay(std::int64_t mixture, const Conditions& conditions, const Ignition& ignition,
                               const std::vector<Snapshot>& history) {
  delays_ +=
      fmt::format("{},{},{}{}\n", condition_fields(conditions), number_field(ignition.delay, 8),
                  ignition.status, shots_ != nullptr ? further_fields(shots_->shots[mixture].carried) : "");
  if (!history_) return;
  std::string rows;
  for (const Snapshot& sample : history) {
    rows += fmt::format("{},{},{:.12g},{:.12g},{:.8g}\n", mixture, sample.time, sample.temperature,
                        sample.pressure, fmt::join(sample.mass_fractions, ","));
  }
  history_->append(rows);
}

void IgnitionTables::add_ranking(const Conditions& conditions, const std::vector<Sensitivity>& ranking) {
  for (const auto& [reaction, value] : ranking) {
    sensitivities_ +=
        fmt::format("{},{},{},{}\n", condition_fields(conditions), reaction,
                    text_field(mechanism_.model().reactions[reaction].equation), number_field(value, 5));
  }
}

void IgnitionTables::commit() {
  std::list<PendingFile> written;
  if (!files_.sensitivities.empty()) written.emplace_back(files_.sensitivities).append(sensitivities_);
  if (!files_.plot.empty()) written.emplace_back(files_.plot).append(plot_);
  written.emplace_back(files_.delays).append(delays_);
  if (history_) history_->commit();
  for (PendingFile& file : written) file.commit();
}

constexpr std::size_t leading_reactions = 10;

std::int64_t count_mixtures(const IgnitionPlan& plan) {
  return fields::element_count(
      std::visit([](const auto& mixtures) { return mixtures.shape(); }, plan.mixtures));
}

class IgnitionRun {
 public:
  IgnitionRun(const IgnitionPlan& plan, const IgnitionProgress& progress)
      : plan_(plan),
        progress_(progress),
        count_(count_mixtures(plan)),
        tables_(plan),
        solver_(plan.mechanism, study_options(plan.options)),
        outcome_{solver_.options(), {}} {}

  IgnitionOutcome run() {
    const Stopwatch stopwatch;
    const std::int64_t batch = plan_.files.history.empty() ? 1 << 14 : 256;
    for (std::int64_t first = 0; first < count_; first += batch)
      find_delays(first, std::min(first + batch, count_));
    if (!plan_.files.sensitivities.empty()) find_sensitivities();
    outcome_.solve_seconds = stopwatch.seconds();
    if (!plan_.files.plot.empty()) {
      std::vector<std::optional<double>> delays;
      for (const IgnitionRow& row : outcome_.rows) delays.push_back(row.ignition.delay);
      tables_.add_plot(
          std::visit([&](const auto& mixtures) { return arrhenius_plot(mixtures, delays, plan_.caption); },
                     plan_.mixtures));
    }
    tables_.commit();
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] Conditions conditions_of(std::int64_t mixture) const {
    return std::visit([&](const auto& mixtures) { return mixtures.conditions(mixture); }, plan_.mixtures);
  }

  [[nodiscard]] States states_of(std::int64_t first, std::int64_t last) const {
    States states;
    for (std::int64_t i = first; i < last; ++i) {
      states.temperature.push_back(conditions_of(i).temperature);
      states.pressure.push_back(conditions_of(i).pressure);
      const std::vector<double> fractions =
          std::visit([&](const auto& mixtures) { return mixtures.mass_fractions(i); }, plan_.mixtures);
      states.mass_fractions.insert(states.mass_fractions.end(), fractions.begin(), fractions.end());
    }
    return states;
  }

  void find_delays(std::int64_t first, std::int64_t last) {
    const States states = states_of(first, last);
    std::vector<Ignition> found = find_ignitions(solver_, states, plan_.search);
    std::vector<std::vector<Snapshot>> histories(found.size());
    if (!plan_.files.history.empty()) histories = histories_by_step(solver_, states, plan_.search.until);
    for (std::int64_t i = first; i < last; ++i) {
      Ignition& ignition = found[i - first];
      tables_.add_delay(i, conditions_of(i), ignition, histories[i - first]);
      outcome_.rows.push_back({conditions_of(i), ignition, {}});
    }
    progress_(last, count_);
  }

  void find_sensitivities() {
    const auto has_delay = [](const IgnitionRow& row) { return row.ignition.delay > 0.0; };
    const std::int64_t per_row = std::int64_t{2} * plan_.mechanism.reaction_count();
    const std::int64_t all = per_row * std::count_if(outcome_.rows.begin(), outcome_.rows.end(), has_delay);
    std::int64_t done = 0;
    for (IgnitionRow& row : outcome_.rows) {
      if (!has_delay(row)) continue;
      const std::int64_t mixture = &row - outcome_.rows.data();
      const Sensitivities found = analysis::find_sensitivities(
          solver_, states_of(mixture, mixture + 1), plan_.search, {row.ignition},
          [&](std::int64_t solved, std::int64_t /*of_row*/) { progress_(done + solved, all); });
      std::vector<Sensitivity> ranking;
      for (const double value : found.values)
        ranking.push_back({count_of(ranking), std::isnan(value) ? std::nullopt : std::optional(value)});
      const auto weight = [](const Sensitivity& item) { return item.value ? std::abs(*item.value) : -1; };
      std::stable_sort(ranking.begin(), ranking.end(),
                       [&](const auto& left, const auto& right) { return weight(left) > weight(right); });
      done += per_row;
      tables_.add_ranking(row.conditions, ranking);
      row.ignition.steps += found.steps[0];
      for (const Sensitivity& sensitivity : ranking) {
        if (!sensitivity.value) {
          ++outcome_.lost_sensitivities;
        } else if (row.leading.size() < leading_reactions) {
          row.leading.push_back(sensitivity);
        }
      }
    }
  }

  const IgnitionPlan& plan_;
  const IgnitionProgress& progress_;
  std::int64_t count_;
  IgnitionTables tables_;
  Solver solver_;
  IgnitionOutcome outcome_;
};

}  // namespace

IgnitionOutcome run_ignition(const IgnitionPlan& plan, const IgnitionProgress& progress) {
  require_memory(count_mixtures(plan), 4 * sizeof(IgnitionRow), plan.files.delays);
  std::optional<device::KokkosSession> session;
  if (batch::needs_kokkos(study_options(plan.options))) session.emplace(plan.options.threads);
  return IgnitionRun(plan, progress).run();
}

}  // namespace chemlanes::detail::runs
