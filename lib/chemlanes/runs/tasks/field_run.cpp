#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <utility>

#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/fields/reading/field_reader.hpp"
#include "chemlanes/fields/reading/streaming.hpp"
#include "chemlanes/fields/writing/field_writer.hpp"
#include "chemlanes/runs/ranks/worker_pool.hpp"
#include "chemlanes/runs/resume/partial_result.hpp"
#include "chemlanes/runs/stream/chunk.hpp"
#include "chemlanes/runs/tasks/field_tasks.hpp"

namespace chemlanes::detail::runs {

using namespace fields;

namespace {

/// A run's field, checked against its mechanism and its task. It has only what the task reads.
struct RunInput {
  explicit RunInput(const RunPlan& plan);

  [[nodiscard]] std::int64_t cells() const { return element_count(layout.shape); }
  [[nodiscard]] Chunk read(CellRange range) const;

  FieldLayout layout;
  SpeciesMap species;
  std::optional<double> dt;  ///< It is empty if each cell has its own.
  Sample sample;
  ResultContents result;
};

/// Checks what the task needs beyond any field, and gives the dt that all cells share.
std::optional<double> fit_to_task(FieldLayout& layout, const RunPlan& plan) {
  require_pressure_or_density(layout);
  if (!plan.task.advances) {
    layout.dt = layout.step_size = layout.zone = std::nullopt;
    return std::nullopt;
  }
  if (!layout.dt && !plan.dt) {
    throw Advised<InputError>(layout.place + ": there is no dataset /dt", {Remedy::give_dt});
  }

  return layout.dt ? std::nullopt : plan.dt;
}

/// A result replaces a whole file, of which it may hold less than the user thinks.
void check_replacing(FieldLayout& layout, const RunPlan& plan, const ResultContents& result) {
  if (!plan.task.writes("mass_fractions")) {
    throw InputError(
        fmt::format("{}: is the field, whose state the {} would replace; choose another output path",
                    plan.output, plan.task.advances ? "result" : plan.task.command));
  }
  if (layout.group->path() != "/") {
    throw InputError(plan.output + ": a result would replace the whole file, and not just " +
                     layout.group->path() + "; choose another output path");
  }
  std::set<std::string> renewed{"species", "mole_fractions", "diagnostics", cell_dt_output.name};
  for (const Output& output : result.outputs) renewed.insert(output.name);
  std::vector<std::string> lost;
  for (const std::string& name : layout.group->members()) {
    if (renewed.count(name) == 0) lost.push_back("/" + name);
  }
  if (lost.empty()) return;
  layout.warnings.push_back(fmt::format("{}: the result replaces the whole file, and will not have {}",
                                        plan.output, fmt::join(lost, ", ")));
}

RunInput::RunInput(const RunPlan& plan)
    : layout(locate_field(plan.field)),
      species(match_species(layout, plan.mechanism)),
      dt(fit_to_task(layout, plan)),
      sample{std::min(plan.verify, cells()), cells()},
      result{layout.shape, plan.mechanism.species_names(), {}, plan.task.times} {
  CellBlock none;
  none.outputs.resize(plan.task.outputs.size());
  for_each_result(plan.task, none,
                  [this](const Output& output, const auto& /*array*/) { result.outputs.push_back(output); });
  if (layout.dt) result.outputs.push_back(cell_dt_output);
  std::error_code absent;
  if (std::filesystem::equivalent(plan.field.path, plan.output, absent))
    check_replacing(layout, plan, result);
}

Chunk RunInput::read(CellRange range) const {
  const device::Phase phase("chemlanes::read");
  Chunk chunk;
  chunk.range = range;
  chunk.dt = dt.value_or(0);
  chunk.sample = sample.cells_in(range);
  chunk.cells = read_cells(layout, species, range);
  return chunk;
}

/// A GPU needs chunks of some 200 MB to run at its full speed.
constexpr std::int64_t cpu_memory = 256000000, gpu_memory = 1000000000;

/// Warns if the run starts from another cell than the user may expect.
void check_start(const RunPlan& plan, const ResumeFolder& folder, const RunCallbacks& callbacks) {
  if (plan.resume == folder.can_resume()) return;
  if (!plan.resume) {
    callbacks.warn(folder.path() + ": starting again", Remedy::could_resume);
    return;
  }
  // If the run had got as far as to replace its field, starting again would advance the cells twice.
  std::error_code absent;
  if (!folder.has_result() && std::filesystem::equivalent(plan.field.path, plan.output, absent) &&
      plan.task.advances &&
      hdf5::Group::open_file(plan.output).text_attribute("command") == std::vector<std::string>{"run"}) {
    throw Advised<InputError>(
        plan.output + ": there is nothing to resume, and it is a finished result already",
        {Remedy::advance_further});
  }
  callbacks.warn(folder.path() + ": there is nothing to resume; starting from the first cell", Remedy::none);
}

/// The parts of a run that has begun.
struct Run {
  const RunCallbacks& callbacks;
  const ResumeFolder& folder;
  RunInput& input;
  WorkerPool& workers;
  PartialResult& result;

  void prepare(std::int64_t memory) const {
    const std::int64_t for_hdf5 = memory / 4;
    holding_cells([&] { prepare_to_stream(input.layout, {for_hdf5, folder.path()}, callbacks.check_stop); });
    if (const auto warning = low_pressure_warning(input.layout)) callbacks.warn(*warning, Remedy::none);
    workers.plan_for(input.cells(), memory - for_hdf5);
  }

  void solve_all() const {
    const CellSet& finished = result.progress().finished;
    CellSet begun = finished;
    callbacks.progress(finished.count(), input.cells());
    while (finished.count() < input.cells()) {
      callbacks.check_stop();
      const bool wrote = write_a_chunk(), read = holding_cells([&] { return read_a_chunk(begun); });
      if (finished.count() < input.cells()) result.save_if_due();
      if (!wrote && !read) workers.wait();
    }
  }

  [[nodiscard]] bool write_a_chunk() const {
    const std::optional<Chunk> solved = workers.take();
    if (!solved) return false;
    result.add(*solved);
    callbacks.progress(result.progress().finished.count(), input.cells());
    return true;
  }

  bool read_a_chunk(CellSet& begun) const {
    const std::optional<IdleWorker> idle = workers.find_idle_worker(input.cells() - begun.count());
    if (!idle) return false;
    CellRange range = begun.first_gap(input.cells());
    range.count = std::min(range.count, idle->cells);
    begun.add(range);
    Chunk chunk = read_or_discard(range);
    chunk.rank = idle->rank;
    workers.give(std::move(chunk));
    return true;
  }

  [[nodiscard]] Chunk read_or_discard(CellRange range) const {
    try {
      return input.read(range);
    } catch (const InputError&) {
      if (result.resumed_cells() == 0) result.discard();  // A mended field would have another checksum.
      throw;
    }
  }

  void keep_finished_cells() const {
    try {
      result.save();
    } catch (const std::exception& error) {
      callbacks.warn(std::string("the latest cells are lost: ") + error.what(), Remedy::none);
    }
    if (!folder.can_resume()) return;
    callbacks.warn(folder.path() + ": keeps the finished cells", Remedy::resume);
  }
};

void complete_outcome(const PartialResult& result, RunOutcome& outcome) {
  outcome.resumed_cells = result.resumed_cells();
  outcome.timings = result.progress().timings;
  outcome.tally = result.progress().tally;
  std::sort(outcome.tally.verified.begin(), outcome.tally.verified.end(),
            [](const CellError& left, const CellError& right) { return left.cell < right.cell; });
}

std::optional<std::string> try_to_write_xdmf(const RunPlan& plan, const ResultContents& contents,
                                             const RunCallbacks& callbacks) {
  try {
    return write_xdmf(plan.output, contents);
  } catch (const Error& error) {
    callbacks.warn(std::string("the result has no XDMF file: ") + error.what(), Remedy::none);
    return std::nullopt;
  }
}

}  // namespace

RunOutcome run_field(const RunPlan& plan, const RunCallbacks& callbacks, Ranks& ranks) {
  const ResumeFolder folder(plan.output,
                            callbacks.check_stop);  // It comes first: another run may be replacing the field.
  RunInput input(plan);
  for (const std::string& warning : input.layout.warnings) callbacks.warn(warning, Remedy::none);
  if (input.layout.dt && plan.dt)
    callbacks.warn(input.layout.dt->data.place() + ": gives each cell its time", Remedy::omit_dt);
  folder.require_room(plan.output, input.result.bytes());
  WorkerPool workers(plan, ranks, callbacks.check_stop);
  const std::uint32_t field_checksum =
      naming_memory_use("reading one HDF5 chunk of the field", Remedy::none,
                        [&] { return checksum(input.layout, callbacks.check_stop); });
  const RunIdentity identity{describe_settings(plan, workers.setup()), input.layout.place, field_checksum};
  check_start(plan, folder, callbacks);
  PartialResult result(plan, folder, input.result, identity);

  const bool holds_pressure = plan.options.reactor == Reactor::constant_pressure;
  RunOutcome outcome{plan.mechanism, input.layout.shape, input.dt};
  outcome.read_pressure = input.layout.pressure && (!input.layout.density || holds_pressure);
  outcome.setup = workers.setup();
  outcome.setup.seconds += plan.reading_seconds;
  outcome.ranks = ranks.count();
  outcome.sampled_cells = input.sample.size;

  const Run run{callbacks, folder, input, workers, result};
  run.prepare(plan.memory.value_or(workers.setup().on_device ? gpu_memory : cpu_memory));
  try {
    run.solve_all();
    complete_outcome(result, outcome);
    result.commit([&](const hdf5::Group& root) { record_run(root, plan.task, outcome); });
  } catch (...) {
    run.keep_finished_cells();
    throw;
  }
  outcome.xdmf = try_to_write_xdmf(plan, input.result, callbacks);
  return outcome;
}

}  // namespace chemlanes::detail::runs
