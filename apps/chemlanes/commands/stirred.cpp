#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"
#include "options/mixture_options.hpp"
#include "options/shared_options.hpp"
#include "options/study_options.hpp"
#include "output/study_summaries.hpp"

namespace chemlanes::cli {
namespace {

analysis::StirredStart read_start(const Arguments& arguments) {
  const std::string start = arguments.text("start", "equilibrium");
  if (start != "equilibrium" && start != "feed")
    arguments.refuse("start", "is unknown; use equilibrium or feed");
  return start == "feed" ? analysis::StirredStart::feed : analysis::StirredStart::equilibrium;
}

/// A name may hold commas, so each is the longest that the mechanism knows.
std::vector<int> read_plotted_species(const Arguments& arguments, const Mechanism& mechanism) {
  if (arguments.has("plot-species") && !arguments.has("plot"))
    arguments.refuse("plot-species", "needs --plot");
  std::vector<int> species;
  for (std::string rest = arguments.text("plot-species", ""); !trim(rest).empty();) {
    std::size_t end = rest.size();
    const auto name = [&] { return std::string(trim(rest.substr(0, end))); };
    while (mechanism.species_index(name()) < 0 && name().find(',') != std::string::npos)
      end = rest.rfind(',', end - 1);
    species.push_back(analysis::require_species(mechanism, name(), arguments.place("plot-species")));
    rest.erase(0, end + 1);
  }
  return species;
}

ExitCode stirred(const Arguments& arguments) {
  Summary summary(arguments);
  const Mechanism mechanism = load_mechanism(arguments, summary);
  runs::StirredPlan plan{
      mechanism,
      {read_grid(arguments, mechanism, summary),
       read_sweep(arguments, "residence-time", Measure::time, std::nullopt, summary).values},
      solver_options(arguments),
      read_start(arguments),
      field_output(arguments),
      plot_output(arguments),
      read_plotted_species(arguments, mechanism)};
  if (plan.options.reactor != Reactor::constant_pressure)
    arguments.refuse("reactor",
                     "does not suit a stirred reactor, which is at constant pressure; leave it out");
  require_distinct({{plan.table, "the table"}, {plan.plot, "the plot"}});
  plan.caption = {"Stirred reactor fed with " + describe_mixture(arguments),
                  mechanism.name() + ", " + describe_reactor(plan), "No steady state"};
  ProgressBar bar;
  return report_stirred(plan, runs::run_stirred(plan, progress_on_terminal(bar)), summary);
}

}  // namespace

Command stirred_command() {
  using Kind = Option::Kind;
  const std::vector<Option> own{
      output_option("The table of steady states to write, as CSV"),
      {"residence-time", "VALUES", "The reactor's mass over the mass flow: a value, a list or a range",
       Kind::list},
      {"start", "WHAT", "What fills the reactor at first: equilibrium (the default) or feed"},
      {"plot", "OUT.svg", "Draw the temperature and some species over the sweep", Kind::path},
      {"plot-species", "NAMES", "The species to draw, such as CH4,CO (those that change most)", Kind::list}};
  return {"stirred",
          "Tabulate the steady states of a stirred reactor",
          {mechanism_positional()},
          all_of({own, mixture_options(), solver_option_list(), mechanism_options()}),
          stirred};
}

}  // namespace chemlanes::cli
