#include <algorithm>
#include <filesystem>

#include "chemlanes/analysis/ignition/criterion_text.hpp"
#include "chemlanes/analysis/plot/plot_axis.hpp"
#include "chemlanes/error.hpp"
#include "options/mixture_options.hpp"
#include "options/shared_options.hpp"
#include "options/study_options.hpp"
#include "output/study_summaries.hpp"
#include "tables/shots.hpp"
#include "tables/volume_history.hpp"

namespace chemlanes::cli {
namespace {

namespace fs = std::filesystem;

/// Reads "20" or "2%/ms".
double read_pressure_rise(const Arguments& arguments) {
  const std::string text = arguments.text("pressure-rise", "0"), &place = arguments.place("pressure-rise");
  const std::size_t slash = std::min(text.find('/'), text.size());
  if (slash + 1 == text.size() || (slash == text.size() && text.find('%') != std::string::npos))
    arguments.refuse("pressure-rise", "needs its time, as in 2%/ms");
  const std::string time = text.substr(std::min(slash + 1, text.size()));
  const double rise = units::parse_in_si(text.substr(0, slash), Measure::none, place) /
                      units::unit_to_si(time, Measure::time, place).factor;
  if (rise < 0) arguments.refuse("pressure-rise", "is out of range; it must not be negative");
  return rise;
}

/// A volume that moves implies the reactor.
analysis::Compression read_compression(const Arguments& arguments, Options& options) {
  if (!arguments.has("volume") && !arguments.has("pressure-rise")) return {};
  if (arguments.has("volume") && arguments.has("pressure-rise"))
    throw InputError(arguments.place("pressure-rise") + ": " + arguments.place("volume") +
                     " sets the volume already; leave one out");
  options.reactor = arguments.choice("reactor", Reactor::constant_volume);
  if (options.reactor != Reactor::constant_volume)
    arguments.refuse("reactor", "cannot follow --volume or --pressure-rise; leave it out");
  if (arguments.has("volume")) return read_volume_history(arguments.text("volume"));
  return {{}, {}, read_pressure_rise(arguments)};
}

analysis::Criterion read_criterion(const Arguments& arguments, const Mechanism& mechanism, Reactor reactor) {
  const analysis::Criterion criterion =
      analysis::parse_criterion(arguments.text("criterion", "dTdt"), mechanism, arguments.place("criterion"));
  if (criterion.kind == analysis::Criterion::Kind::pressure_slope && reactor == Reactor::constant_pressure) {
    arguments.refuse("criterion",
                     "has no peak at constant pressure; add --reactor constant-volume, or use dTdt");
  }
  return criterion;
}

runs::IgnitionMixtures read_mixtures(const Arguments& arguments, const Mechanism& mechanism,
                                     Summary& summary) {
  if (arguments.has("states")) return read_shots(arguments, mechanism, summary);
  return read_grid(arguments, mechanism, summary);
}

runs::IgnitionFiles read_files(const Arguments& arguments) {
  runs::IgnitionFiles files{field_output(arguments), plot_output(arguments),
                            arguments.has("history") ? field_output(arguments, "history") : "", ""};
  if (arguments.flag("sensitivity"))
    files.sensitivities = fs::path(files.delays).replace_extension().string() + "-sensitivity.csv";
  require_distinct({{files.delays, "the delays"},
                    {files.plot, "the plot"},
                    {files.history, "the history"},
                    {files.sensitivities, "the sensitivities"}});
  return files;
}

analysis::PlotCaption caption(const Arguments& arguments, const runs::IgnitionPlan& plan) {
  const std::string subject = arguments.has("states")
                                  ? "the shots in " + fs::path(arguments.text("states")).filename().string()
                                  : describe_mixture(arguments);
  return {"Ignition delay of " + subject,
          plan.mechanism.name() + ", " + describe_reactor(plan) + ", " +
              describe_criterion(plan.search.criterion, plan.mechanism),
          "No ignition before " + analysis::describe_time(plan.search.until)};
}

ExitCode ignition(const Arguments& arguments) {
  Summary summary(arguments);
  const Mechanism mechanism = load_mechanism(arguments, summary);
  runs::IgnitionPlan plan{mechanism,
                          read_mixtures(arguments, mechanism, summary),
                          solver_options(arguments),
                          analysis::IgnitionSearch(),
                          read_files(arguments),
                          {}};
  if (plan.options.fixed_temperature)
    throw InputError(arguments.place("fixed-temperature") +
                     ": a mixture that cannot warm has no ignition; leave it out");
  plan.search.compression = read_compression(arguments, plan.options);
  plan.search.criterion = read_criterion(arguments, mechanism, plan.options.reactor);
  plan.search.until = arguments.quantity("until", Measure::time, Bound::above_zero, plan.search.until);
  plan.caption = caption(arguments, plan);

  ProgressBar bar;
  return report_ignition(plan, runs::run_ignition(plan, progress_on_terminal(bar)), summary);
}

}  // namespace

Command ignition_command() {
  using Kind = Option::Kind;
  const std::vector<Option> own{
      output_option("The table of delays to write, as CSV"),
      {"states", "SHOTS.csv", "A table with the columns temperature, pressure, and phi or X_SPECIES",
       Kind::path},
      {"criterion", "WHAT",
       "What marks ignition: dTdt (the default), dpdt, max:OH, slope:OH, onset:OH or rise:400"},
      {"volume", "HISTORY.csv", "Make the volume follow the columns time and volume", Kind::path},
      {"pressure-rise", "RATE", "A shock tube's relative rise of pressure, per second or as in 2%/ms"},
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
