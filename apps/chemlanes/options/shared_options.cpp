#include "options/shared_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <limits>

#include "chemlanes/mechanism/files/bundled.hpp"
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
       is_range ? split_at(text.substr(0, text.rfind(':')), ':') : split_at(text, ',')) {
    if (trim(item).empty()) continue;
    const bool is_bare = parse_number(trim(item)).has_value();
    bare |= is_bare;
    converted |= !is_bare && units::parse_in_si(item, measure, "") != std::atof(std::string(item).c_str());
  }
  return bare && converted;
}

/// Reads the values of one axis, and warns if the user probably meant others. A list of likely values, such
/// as 800,900 K, gets no warning.
units::Sweep read_sweep(const Arguments& arguments, const std::string& name, Measure measure,
                        const std::optional<std::string>& fallback, Summary& summary) {
  const bool is_ratio = measure == Measure::none, is_pressure = measure == Measure::pressure;
  units::Sweep sweep =
      arguments.sweep(name, measure, is_ratio ? Bound::at_least_zero : Bound::above_zero, fallback);
  const std::string given = arguments.text(name, fallback), text(trim(given));
  const std::string quoted = arguments.place(name) + ": '" + given + "' ", unit = is_ratio      ? ""
                                                                                  : is_pressure ? " Pa"
                                                                                                : " K";
  const auto [lowest, highest] = std::minmax_element(sweep.values.begin(), sweep.values.end());
  const std::string span =
      fmt::format("{} values from {:g} to {:g}{}", sweep.values.size(), *lowest, *highest, unit);
  constexpr double lowest_likely_temperature = 200;
  const bool unlikely = *lowest < (is_pressure ? units::lowest_likely_pressure : lowest_likely_temperature);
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

}  // namespace

using Kind = Option::Kind;

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

Option mechanism_positional() {
  return {"mechanism", "MECH", "A Cantera YAML or Chemkin file, or a bundled name such as gri30",
          Kind::mechanism};
}

std::vector<Option> mechanism_options() {
  return {{"phase", "NAME", "The phase to read (the first ideal gas)"},
          {"thermo", "FILE", "The thermo file of a Chemkin mechanism", Kind::path},
          {"transport", "FILE", "A Chemkin transport file", Kind::path}};
}

ReadOptions read_options(const Arguments& arguments) {
  return {arguments.text("phase", ""), arguments.text("thermo", ""), {}, arguments.text("transport", "")};
}

Mechanism load_mechanism(const Arguments& arguments, const ReadOptions& options) {
  return naming_memory_use("reading the mechanism", Remedy::none,
                           [&] { return mechanism::load_mechanism(arguments.text("mechanism"), options); });
}

Mechanism load_mechanism(const Arguments& arguments, Summary& summary) {
  Mechanism mechanism = load_mechanism(arguments, read_options(arguments));
  summary.warn_all(mechanism.warnings());
  summarise_mechanism(mechanism, summary);
  return mechanism;
}

void summarise_mechanism(const Mechanism& mechanism, Summary& summary) {
  summary.add("mechanism",
              mechanism.name() + ", phase " + mechanism.phase() + ": " +
                  std::to_string(mechanism.species_count()) + " species, " +
                  counted(mechanism.reaction_count(), "reaction"),
              {{"mechanism", mechanism.name()},
               {"mechanism_hash", mechanism.content_hash()},
               {"phase", mechanism.phase()},
               {"species", mechanism.species_count()},
               {"reactions", mechanism.reaction_count()}});
}

Option output_option(const std::string& help) { return {"output", "OUT", help, Kind::path, "o"}; }

std::string field_output(const Arguments& arguments, const std::string& name) {
  std::string output = arguments.text(name);
  if (output == "-") arguments.refuse(name, "cannot stand for standard output; name a file");
  for (const std::string input : {"mechanism", "thermo", "transport", "config"}) {
    std::error_code one_is_absent;
    if (std::filesystem::equivalent(output, arguments.text(input, ""), one_is_absent)) {
      arguments.refuse(name, "is the " + input + " file; choose another output path");
    }
  }
  return output;
}

std::vector<Option> field_options() {
  return {{"group", "PATH", "Read the field below this HDF5 group"},
          {"dataset", "NAME=PATH",
           "Read a dataset from another place, as in temperature=/flow/T; may be repeated", Kind::pairs}};
}

fields::FieldSource field_source(const Arguments& arguments, const std::string& positional) {
  return {arguments.text(positional), arguments.text("group", ""), arguments.pairs("dataset")};
}

std::vector<Option> tolerance_options() {
  return {{"rtol", "X", "Relative tolerance (1e-6)"},
          {"atol", "X", "Absolute tolerance on mass fractions (1e-10)"}};
}

std::vector<Option> solver_option_list() {
  const std::vector<Option> solver{
      {"reactor", "KIND", "constant-pressure (the default), constant-volume or constant-density-enthalpy"},
      {"fixed-temperature", "", "Hold the temperature in place of the energy", Option::Kind::flag},
      {"max-steps", "N", "Fail a cell that needs more steps (100000)"},
      {"min-temperature", "K", "Skip colder cells"},
      {"repair-limit", "X", "Fail a cell whose mass fractions need a larger repair (0.05)"},
      {"threads", "N", "Threads on the CPU (all that the process may use)"},
      {"device", "KIND", "auto, cpu or gpu"},
      {"lanes", "KIND", "auto, serial, simd, team or compiled"},
      {"linear-solver", "KIND", "auto, dense, sparse or kokkos-kernels"},
      {"precision", "KIND", "auto, or double to keep the matrix in double precision too"}};
  return all_of({tolerance_options(), solver});
}

Options solver_options(const Arguments& arguments, Options options) {
  constexpr int max_threads = 4096;
  options.reactor = arguments.choice("reactor", options.reactor);
  if (arguments.has("fixed-temperature")) options.fixed_temperature = arguments.flag("fixed-temperature");
  options.rtol = arguments.quantity("rtol", Measure::none, Bound::above_zero, options.rtol);
  options.atol = arguments.quantity("atol", Measure::none, Bound::above_zero, options.atol);
  options.max_steps = arguments.count("max-steps", 1, std::numeric_limits<int>::max(), options.max_steps);
  options.min_temperature = arguments.quantity("min-temperature", Measure::temperature, Bound::at_least_zero,
                                               options.min_temperature);
  options.repair_limit =
      arguments.quantity("repair-limit", Measure::none, Bound::at_least_zero, options.repair_limit);
  options.device = arguments.choice("device", options.device);
  options.lanes = arguments.choice("lanes", options.lanes);
  options.linear_solver = arguments.choice("linear-solver", options.linear_solver);
  options.precision = arguments.choice("precision", options.precision);
  options.threads = static_cast<int>(arguments.count("threads", 0, max_threads, 0));
  return options;
}

std::vector<Option> mixture_options() {
  return {{"fuel", "MOLES", "A species, or a composition such as CH4:0.9,H2:0.1", Kind::composition},
          {"oxidizer", "MOLES", "The same for the oxidizer (O2:1,N2:3.76)", Kind::composition},
          {"phi", "VALUES", "Equivalence ratio: a value, a list a,b,c or a range first:last:count (1)",
           Kind::list},
          {"temperature", "VALUES", "Temperature, in the same forms", Kind::list, "T"},
          {"pressure", "VALUES", "Pressure, in the same forms (1atm)", Kind::list, "p"}};
}

analysis::MixtureGrid read_grid(const Arguments& arguments, const Mechanism& mechanism, Summary& summary) {
  const auto reactant = [&](const std::string& name, const std::optional<std::string>& fallback) {
    const std::string& place = arguments.place(name);
    return analysis::Reactant{analysis::parse_composition(arguments.text(name, fallback), mechanism, place),
                              place};
  };
  return {analysis::Premixer{mechanism, reactant("fuel", std::nullopt), reactant("oxidizer", "O2:1,N2:3.76")},
          read_sweep(arguments, "phi", Measure::none, "1", summary),
          read_sweep(arguments, "temperature", Measure::temperature, std::nullopt, summary),
          read_sweep(arguments, "pressure", Measure::pressure, "1atm", summary)};
}

}  // namespace chemlanes::cli
