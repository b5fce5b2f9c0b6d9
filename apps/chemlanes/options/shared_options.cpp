#include "options/shared_options.hpp"

#include <filesystem>
#include <limits>

#include "chemlanes/mechanism/files/bundled.hpp"

namespace chemlanes::cli {

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

Option mechanism_positional() {
  return {"mechanism", "MECH", "A Cantera YAML or Chemkin file, or a bundled name such as gri30",
          Option::Kind::mechanism};
}

std::vector<Option> mechanism_options() {
  return {{"phase", "NAME", "The phase to read (the first ideal gas)"},
          {"thermo", "FILE", "The thermo file of a Chemkin mechanism", Option::Kind::path},
          {"transport", "FILE", "A Chemkin transport file", Option::Kind::path}};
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

Option output_option(const std::string& help) { return {"output", "OUT", help, Option::Kind::path, "o"}; }

std::string field_output(const Arguments& arguments, const std::string& name) {
  std::string output = arguments.text(name);
  if (output == "-") arguments.refuse(name, "cannot stand for standard output; name a file");
  for (const std::string input : {"mechanism", "thermo", "transport", "config", "states", "volume"}) {
    std::error_code one_is_absent;
    if (std::filesystem::equivalent(output, arguments.text(input, ""), one_is_absent)) {
      arguments.refuse(name, "is the " + input + " file; choose another output path");
    }
  }
  return output;
}

std::vector<Option> field_options() {
  return {
      {"group", "PATH", "Read the field below this HDF5 group"},
      {"dataset", "NAME=PATH",
       "Read a dataset from another place, as in temperature=/flow/T; may be repeated", Option::Kind::pairs}};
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

}  // namespace chemlanes::cli
