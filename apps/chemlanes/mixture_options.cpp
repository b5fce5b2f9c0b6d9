#include "mixture_options.hpp"

#include <algorithm>

namespace chemlanes::cli {
namespace {

/// Catches "-p 20" and "-p 1:20bar:5", where a bare number is in Pa.
void doubt_pressure(const Arguments& arguments, const detail::Sweep& pressure, Summary& summary) {
  const std::string text = arguments.text("pressure", "");
  const double lowest = *std::min_element(pressure.values.begin(), pressure.values.end());
  if (lowest >= detail::lowest_likely_pressure || text.find("Pa") != std::string::npos) return;
  summary.warn(arguments.place("pressure") + ": '" + text + "' goes down to " + rounded(lowest) +
               " Pa; if you meant bar or atm, give every number its unit");
}

}  // namespace

std::vector<Option> mixture_options() {
  using Kind = Option::Kind;
  return {{"fuel", "MOLES", "A species, or a composition such as CH4:0.9,H2:0.1", Kind::composition},
          {"oxidizer", "MOLES", "The same for the oxidizer (O2:1,N2:3.76)", Kind::composition},
          {"phi", "VALUES", "Equivalence ratio: a value, a list a,b,c or a range first:last:count (1)",
           Kind::list},
          {"temperature", "VALUES", "Temperature, in the same forms", Kind::list, "T"},
          {"pressure", "VALUES", "Pressure, in the same forms (1atm)", Kind::list, "p"}};
}

detail::MixtureGrid read_grid(const Arguments& arguments, const Mechanism& mechanism, Summary& summary) {
  const auto composition = [&](const std::string& name, const std::optional<std::string>& fallback) {
    return detail::parse_composition(arguments.text(name, fallback), mechanism, arguments.place(name));
  };
  detail::MixtureGrid grid{
      detail::Premixer{mechanism, composition("fuel", std::nullopt), composition("oxidizer", "O2:1,N2:3.76")},
      arguments.sweep("phi", Measure::none, Bound::at_least_zero, "1"),
      arguments.sweep("temperature", Measure::temperature, Bound::above_zero),
      arguments.sweep("pressure", Measure::pressure, Bound::above_zero, "1atm")};
  doubt_pressure(arguments, grid.pressure, summary);
  return grid;
}

}  // namespace chemlanes::cli
