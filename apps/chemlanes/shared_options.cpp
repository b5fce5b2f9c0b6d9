#include "shared_options.hpp"

#include <filesystem>

#include "chemlanes/runs/detail/mechanism_source.hpp"

namespace chemlanes::cli {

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
          {"thermo", "FILE", "The thermo file of a Chemkin mechanism", Kind::path}};
}

ReadOptions read_options(const Arguments& arguments) {
  return {arguments.text("phase", ""), arguments.text("thermo", ""), {}};
}

Mechanism load_mechanism(const Arguments& arguments, Summary& summary) {
  Mechanism mechanism = detail::load_mechanism(arguments.text("mechanism"), read_options(arguments));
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
  for (const std::string input : {"mechanism", "thermo", "config"}) {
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

detail::FieldSource field_source(const Arguments& arguments, const std::string& positional) {
  return {arguments.text(positional), arguments.text("group", ""), arguments.pairs("dataset")};
}

std::vector<Option> tolerance_options() {
  return {{"rtol", "X", "Relative tolerance (1e-6)"},
          {"atol", "X", "Absolute tolerance on mass fractions (1e-10)"}};
}

}  // namespace chemlanes::cli
