#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "chemlanes/runs/tasks/field_tasks.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {
namespace {

constexpr std::size_t max_listed = 5;

/// JSON has no infinity, and null would compare as no error at all.
double finite(double units) { return std::min(units, std::numeric_limits<double>::max()); }

void summarise_worst(const runs::FieldComparison& comparison, const fields::Shape& shape, Summary& summary) {
  const std::vector<analysis::WorstDifference>& worst = comparison.differences.worst();
  std::vector<std::size_t> order(worst.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) {
    return worst[left].units > worst[right].units;
  });
  std::vector<Json> listed;
  for (const std::size_t variable : order) {
    const auto& [units, cell, value, reference] = worst[variable];
    if (units == 0 || listed.size() == max_listed) break;
    const std::string& name = comparison.variables[variable];
    summary.add(listed.empty() ? "worst" : "",
                fmt::format("{:<9.3g} {} in {}: {:.10g} against {:.10g}", units, name,
                            fields::describe_cell(shape, cell), value, reference));
    listed.push_back({{"error", finite(units)},
                      {"variable", name},
                      {"cell", cell},
                      {"value", value},
                      {"reference", reference}});
  }
  summary.add_members({{"worst", listed}});
}

ExitCode compare(const Arguments& arguments) {
  const Options defaults;
  const double rtol = arguments.quantity("rtol", Measure::none, Bound::at_least_zero, defaults.rtol);
  const double atol = arguments.quantity("atol", Measure::none, Bound::at_least_zero, defaults.atol);
  const double limit = arguments.quantity("limit", Measure::none, Bound::at_least_zero, 1);
  fields::FieldSource first = field_source(arguments, "field"), second = field_source(arguments, "reference");
  second.group = arguments.text("reference-group", second.group);
  if (!arguments.has("reference-group")) runs::drop_group_that_one_lacks(first, second);

  Summary summary(arguments);
  const fields::FieldLayout field = fields::locate_field(first), reference = fields::locate_field(second);
  for (const fields::FieldLayout* layout : {&field, &reference}) {
    summary.warn_all(layout->warnings);
    if (layout->species.empty())
      summary.warn(layout->place + ": there is no /species; comparing by position");
  }
  const runs::FieldComparison comparison = runs::compare_fields(field, reference, {rtol, atol}, limit);
  const auto [median, p99, max] = comparison.differences.percentiles();
  const std::int64_t cells = fields::element_count(field.shape),
                     beyond = comparison.differences.cells_beyond_limit();

  summary.add("compared", counted(cells, "cell") + " of " + field.place + " against " + reference.place,
              {{"field", field.place}, {"reference", reference.place}, {"cells", cells}});
  summary.add("error",
              fmt::format("median {:.3g}, p99 {:.3g}, max {:.3g}, in units of {:g} + {:g} |reference|",
                          median, p99, max, atol, rtol),
              {{"median", finite(median)},
               {"p99", finite(p99)},
               {"max", finite(max)},
               {"rtol", rtol},
               {"atol", atol}});
  summarise_worst(comparison, field.shape, summary);
  summary.add("result", fmt::format("{} beyond the limit of {:g}", counted(beyond, "cell"), limit),
              {{"limit", limit}, {"cells_beyond_limit", beyond}});
  summary.print();
  return beyond > 0 ? cells_failed : done;
}

}  // namespace

Command compare_command() {
  const std::vector<Option> own{
      {"limit", "X", "Exit with 1 if a cell differs by more tolerance units (1)"},
      {"reference-group", "PATH", "Read B below this group, whatever --group says"}};
  return {"compare",
          "Print the worst differences between two fields",
          {{"field", "A", "A field or result", Option::Kind::path},
           {"reference", "B", "The reference", Option::Kind::path}},
          all_of({own, tolerance_options(), field_options()}),
          compare};
}

}  // namespace chemlanes::cli
