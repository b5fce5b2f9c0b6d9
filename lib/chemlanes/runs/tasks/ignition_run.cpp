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
#include "chemlanes/fields/hdf5/shape.hpp"
#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/runs/tasks/study_files.hpp"
#include "chemlanes/runs/tasks/study_solver.hpp"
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

  void add_delay(std::int64_t mixture, const IgnitionRow& row);
  void add_history(std::int64_t mixture, const std::vector<Snapshot>& history);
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

void IgnitionTables::add_delay(std::int64_t mixture, const IgnitionRow& row) {
  delays_ += fmt::format("{},{},{}{}\n", condition_fields(row.conditions),
                         number_field(row.ignition.delay, 8), row.ignition.status,
                         shots_ != nullptr ? further_fields(shots_->shots[mixture].carried) : "");
}

void IgnitionTables::add_history(std::int64_t mixture, const std::vector<Snapshot>& history) {
  std::string rows;
  for (const Snapshot& sample : history) {
    rows += fmt::format("{},{},{:.12g},{:.12g},{:.8g}\n", mixture, sample.time, sample.temperature,
                        sample.pressure, fmt::join(sample.mass_fractions, ","));
  }
  if (history_) history_->append(rows);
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
  IgnitionRun(const IgnitionPlan& plan, const Progress& progress)
      : plan_(plan),
        progress_(progress),
        count_(count_mixtures(plan)),
        tables_(plan),
        study_(plan.mechanism, plan.options),
        outcome_{study_.options(), {}} {}

  IgnitionOutcome run() {
    const Stopwatch stopwatch;
    // A batch holds a row of species for each mixture, and one of reactions for its sensitivities.
    constexpr std::int64_t values_per_batch = std::int64_t{1} << 24;
    const std::int64_t batch =
        1 + values_per_batch / (plan_.mechanism.species_count() + (ranks() ? reactions() : 0));
    for (std::int64_t first = 0; first < count_; first += batch)
      solve(first, std::min(first + batch, count_));
    outcome_.solve_seconds = stopwatch.seconds();
    if (!plan_.files.plot.empty()) {
      Delays delays;
      for (const IgnitionRow& row : outcome_.rows) delays.push_back(row.ignition.delay);
      tables_.add_plot(
          std::visit([&](const auto& mixtures) { return arrhenius_plot(mixtures, delays, plan_.caption); },
                     plan_.mixtures));
    }
    tables_.commit();
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] bool ranks() const { return !plan_.files.sensitivities.empty(); }
  [[nodiscard]] int reactions() const { return plan_.mechanism.reaction_count(); }

  void solve(std::int64_t first, std::int64_t last) {
    States states;
    for (std::int64_t mixture = first; mixture < last; ++mixture) {
      const auto add = [&](const auto& mixtures) {
        append_mixture(mixtures.conditions(mixture), mixtures.mass_fractions(mixture), states);
        outcome_.rows.push_back({mixtures.conditions(mixture), {}, {}});
      };
      std::visit(add, plan_.mixtures);
    }
    // Sensitivities take nearly all the time, so the progress is then theirs.
    const std::int64_t each = ranks() ? std::max(2 * reactions(), 1) : 1;
    const Progress progress = [&](std::int64_t done, std::int64_t all) {
      progress_(each * first + each * states.size() * done / all, each * count_);
    };
    const std::vector<Ignition> found =
        find_ignitions(study_.solver, states, plan_.search, ranks() ? Progress() : progress);
    for (std::int64_t mixture = first; mixture < last; ++mixture) {
      outcome_.rows[mixture].ignition = found[mixture - first];
      tables_.add_delay(mixture, outcome_.rows[mixture]);
    }
    if (!plan_.files.history.empty()) write_histories(first, states);
    if (!ranks()) return;
    const Sensitivities sensitivities =
        find_sensitivities(study_.solver, states, plan_.search, found, progress);
    for (std::int64_t i = 0; i < states.size(); ++i) {
      IgnitionRow& row = outcome_.rows[first + i];
      row.ignition.steps += sensitivities.steps[i];
      if (row.ignition.delay > 0.0) rank_reactions(sensitivities.values.data() + i * reactions(), row);
    }
  }

  void write_histories(std::int64_t first, const States& states) {
    constexpr std::int64_t values_per_snapshot = 1 << 14;  // Each mixture takes hundreds of snapshots.
    const std::int64_t batch = 1 + values_per_snapshot / plan_.mechanism.species_count();
    for (std::int64_t start = 0; start < states.size(); start += batch) {
      std::int64_t mixture = first + start;
      const States some = states.slice(start, std::min(start + batch, states.size()));
      for (const auto& history :
           histories_by_step(study_.solver, some, plan_.search.until, plan_.search.compression))
        tables_.add_history(mixture++, history);
    }
  }

  void rank_reactions(const double* values, IgnitionRow& row) {
    std::vector<Sensitivity> ranking;
    for (int reaction = 0; reaction < reactions(); ++reaction)
      ranking.push_back(
          {reaction, std::isnan(values[reaction]) ? std::nullopt : std::optional(values[reaction])});
    const auto magnitude = [](const Sensitivity& entry) { return entry.value ? std::abs(*entry.value) : -1; };
    std::stable_sort(ranking.begin(), ranking.end(),
                     [&](const auto& left, const auto& right) { return magnitude(left) > magnitude(right); });
    tables_.add_ranking(row.conditions, ranking);
    for (const Sensitivity& sensitivity : ranking) {
      if (!sensitivity.value) {
        ++outcome_.lost_sensitivities;
      } else if (row.leading.size() < leading_reactions) {
        row.leading.push_back(sensitivity);
      }
    }
  }

  const IgnitionPlan& plan_;
  const Progress& progress_;
  std::int64_t count_;
  IgnitionTables tables_;
  StudySolver study_;
  IgnitionOutcome outcome_;
};

}  // namespace

IgnitionOutcome run_ignition(const IgnitionPlan& plan, const Progress& progress) {
  require_memory(count_mixtures(plan), 4 * sizeof(IgnitionRow), plan.files.delays);
  return IgnitionRun(plan, progress).run();
}

}  // namespace chemlanes::detail::runs
