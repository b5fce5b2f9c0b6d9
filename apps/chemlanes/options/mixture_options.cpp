#include "options/mixture_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::cli {
namespace {

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start < text.size(); start += items.back().size() + 1)
    items.push_back(text.substr(start, text.find(separator, start) - start));
  return items;
}

/// True for a decimal comma, as in 0,5, and for commas between thousands, as in 1,013,250.5.
bool looks_like_one_number(std::string_view text) {
  const std::vector<std::string_view> items = split_at(text, ',');
  const auto digits = [](std::string_view item) {
    return std::min(item.find_first_not_of("0123456789"), item.size());
  };
  if (items.size() < 2 || digits(items.back()) == 0) return false;
  const bool whole_numbers =
      std::all_of(items.begin(), items.end() - 1, [&](auto item) { return digits(item) == item.size(); });
  const bool thousands =
      items.front().size() <= 3 &&
      std::all_of(items.begin() + 1, items.end(), [&](auto item) { return digits(item) == 3; });
  return whole_numbers && (thousands || (items.size() == 2 && text.find('.') == std::string_view::npos));
}

/// True if whole numbers rise and fall, as the halves of 0,8,1,2 do.
bool looks_like_decimal_commas(std::string_view text, const std::vector<double>& values) {
  return text.find_first_not_of("0123456789,") == std::string_view::npos &&
         !std::is_sorted(values.begin(), values.end()) && !std::is_sorted(values.rbegin(), values.rend());
}

/// True if a bare number stands beside one whose unit is not SI, as in 800:1000C:3.
bool mixes_units(std::string_view text, Measure measure) {
  const bool is_range = text.find(':') != std::string_view::npos;
  bool bare = false, converted = false;
  for (const std::string_view item :
       is_range ? split_at(text.substr(0, text.find(':', text.find(':') + 1)), ':') : split_at(text, ',')) {
    if (trim(item).empty()) continue;
    const bool is_bare = parse_number(trim(item)).has_value();
    bare |= is_bare;
    converted |= !is_bare && units::parse_in_si(item, measure, "") != std::atof(std::string(item).c_str());
  }
  return bare && converted;
}

}  // namespace

units::Sweep read_sweep(const Arguments& arguments, const std::string& name, Measure measure,
                        const std::optional<std::string>& fallback, Summary& summary) {
  const bool is_ratio = measure == Measure::none, is_pressure = measure == Measure::pressure;
  units::Sweep sweep =
      arguments.sweep(name, measure, is_ratio ? Bound::at_least_zero : Bound::above_zero, fallback);
  const std::string given = arguments.text(name, fallback), text(trim(given));
  const std::string quoted = arguments.place(name) + ": '" + given + "' ", unit = is_ratio      ? ""
                                                                                  : is_pressure ? " Pa"
                                                                                  : measure == Measure::time
                                                                                      ? " s"
                                                                                      : " K";
  const auto [lowest, highest] = std::minmax_element(sweep.values.begin(), sweep.values.end());
  const std::string span =
      fmt::format("{} values from {:g} to {:g}{}", sweep.values.size(), *lowest, *highest, unit);
  const bool unlikely =
      *lowest < (is_pressure ? units::lowest_likely_pressure : units::lowest_likely_temperature);
  const bool mixed = mixes_units(text, measure);
  if ((looks_like_one_number(text) || looks_like_decimal_commas(text, sweep.values)) &&
      (is_ratio || unlikely || mixed)) {
    summary.warn(
        quoted + "is read as a list of " + span +
        "; write one number with a decimal point and no comma, or a list with a point in each value");
  } else if (is_pressure && unlikely && (mixed || text.find("Pa") == std::string::npos)) {
    summary.warn(quoted + "goes down to " + rounded(*lowest) +
                 " Pa; if you meant bar or atm, give every number its unit");
  } else if (mixed) {
    summary.warn(quoted + "is read as " + span +
                 ", since a unit belongs to one number only; give every number its unit");
  } else if (measure == Measure::temperature && unlikely && text.find_first_of("KCFR") == std::string::npos) {
    summary.warn(quoted + "goes down to " + rounded(*lowest) +
                 " K; write no separator between thousands, and give every number its unit");
  }
  return sweep;
}

std::vector<Option> mixture_options() {
  using Kind = Option::Kind;
  return {{"fuel", "MOLES", "A species, or a composition such as CH4:0.9,H2:0.1", Kind::composition},
          {"oxidizer", "MOLES", "The same for the oxidizer (O2:1,N2:3.76)", Kind::composition},
          {"phi", "VALUES", "Equivalence ratio: a value, a list a,b,c or a range first:last:count (1)",
           Kind::list},
          {"composition", "MOLES", "The whole mixture, such as H2:4,O2:2,AR:94, in place of those three",
           Kind::composition},
          {"temperature", "VALUES", "Temperature, in the forms of --phi", Kind::list, "T"},
          {"pressure", "VALUES", "Pressure, in the same forms (1atm)", Kind::list, "p"}};
}

analysis::MixtureSource read_mixture_source(const Arguments& arguments, const Mechanism& mechanism) {
  const auto reactant = [&](const std::string& name, const std::optional<std::string>& fallback) {
    const std::string& place = arguments.place(name);
    return analysis::Reactant{analysis::parse_composition(arguments.text(name, fallback), mechanism, place),
                              place};
  };
  if (!arguments.has("composition")) {
    if (!arguments.has("fuel"))
      throw InputError("--fuel is required, or else --composition; see 'chemlanes " + arguments.command +
                       " --help'");
    return analysis::Premixer{mechanism, reactant("fuel", std::nullopt),
                              reactant("oxidizer", "O2:1,N2:3.76")};
  }
  for (const char* name : {"fuel", "oxidizer", "phi"}) {
    if (arguments.has(name))
      throw InputError(arguments.place(name) + ": " + arguments.place("composition") +
                       " gives the whole mixture; leave one out");
  }
  return analysis::Composition(mechanism, reactant("composition", std::nullopt).mole_fractions);
}

analysis::MixtureGrid read_grid(const Arguments& arguments, const Mechanism& mechanism, Summary& summary) {
  return {read_mixture_source(arguments, mechanism),
          read_sweep(arguments, "phi", Measure::none, "1", summary),
          read_sweep(arguments, "temperature", Measure::temperature, std::nullopt, summary),
          read_sweep(arguments, "pressure", Measure::pressure, "1atm", summary)};
}

std::string describe_mixture(const Arguments& arguments) {
  if (!arguments.has("fuel")) return arguments.text("composition");
  return arguments.text("fuel") + " in " + arguments.text("oxidizer", "air");
}

std::string describe(const analysis::Conditions& conditions) {
  return fmt::format("{:g} K, {:g} bar", conditions.temperature, conditions.pressure / 1e5) +
         (conditions.phi ? fmt::format(", phi {:g}", *conditions.phi) : "");
}

}  // namespace chemlanes::cli
