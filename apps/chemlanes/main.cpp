#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include "chemlanes/compiled/compiler.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/runs/stream/solver_thread.hpp"
#include "options/command_line.hpp"
#include "output/printing.hpp"
#include "process.hpp"

namespace chemlanes::cli {
namespace {

std::vector<Command> all_commands() {
  std::vector<Command> commands{
      run_command(),      rates_command(),   properties_command(), equilibrate_command(), mix_command(),
      ignition_command(), stirred_command(), replay_command(),     compare_command(),     check_command(),
      convert_command(),  compile_command(), info_command()};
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
  if (!invocation || (!world().leads() && !invocation->command->uses_all_ranks)) return done;
  if (invocation->arguments.has("config")) apply_config(commands, invocation->arguments);
  return invocation->command->execute(invocation->arguments);
}

void announce_compile(const std::string& name) {
  std::fprintf(
      stderr,
      "chemlanes: compiling %s for the GPU, which may take a minute; later runs start from the cache\n",
      name.c_str());
}

std::string message_of(const std::exception& error) {
  const auto* advice = dynamic_cast<const Advice*>(&error);
  return advice != nullptr ? with_advice(error.what(), *advice) : error.what();
}

runs::ExitStatus try_to_execute(int argc, const char* const* argv) {
  try {
    join_ranks();
    // Rank 0 speaks for all, and is told the others' errors.
    if (!world().leads() && std::freopen("/dev/null", "w", stdout) == nullptr) std::fclose(stdout);
    if (world().leads()) compiled::on_compiling(announce_compile);
    return {execute(argc, argv), ""};
  } catch (const InputError& error) {
    return {bad_input, message_of(error)};
  } catch (const runs::Interrupted& interruption) {
    return {interruption.exit_code, interruption.what()};
  } catch (const std::bad_alloc&) {
    return {system_failed, "out of memory; allow the process more, or give it less to do"};
  } catch (const std::exception& error) {
    return {system_failed, message_of(error)};
  }
}

}  // namespace
}  // namespace chemlanes::cli

int main(int argc, char** argv) {
  namespace cli = chemlanes::cli;
  cli::prepare_process();
  const chemlanes::detail::runs::ExitStatus status = cli::try_to_execute(argc, argv);
  const bool leads = cli::world().leads();
  if (leads && !status.message.empty()) cli::print_error(status.message);
  cli::world().stop_workers(status);
  // A launcher kills all ranks when one exits with an error, and then reports that one's code.
  const int code = leads ? status.code : 0;
  if (chemlanes::detail::runs::SolverThread::one_was_left_running()) std::_Exit(code);
  return code;
}
