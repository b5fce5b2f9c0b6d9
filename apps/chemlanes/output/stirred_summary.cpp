#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chemlanes/analysis/plot/plot_axis.hpp"
#include "options/mixture_options.hpp"
#include "output/study_summaries.hpp"

namespace chemlanes::cli {
namespace {

using runs::StirredRow;
using Rows = std::vector<const StirredRow*>;

std::string describe_row(const StirredRow& row) {
  return describe(row.feed) + ", residence time " + analysis::describe_time(row.residence_time);
}

/// The reactors of a sweep, by how they ended.
struct Endings {
  Rows steady, blown_out, oscillating, skipped, failed;

  explicit Endings(const std::vector<StirredRow>& rows) {
    for (const StirredRow& row : rows) {
      (row.status < 0                                       ? failed
       : row.status == status::skipped                      ? skipped
       : row.status == analysis::stirred_status::blown_out  ? blown_out
       : row.status == analysis::stirred_status::oscillates ? oscillating
                                                            : steady)
          .push_back(&row);
    }
  }
};

void summarise_endings(std::size_t all, const Endings& endings, Summary& summary) {
  std::vector<std::string> parts{fmt::format("{} steady", endings.steady.size())};
  for (const auto& [rows, what] : {std::pair{&endings.blown_out, "blown out or not lit (status 3)"},
                                   {&endings.oscillating, "oscillating (status 4)"},
                                   {&endings.skipped, "skipped"},
                                   {&endings.failed, "failed"}}) {
    if (!rows->empty()) parts.push_back(fmt::format("{} {}", rows->size(), what));
  }
  summary.add("reactors", fmt::format("{}: {}", all, joined(parts)),
              {{"reactors", all},
               {"steady", endings.steady.size()},
               {"blown_out", endings.blown_out.size()},
               {"oscillating", endings.oscillating.size()},
               {"skipped", endings.skipped.size()},
               {"failed", endings.failed.size()}});
  const Rows& oscillating = endings.oscillating;
  for (std::size_t i = 0; i < std::min(oscillating.size(), max_listed_rows); ++i)
    summary.add(i == 0 ? "oscillates" : "", describe_row(*oscillating[i]));
  if (oscillating.size() > max_listed_rows)
    summary.add("", fmt::format("and {} more", oscillating.size() - max_listed_rows));
  if (endings.steady.empty()) return;
  const auto [coldest, hottest] =
      std::minmax_element(endings.steady.begin(), endings.steady.end(),
                          [](auto left, auto right) { return left->temperature < right->temperature; });
  summary.add("temperature",
              fmt::format("{:.5g} K", (*coldest)->temperature) +
                  (coldest == hottest ? "" : fmt::format(" to {:.5g} K", (*hottest)->temperature)));
}

}  // namespace

std::string describe_reactor(const runs::StirredPlan& plan) {
  return std::string(plan.options.fixed_temperature ? "at its feed's temperature" : "adiabatic") +
         ", started from " + (plan.start == analysis::StirredStart::feed ? "the feed" : "equilibrium");
}

ExitCode report_stirred(const runs::StirredPlan& plan, const runs::StirredOutcome& outcome,
                        Summary& summary) {
  const Endings endings(outcome.rows);
  summarise_endings(outcome.rows.size(), endings, summary);
  Json rows = Json::array();
  for (const StirredRow& row : outcome.rows) {
    rows.push_back({{"inlet_temperature", row.feed.temperature},
                    {"pressure", row.feed.pressure},
                    {"phi", row.feed.phi},
                    {"residence_time", row.residence_time},
                    {"temperature", std::isnan(row.temperature) ? Json() : Json(row.temperature)},
                    {"status", row.status}});
  }
  summary.add_members({{"rows", rows}, {"fixed_temperature", plan.options.fixed_temperature}});
  summarise_solver(describe_reactor(plan), outcome.options, outcome.steps, outcome.solve_seconds, summary);
  summary.add("written", plan.table + (plan.plot.empty() ? "" : ", " + plan.plot), {{"output", plan.table}});
  if (!plan.plot.empty()) summary.add_members({{"plot", plan.plot}});
  summary.print();
  if (endings.failed.empty()) return done;
  std::string message = counted(static_cast<std::int64_t>(endings.failed.size()), "reactor") +
                        " failed; see the status in " + plan.table;
  for (std::size_t i = 0; i < std::min(endings.failed.size(), max_listed_rows); ++i) {
    const StirredRow& row = *endings.failed[i];
    message +=
        fmt::format("\n  {}, status {}: {}", describe_row(row), row.status, describe_failure(row.status));
  }
  print_error(message);
  return cells_failed;
}

}  // namespace chemlanes::cli
