#pragma once

#include <string>
#include <vector>

#include "options/arguments.hpp"

namespace chemlanes::cli {

enum ExitCode { done = 0, cells_failed = 1, bad_input = 2, system_failed = 3 };

/// One argument of a command, on the command line or in a config file.
struct Option {
  /// Says which YAML forms a config file may use, and whether the value is relative to that file.
  enum class Kind { value, list, pairs, composition, flag, path, mechanism };

  std::string name;
  std::string value_name;
  std::string help;
  Kind kind = Kind::value;
  std::string letter = {};  ///< Its short form, if it has one.
};

struct Command {
  std::string name;
  std::string description;
  std::vector<Option> positionals, options;
  ExitCode (*execute)(const Arguments&) = nullptr;
  bool uses_all_ranks = false;  ///< If false, rank 0 alone executes the command.
};

Command run_command();
Command rates_command();
Command properties_command();
Command equilibrate_command();
Command mix_command();
Command ignition_command();
Command stirred_command();
Command replay_command();
Command compare_command();
Command check_command();
Command convert_command();
Command compile_command();
Command info_command();

}  // namespace chemlanes::cli
