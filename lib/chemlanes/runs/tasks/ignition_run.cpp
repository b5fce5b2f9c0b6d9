#include "chemlanes/runs/tasks/ignition_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <utility>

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

  void add_delay(std::int64_t mixture, const Conditions& conditions, const Ignition& ignition);
  void add_ranking(const Conditions& conditions, const Ranking& ranking);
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

void IgnitionTables::add_delay(std::int64_t mixture, const Conditions& conditions, const Ignition& ignition) {
  delays_ +=
      fmt::format("{},{},{}{}\n", condition_fields(conditions), number_field(ignition.delay, 8),
                  ignition.status, shots_ != nullptr ? further_fields(shots_->shots[mixture].carried) : "");
  if (!history_) return;
  std::string rows;
  for (const Snapshot& sample : ignition.history) {
    rows += fmt::format("{},{},{:.12g},{:.12g},{:.8g}\n", mixture, sample.time, sample.temperature,
                        sample.pressure, fmt::join(sample.mass_fractions, ","));
  }
  history_->append(rows);
}

void IgnitionTables::add_ranking(const Conditions& conditions, const Ranking& ranking) {
  for (const auto& [reaction, value] : ranking.reactions) {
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
        legs_(plan.mechanism, plan.options),
        outcome_{legs_.options, {}} {}

  IgnitionOutcome run() {
    const Stopwatch stopwatch;
    const std::int64_t batch = ignition_batch_size(plan_.mechanism, plan_.search);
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

  [[nodiscard]] Snapshot start_of(std::int64_t mixture) const {
    const Conditions conditions = conditions_of(mixture);
    return {
        conditions.temperature, conditions.pressure,
        std::visit([&](const auto& mixtures) { return mixtures.mass_fractions(mixture); }, plan_.mixtures)};
  }

  void find_delays(std::int64_t first, std::int64_t last) {
    std::vector<Mixture> mixtures;
    for (std::int64_t i = first; i < last; ++i) mixtures.push_back({start_of(i)});
    std::vector<Ignition> found = find_ignitions(legs_, mixtures, plan_.search);
    for (std::int64_t i = first; i < last; ++i) {
      Ignition& ignition = found[i - first];
      tables_.add_delay(i, conditions_of(i), ignition);
      ignition.history = std::vector<Snapshot>();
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
      const Ranking ranking = rank_reactions(
          legs_, start_of(&row - outcome_.rows.data()), plan_.search.criterion, *row.ignition.delay,
          [&](std::int64_t reactions) { progress_(done + 2 * reactions, all); });
      done += per_row;
      tables_.add_ranking(row.conditions, ranking);
      row.ignition.steps += ranking.steps;
      for (const Sensitivity& sensitivity : ranking.reactions) {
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
  LegSolver legs_;
  IgnitionOutcome outcome_;
};

}  // namespace

IgnitionOutcome run_ignition(const IgnitionPlan& plan, const IgnitionProgress& progress) {
  require_memory(count_mixtures(plan), 4 * sizeof(IgnitionRow), plan.files.delays);
  std::optional<device::KokkosSession> session;
  if (plan.options.lanes == Lanes::team || plan.options.linear_solver == LinearSolver::kokkos_kernels)
    session.emplace(plan.options.threads);
  return IgnitionRun(plan, progress).run();
}

}  // namespace chemlanes::detail::runs
