#include <csignal>
#include <exception>
#include <new>

#include "chemlanes/error.hpp"
#include "command_line.hpp"
#include "config.hpp"
#include "printing.hpp"

namespace chemlanes::cli {
namespace {

std::vector<Command> all_commands() {
  std::vector<Command> commands{run_command(),     rates_command(), mix_command(),     ignition_command(),
                                compare_command(), check_command(), convert_command(), info_command()};
  for (Command& command : commands) {
    command.options.push_back({"json", "", "Print the summary as JSON", Option::Kind::flag});
    command.options.push_back(
        {"config", "FILE", "Take the arguments that are not given here from a YAML file"});
  }
  return commands;
}

ExitCode execute(int argc, const char* const* argv) {
  const std::vector<Command> commands = all_commands();
  std::optional<Invocation> invocation = parse_command_line(commands, argc, argv);
  if (!invocation) return done;
  if (invocation->arguments.has("config")) apply_config(commands, invocation->arguments);
  return invocation->command->execute(invocation->arguments);
}

}  // namespace
}  // namespace chemlanes::cli

int main(int argc, char** argv) {
  namespace cli = chemlanes::cli;
  // A limit on file size then fails a write, which is cleaned up, and does not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return cli::execute(argc, argv);
  } catch (const chemlanes::InputError& error) {
    cli::print_error(error.what());
    return cli::bad_input;
  } catch (const std::bad_alloc&) {
    cli::print_error("out of memory; split the field, or allow the process more");
  } catch (const std::exception& error) {
    cli::print_error(error.what());
  }
  return cli::system_failed;
}
