#include "chemlanes/runs/detail/field_run.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "chemlanes/fields/detail/checksum.hpp"
#include "chemlanes/fields/detail/field_reader.hpp"
#include "chemlanes/fields/detail/streaming.hpp"
#include "chemlanes/runs/detail/crew.hpp"
#include "chemlanes/runs/detail/halt.hpp"
#include "chemlanes/runs/detail/mechanism_source.hpp"
#include "chemlanes/runs/detail/partial_result.hpp"
#include "chemlanes/runs/detail/results.hpp"
#include "chemlanes/runs/detail/run_input.hpp"
#include "chemlanes/runs/detail/settings.hpp"

namespace chemlanes::detail {
namespace {

/// A GPU needs chunks of some 200 MB to run at its full speed.
constexpr std::int64_t cpu_memory = 256000000, gpu_memory = 1000000000;

/// Says when a run does not go on as the user may think.
void check_start(const RunPlan& plan, const ResumeFolder& folder, const RunObserver& observer) {
  if (plan.resume == folder.can_resume()) return;
  if (!plan.resume) {
    observer.warn(folder.path() + ": starting again; --resume would have gone on from this unfinished run");
    return;
  }
  // If the run had got as far as to replace its field, starting again would advance the cells twice.
  std::error_code absent;
  if (!folder.has_result() && std::filesystem::equivalent(plan.field.path, plan.output, absent) &&
      hdf5::Group::open_file(plan.output).text_attribute("command") == std::vector<std::string>{"run"}) {
    throw InputError(plan.output + ": there is nothing to resume, and it is a finished result already; " +
                     "leave out --resume to advance it further");
  }
  observer.warn(folder.path() + ": there is nothing to resume; starting from the first cell");
}

/// The parts of a run that has begun.
struct Run {
  const RunObserver& observer;
  const ResumeFolder& folder;
  RunInput& input;
  Crew& crew;
  PartialResult& result;

  void prepare(std::int64_t memory) const {
    const std::int64_t for_hdf5 = memory / 4;
    prepare_to_stream(input.layout, {for_hdf5, folder.path()}, halt_if_signalled);
    if (const auto warning = doubt_pressure(input.layout)) observer.warn(*warning);
    crew.plan_for(input.cells(), memory - for_hdf5);
  }

  void solve_all() const {
    const CellSet& finished = result.progress().finished;
    CellSet begun = finished;
    observer.progress(finished.count(), input.cells());
    while (finished.count() < input.cells()) {
      halt_if_signalled();
      const bool wrote = write_a_chunk(), read = read_a_chunk(begun);
      if (finished.count() < input.cells()) result.save_if_due();
      if (!wrote && !read) crew.wait();
    }
  }

  [[nodiscard]] bool write_a_chunk() const {
    const std::optional<Chunk> solved = crew.take();
    if (!solved) return false;
    result.add(*solved);
    observer.progress(result.progress().finished.count(), input.cells());
    return true;
  }

  bool read_a_chunk(CellSet& begun) const {
    const std::optional<Vacancy> vacancy = crew.find_vacancy(input.cells() - begun.count());
    if (!vacancy) return false;
    CellRange range = begun.first_gap(input.cells());
    range.count = std::min(range.count, vacancy->cells);
    begun.add(range);
    Chunk chunk = read_or_discard(range);
    chunk.rank = vacancy->rank;
    crew.give(std::move(chunk));
    return true;
  }

  [[nodiscard]] Chunk read_or_discard(CellRange range) const {
    try {
      return input.read(range);
    } catch (const InputError&) {
      if (result.resumed_cells() == 0) result.discard();  // Once mended, the field is another.
      throw;
    }
  }

  void keep_finished_cells() const {
    try {
      result.save();
    } catch (const std::exception& error) {
      observer.warn(std::string("the latest cells are lost: ") + error.what());
    }
    if (!folder.can_resume()) return;
    observer.warn(folder.path() + ": keeps the finished cells; add --resume to go on from there");
  }
};

void complete_outcome(const PartialResult& result, RunOutcome& outcome) {
  outcome.resumed_cells = result.resumed_cells();
  outcome.timings = result.progress().timings;
  outcome.tally = result.progress().tally;
  std::sort(outcome.tally.verified.begin(), outcome.tally.verified.end(),
            [](const CellError& left, const CellError& right) { return left.cell < right.cell; });
}

std::optional<std::string> try_to_write_xdmf(const RunPlan& plan, const Contents& contents,
                                             const RunObserver& observer) {
  try {
    return write_xdmf(plan.output, contents);
  } catch (const Error& error) {
    observer.warn(std::string("the result has no XDMF file: ") + error.what());
    return std::nullopt;
  }
}

}  // namespace

RunOutcome run_field(const RunPlan& plan, const RunObserver& observer, Ranks& ranks) {
  const Stopwatch reading;
  const Mechanism mechanism = load_mechanism(plan.mechanism, plan.reading);
  const double reading_seconds = reading.seconds();
  for (const std::string& warning : mechanism.warnings()) observer.warn(warning);

  const ResumeFolder folder(plan.output);  // Before the field is opened, which another run may be replacing.
  RunInput input(plan, mechanism);
  for (const std::string& warning : input.layout.warnings) observer.warn(warning);
  Crew crew(mechanism, plan, ranks);
  const RunIdentity identity{describe_settings(mechanism, plan, crew.setup()), input.layout.place,
                             checksum(input.layout, halt_if_signalled)};
  check_start(plan, folder, observer);
  PartialResult result(plan, folder, input.result, identity);

  const bool holds_pressure = plan.options.reactor == Reactor::constant_pressure;
  RunOutcome outcome{mechanism, input.layout.shape, input.dt};
  outcome.read_pressure = input.layout.pressure && (!input.layout.density || holds_pressure);
  outcome.setup = crew.setup();
  outcome.setup.seconds += reading_seconds;
  outcome.ranks = ranks.count();
  outcome.sampled_cells = input.sample.size;

  const Run run{observer, folder, input, crew, result};
  run.prepare(plan.memory.value_or(crew.setup().on_device ? gpu_memory : cpu_memory));
  try {
    run.solve_all();
    complete_outcome(result, outcome);
    result.commit([&](const hdf5::Group& root) { record_run(root, plan.task, outcome); });
  } catch (...) {
    run.keep_finished_cells();
    throw;
  }
  outcome.xdmf = try_to_write_xdmf(plan, input.result, observer);
  return outcome;
}

}  // namespace chemlanes::detail
