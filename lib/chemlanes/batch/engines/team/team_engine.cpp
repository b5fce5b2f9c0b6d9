#include "chemlanes/batch/engines/team/team_engine.hpp"

#include <algorithm>
#include <utility>

namespace chemlanes::detail::batch {
namespace {

constexpr std::int64_t largest_round = 1 << 22;

}  // namespace

TeamEngine::TeamEngine(const Mechanism& mechanism, const Options& options,
                       std::shared_ptr<device::DeviceRuntime> runtime)
    : Engine(mechanism, options, Target{true, true}, std::move(runtime)) {}

void TeamEngine::start(TeamShape shape, int stride) {
  shape_ = shape;
  stride_ = stride;
  counters_.reserve<DeviceCounters>(1);
  advance({}, {}, {});
}

Report TeamEngine::run(const device::Space& space, const CellData& data) {
  const std::lock_guard lock(mutex_);
  CellData on_device = data;
  upload_pointer_lists(space, on_device, nullptr);
  reserve_lists(std::min(data.count, largest_round));
  return for_each_round(data.count, largest_round,
                        [&](Round round) { return advance(space, on_device, round); });
}

Report TeamEngine::run(const device::Space& space, const CellData& data, AnyJob& job) {
  const std::lock_guard lock(mutex_);
  CellData on_device = data;
  upload_pointer_lists(space, on_device, &job);
  const TeamShape shape = fit_to_batch(team_shape_for(job.workspace, true), data.count);
  const int stride = runtime()->is_gpu() ? gpu_stride : 1;
  double* const memory =
      grow(space, workspace_, sizeof(double) * workspace_doubles(shape, job.workspace, stride));
  const DeviceQueue queue = new_queue(space, Pass::job, {0, data.count});
  launch(space, shape, {problem(), on_device, queue, memory, job.workspace.doubles, shape.log2_cells()}, job);
  return report_of(read_counters(space));
}

Report TeamEngine::advance(const device::Space& space, const CellData& data, Round round) {
  TeamShape shape = fit_to_batch(shape_, round.size);
  const int doubles = workspace().doubles;
  double* const memory =
      grow(space, workspace_, sizeof(double) * workspace_doubles(shape, workspace(), stride_));
  return report_of(run_passes(space, data, round, [&](const DeviceQueue& queue) {
    if (queue.pass == Pass::adaptive && shape.can_halve()) shape = fit_to_costs(shape, read_counters(space));
    launch(space, shape, {problem(), data, queue, memory, doubles, shape.log2_cells()});
  }));
}

double* TeamEngine::grow(const device::Space& space, device::DeviceBuffer& workspace, std::size_t bytes) {
  // An idle slot computes on whatever it finds, which a memory checker would report.
  if (bytes > workspace.bytes())
    runtime()->clear(space, workspace.reserve(static_cast<std::int64_t>(bytes)), bytes);
  return workspace.data<double>();
}

void TeamEngine::reserve_lists(std::int64_t cells) {
  deferred_.reserve<Deferred>(cells);
  order_.reserve<int>(cells);
  passed_on_.reserve<int>(cells);
  if (options().lanes == Lanes::compiled) handed_over_.reserve<std::int64_t>(cells);
}

DeviceQueue TeamEngine::new_queue(const device::Space& space, Pass pass, Round round) {
  runtime()->clear(space, counters_.data(), sizeof(DeviceCounters));
  return {pass,
          round.first,
          round.size,
          deferred_.data<Deferred>(),
          order_.data<int>(),
          passed_on_.data<int>(),
          handed_over(),
          counters_.data<DeviceCounters>()};
}

DeviceCounters TeamEngine::read_counters(const device::Space& space) {
  DeviceCounters counts{};
  runtime()->download(space, &counts, counters_.data(), sizeof counts);
  return counts;
}

Report TeamEngine::report_of(const DeviceCounters& counts) {
  Report report;
  report.repaired = static_cast<std::int64_t>(counts.repaired);
  report.skipped = static_cast<std::int64_t>(counts.skipped);
  report.failed = static_cast<std::int64_t>(counts.failed);
  report.steps = static_cast<std::int64_t>(counts.steps);
  return report;
}

/// The caller's lists of one pointer for each column are on the host. This points the arrays at copies.
void TeamEngine::upload_pointer_lists(const device::Space& space, CellData& data, AnyJob* job) {
  if (!runtime()->is_gpu()) return;
  const auto move_lists = [&](const ListMover& move) {
    move_pointer_lists(data, move);
    if (job) job->move_pointer_lists(move);
  };
  host_pointers_.clear();
  move_lists([this](const void* list, std::int64_t columns) {
    const auto* const first = static_cast<const void* const*>(list);
    host_pointers_.insert(host_pointers_.end(), first, first + columns);
    return list;
  });
  if (host_pointers_.empty()) return;
  void** next = pointers_.reserve<void*>(count_of(host_pointers_));
  runtime()->upload(space, next, host_pointers_.data(), host_pointers_.size() * sizeof(void*));
  move_lists(
      [&next](const void* /*list*/, std::int64_t columns) { return std::exchange(next, next + columns); });
}

}  // namespace chemlanes::detail::batch
