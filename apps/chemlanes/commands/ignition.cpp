#include <filesystem>
#include <map>

#include "chemlanes/analysis/plot/plot_axis.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"
#include "options/mixture_options.hpp"
#include "options/shared_options.hpp"
#include "output/printing.hpp"
#include "output/summaries.hpp"
#include "tables/shots.hpp"

namespace chemlanes::cli {
namespace {

namespace fs = std::filesystem;
using analysis::Criterion;

Criterion read_criterion(const Arguments& arguments, const Mechanism& mechanism, Reactor reactor) {
  const std::string text = arguments.text("criterion", "dTdt"), word = lower_case(text);
  const std::string prefix = "max:";
  if (word == "dtdt") return {Criterion::Kind::temperature_slope};
  if (word.rfind(prefix, 0) == 0) {
    return {Criterion::Kind::species_peak,
            analysis::require_species(mechanism, text.substr(prefix.size()), arguments.place("criterion"))};
  }
  if (word != "dpdt") arguments.refuse("criterion", "is unknown; use dTdt, dpdt or max:SPECIES");
  if (reactor == Reactor::constant_pressure) {
    arguments.refuse("criterion",
                     "has no peak at constant pressure; add --reactor constant-volume, or use dTdt");
  }
  return {Criterion::Kind::pressure_slope};
}

runs::IgnitionMixtures read_mixtures(const Arguments& arguments, const Mechanism& mechanism,
                                     Summary& summary) {
  if (arguments.has("states")) return read_shots(arguments, mechanism, summary);
  return read_grid(arguments, mechanism, summary);
}

void require_distinct(const runs::IgnitionFiles& files) {
  std::map<fs::path, std::string> uses;
  for (const auto& [path, use] : {std::pair{files.delays, "the delays"},
                                  {files.plot, "the plot"},
                                  {files.history, "the history"},
                                  {files.sensitivities, "the sensitivities"}}) {
    if (path.empty()) continue;
    std::error_code unreachable;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path), unreachable);
    const auto [earlier, is_new] = uses.emplace(unreachable ? fs::path(path) : resolved, use);
    if (!is_new)
      throw InputError(path + ": would hold both " + earlier->second + " and " + use +
                       "; give each its own path");
  }
}

runs::IgnitionFiles read_files(const Arguments& arguments) {
  const auto if_given = [&](const char* name) {
    return arguments.has(name) ? field_output(arguments, name) : "";
  };
  runs::IgnitionFiles files{field_output(arguments), if_given("plot"), if_given("history"), ""};
  const std::string ending = lower_case(fs::path(files.plot).extension().string());
  for (const char* other_format : {".png", ".pdf", ".jpg", ".jpeg", ".eps"}) {
    if (ending == other_format) arguments.refuse("plot", "would hold an SVG picture; end the name with .svg");
  }
  if (arguments.flag("sensitivity"))
    files.sensitivities = fs::path(files.delays).replace_extension().string() + "-sensitivity.csv";
  require_distinct(files);
  return files;
}

analysis::PlotCaption caption(const Arguments& arguments, const runs::IgnitionPlan& plan) {
  const std::string subject = arguments.has("states")
                                  ? "the shots in " + fs::path(arguments.text("states")).filename().string()
                                  : describe_mixture(arguments);
  return {
      "Ignition delay of " + subject,
      plan.mechanism.name() + ", " + batch::name_of(plan.options.reactor) + ", " + describe_criterion(plan),
      "No ignition before " + analysis::describe_time(plan.search.until)};
}

ExitCode ignition(const Arguments& arguments) {
  Summary summary(arguments);
  const Mechanism mechanism = load_mechanism(arguments, summary);
  runs::IgnitionPlan plan{mechanism,
                          read_mixtures(arguments, mechanism, summary),
                          solver_options(arguments),
                          {},
                          read_files(arguments),
                          {}};
  if (plan.options.fixed_temperature)
    throw InputError(arguments.place("fixed-temperature") +
                     ": a mixture that cannot warm has no ignition; leave it out");
  plan.search.criterion = read_criterion(arguments, mechanism, plan.options.reactor);
  plan.search.until = arguments.quantity("until", Measure::time, Bound::above_zero, plan.search.until);
  plan.caption = caption(arguments, plan);

  ProgressBar bar;
  const runs::IgnitionOutcome outcome = runs::run_ignition(plan, [&](std::int64_t solved, std::int64_t all) {
    if (ProgressBar::has_terminal()) bar.show(solved, all);
  });
  return report_ignition(plan, outcome, summary);
}

}  // namespace

Command ignition_command() {
  using Kind = Option::Kind;
  const std::vector<Option> own{
      output_option("The table of delays to write, as CSV"),
      {"states", "SHOTS.csv", "A table with the columns temperature, pressure, and phi or X_SPECIES",
       Kind::path},
      {"criterion", "WHAT", "What peaks at ignition: dTdt (the default), dpdt or max:SPECIES"},
      {"until", "S", "Leave the delay empty if it is longer (10)"},
      {"plot", "OUT.svg", "Draw the delays against 1000/T", Kind::path},
      {"history", "OUT.csv", "Write each mixture's state over time", Kind::path},
      {"sensitivity", "", "Rank the reactions by their effect on each delay, in OUT-sensitivity.csv",
       Kind::flag}};
  return {"ignition",
          "Tabulate the ignition delays of fresh mixtures",
          {mechanism_positional()},
          all_of({own, mixture_options(), solver_option_list(), mechanism_options()}),
          ignition};
}

}  // namespace chemlanes::cli
