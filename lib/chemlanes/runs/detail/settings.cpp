#include "chemlanes/runs/detail/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chemlanes/runs/detail/names.hpp"
#include "chemlanes/runs/detail/results.hpp"

namespace chemlanes::detail {
namespace {

std::string as_text(const hdf5::Attribute& value) {
  if (const auto* count = std::get_if<std::int64_t>(&value)) return std::to_string(*count);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  return std::get<std::string>(value);
}

}  // namespace

Attributes deciding_options(Task task, const Options& options) {
  return {{"command", std::string(task == Task::advance ? "run" : "rates")},
          {"reactor", name_of(options.reactor, reactor_names)},
          {"fixed_temperature", std::int64_t{options.fixed_temperature ? 1 : 0}},
          {"rtol", options.rtol},
          {"atol", options.atol},
          {"max_steps", options.max_steps},
          {"min_temperature", options.min_temperature},
          {"repair_limit", options.repair_limit},
          {"lanes", name_of(options.lanes, lanes_names)},
          {"linear_solver", name_of(options.linear_solver, linear_solver_names)}};
}

std::string describe_settings(const Mechanism& mechanism, const RunPlan& plan, const SolverSetup& setup) {
  std::string text =
      fmt::format("version {}\nmechanism_hash {}\n", program_version(), mechanism.content_hash());
  for (const auto& [name, value] : deciding_options(plan.task, setup.options)) {
    text += fmt::format("{} {}\n", name, as_text(value));
  }
  return text + fmt::format("dt {}\nverify {}\ndevice {}\n", plan.dt ? as_text(*plan.dt) : "none",
                            plan.verify, setup.on_device ? "GPU" : "CPU");
}

std::optional<std::pair<std::string, std::string>> find_change(const std::string& before,
                                                               const std::string& after) {
  if (before == after) return std::nullopt;
  const auto differing = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first;
  const std::size_t line_break = std::string(before.begin(), differing).rfind('\n');
  const std::size_t start = line_break == std::string::npos ? 0 : line_break + 1;
  const auto line = [start](const std::string& text) {
    return text.substr(start, text.find('\n', start) - start);
  };
  return std::pair(line(before), line(after));
}

}  // namespace chemlanes::detail
