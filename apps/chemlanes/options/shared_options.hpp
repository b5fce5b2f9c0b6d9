#pragma once

#include <initializer_list>

#include "chemlanes/batch/options.hpp"
#include "chemlanes/fields/reading/field_layout.hpp"
#include "chemlanes/mechanism/mechanism.hpp"
#include "commands/command.hpp"
#include "output/printing.hpp"

// Options that several commands have, each group with the function that reads it.
namespace chemlanes::cli {

[[nodiscard]] std::vector<Option> all_of(std::initializer_list<std::vector<Option>> groups);

[[nodiscard]] Option mechanism_positional();
[[nodiscard]] std::vector<Option> mechanism_options();
[[nodiscard]] ReadOptions read_options(const Arguments& arguments);
[[nodiscard]] Mechanism load_mechanism(const Arguments& arguments, const ReadOptions& options);
/// Reads the mechanism, and adds its warnings and its line to the summary.
[[nodiscard]] Mechanism load_mechanism(const Arguments& arguments, Summary& summary);
void summarise_mechanism(const Mechanism& mechanism, Summary& summary);

[[nodiscard]] Option output_option(const std::string& help);
/// The path of an output. It must not be that of one of the mechanism's files, or of the config file.
[[nodiscard]] std::string field_output(const Arguments& arguments, const std::string& name = "output");

[[nodiscard]] std::vector<Option> field_options();
[[nodiscard]] fields::FieldSource field_source(const Arguments& arguments, const std::string& positional);

[[nodiscard]] std::vector<Option> tolerance_options();

/// The options of every command that makes a Solver, the tolerances included.
[[nodiscard]] std::vector<Option> solver_option_list();

/// Replaces in `options` what the user gave. The threads default to all.
[[nodiscard]] Options solver_options(const Arguments& arguments, Options options = {});

}  // namespace chemlanes::cli
