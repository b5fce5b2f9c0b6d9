#include "chemlanes/runs/results/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>

#include "chemlanes/batch/arguments/members.hpp"
#include "chemlanes/batch/arguments/names.hpp"

namespace chemlanes::detail::runs {
namespace {

std::string as_text(const fields::hdf5::Attribute& value) {
  if (const auto* count = std::get_if<std::int64_t>(&value)) return std::to_string(*count);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  return std::get<std::string>(value);
}

}  // namespace

std::string program_version() { return CHEMLANES_VERSION; }

std::vector<std::pair<std::string, fields::hdf5::Attribute>> deciding_options(const Options& options) {
  std::vector<std::pair<std::string, fields::hdf5::Attribute>> attributes;
  const auto add = [&](const std::string& name, auto value) {
    if constexpr (std::is_enum_v<decltype(value)>) {
      attributes.emplace_back(name, batch::name_of(value));
    } else if constexpr (std::is_integral_v<decltype(value)>) {
      if (name != "threads") attributes.emplace_back(name, std::int64_t{value});
    } else {
      attributes.emplace_back(name, value);
    }
  };
  batch::for_each_scalar_option(add, options);
  return attributes;
}

std::string describe_settings(const RunPlan& plan, const SolverSetup& setup) {
  std::string text = fmt::format("version {}\nmechanism_hash {}\ncommand {}\n", program_version(),
                                 plan.mechanism.content_hash(), plan.task.command);
  for (const auto& [name, value] : deciding_options(setup.options)) {
    text += fmt::format("{} {}\n", name, as_text(value));
  }
  return text + plan.task.settings +
         fmt::format("dt {}\nverify {}\nhardware {}\n", plan.dt ? as_text(*plan.dt) : "none", plan.verify,
                     setup.on_device ? "GPU" : "CPU");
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

void record_origin(const fields::hdf5::Group& root, const Mechanism& mechanism, const std::string& command,
                   int ranks) {
  root.set_attribute("program", std::string("chemlanes"));
  root.set_attribute("version", program_version());
  root.set_attribute("command", command);
  root.set_attribute("ranks", std::int64_t{ranks});
  root.set_attribute("mechanism", mechanism.name());
  root.set_attribute("mechanism_hash", mechanism.content_hash());
  root.set_attribute("phase", mechanism.phase());
}

bool is_history(const fields::FieldLayout& layout) {
  using Texts = std::vector<std::string>;
  const fields::hdf5::Group& group = *layout.group;
  return group.text_attribute("program") == Texts{"chemlanes"} &&
         group.text_attribute("command") == Texts{"run"} && !group.find_group("diagnostics") &&
         group.find_dataset("time");
}

void record_run(const fields::hdf5::Group& root, const Task& task, const RunOutcome& outcome) {
  const Options& options = outcome.setup.options;
  record_origin(root, outcome.mechanism, task.command, outcome.ranks);
  for (const auto& [name, value] : deciding_options(options)) root.set_attribute(name, value);
  if (outcome.dt) root.set_attribute("dt", *outcome.dt);
  root.set_attribute("given", std::string(outcome.read_pressure ? "pressure" : "density"));
  root.set_attribute("threads", std::int64_t{options.threads});
  root.set_attribute("resumed_cells", outcome.resumed_cells);
  root.set_attribute("setup_seconds", outcome.setup.seconds);
  root.set_attribute("solve_seconds", outcome.timings.solve);
  root.set_attribute("transfer_seconds", outcome.timings.transfer);
  if (task.annotate) task.annotate(root);
  if (!task.advances) return;
  root.set_attribute("verify", outcome.sampled_cells);
  root.set_attribute("verify_seconds", outcome.timings.verify);
  store_diagnostics(root.create_group("diagnostics"), outcome);
}

}  // namespace chemlanes::detail::runs
