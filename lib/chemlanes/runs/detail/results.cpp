#include "chemlanes/runs/detail/results.hpp"

#include "chemlanes/runs/detail/field_run.hpp"
#include "chemlanes/runs/detail/settings.hpp"
#include "chemlanes/runs/detail/stored_diagnostics.hpp"

namespace chemlanes::detail {

Attributes origin_of(const Mechanism& mechanism, std::int64_t ranks) {
  return {{"program", std::string("chemlanes")},
          {"version", program_version()},
          {"ranks", ranks},
          {"mechanism", mechanism.name()},
          {"mechanism_hash", mechanism.content_hash()},
          {"phase", mechanism.phase()}};
}

void write_state(FieldWriter& writer, const CellBlock& block, CellRange range) {
  writer.write({"temperature", "K"}, range, block.temperature);
  writer.write({"pressure", "Pa"}, range, block.pressure);
  writer.write({"mass_fractions", "1", true}, range, block.mass_fractions);
}

void record_origin(const FieldWriter& writer, const Mechanism& mechanism) {
  for (const auto& [name, value] : origin_of(mechanism, 1)) writer.set_attribute(name, value);
}

void record_run(const hdf5::Group& root, Task task, const RunOutcome& outcome) {
  const Options& options = outcome.setup.options;
  for (const auto& [name, value] : origin_of(outcome.mechanism, outcome.ranks))
    root.set_attribute(name, value);
  for (const auto& [name, value] : deciding_options(task, options)) root.set_attribute(name, value);
  if (outcome.dt) root.set_attribute("dt", *outcome.dt);
  root.set_attribute("given", std::string(outcome.read_pressure ? "pressure" : "density"));
  root.set_attribute("threads", std::int64_t{options.threads});
  root.set_attribute("resumed_cells", outcome.resumed_cells);
  root.set_attribute("setup_seconds", outcome.setup.seconds);
  root.set_attribute("solve_seconds", outcome.timings.solve);
  root.set_attribute("transfer_seconds", outcome.timings.transfer);
  if (task != Task::advance) return;
  root.set_attribute("verify", outcome.sampled_cells);
  root.set_attribute("verify_seconds", outcome.timings.verify);
  store_diagnostics(root.create_group("diagnostics"), outcome);
}

std::string program_version() { return CHEMLANES_VERSION; }

}  // namespace chemlanes::detail
