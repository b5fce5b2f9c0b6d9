#include "chemlanes/runs/stream/solver_thread.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

#include "chemlanes/batch/engines/choice.hpp"
#include "chemlanes/batch/solver.hpp"
#include "chemlanes/batch/statistics/tally.hpp"
#include "chemlanes/device/cuda.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/device/pinned_copier.hpp"
#include "chemlanes/support/stopwatch.hpp"

namespace chemlanes::detail::runs {
namespace {

struct Placement;

/// A chunk on its way through a ChunkSolver.
struct StagedChunk {
  Chunk chunk;
  Given given = Given::automatic;
  fields::CellBlock reference;             ///< The sample, for its second solve.
  device::DeviceBuffer* device = nullptr;  ///< Where the cells are, if on a GPU.
};

/// A Solver for chunks in host memory. One thread may stage and finish chunks while another solves.
class ChunkSolver {
 public:
  explicit ChunkSolver(const RunPlan& plan);

  /// Gives the chunk the task's outputs, and copies it to the GPU if there is one.
  [[nodiscard]] StagedChunk stage(Chunk chunk);
  void solve(StagedChunk& staged);
  /// Chunks must be finished in the order in which they were staged.
  [[nodiscard]] Chunk finish(StagedChunk staged) const;

  [[nodiscard]] const Solver& solver() const { return solver_; }

 private:
  [[nodiscard]] Report call_solver(const Placement& placement, const Cells& cells, double dt);
  void allocate_for(const Placement& placement, Cells cells);

  Task task_;
  Solver solver_;
  std::optional<Solver> reference_solver_;
  Diagnostics diagnostics_;
  device::DeviceRuntime* gpu_;  ///< It is null if the cells stay on the host.
  std::optional<device::PinnedCopier> copier_;
  std::vector<device::DeviceBuffer> buffers_;
  int next_buffer_ = 0;
  std::int64_t largest_chunk_ = 0;
};

template <class T>
std::size_t bytes_of(const std::vector<T>& array) {
  return sizeof(T) * array.size();
}

/// A block's arrays where the solver sees them: as they are, or one after another in a buffer on the GPU.
struct Placement {
  fields::CellBlock& block;
  device::DeviceBuffer* device;

  /// Where an array starts in the buffer. Given null, it returns the size of them all.
  [[nodiscard]] std::size_t offset_of(const void* wanted) const {
    constexpr std::size_t alignment = 256;
    std::size_t offset = 0;
    bool found = false;
    fields::for_each_array(block, [&](const auto& array) {
      found = found || &array == wanted;
      if (!found) offset += (bytes_of(array) + alignment - 1) / alignment * alignment;
    });
    return offset;
  }

  template <class T>
  T* address(std::vector<T>& array) const {
    return device ? reinterpret_cast<T*>(device->data() + offset_of(&array)) : array.data();
  }

  template <class Element, class T>
  void point(PerCell<Element>& reference, std::vector<T>& array) const {
    if (!array.empty()) reference = PerCell<Element>(address(array), block.cells);
  }

  void point(PerSpecies<double>& reference, std::vector<double>& array) const {
    if (array.empty()) return;
    reference = PerSpecies<double>(address(array), Axes(block.cells, block.species), Axis{block.species, 1});
  }

  [[nodiscard]] Cells cells(Given given) const {
    Cells result;
    result.given = given;
    point(result.temperature, block.temperature);
    point(result.pressure, block.pressure);
    point(result.density, block.density);
    point(result.mass_fractions, block.mass_fractions);
    point(result.dt, block.dt);
    point(result.mask, block.mask);
    point(result.zone, block.zone);
    point(result.step_size, block.step_size);
    point(result.status, block.status);
    point(result.steps, block.steps);
    point(result.heat_release_rate, block.heat_release_rate);
    point(result.chemical_time, block.chemical_time);
    return result;
  }

  void upload_inputs(const device::PinnedCopier& copier) const {
    device->reserve(static_cast<std::int64_t>(offset_of(nullptr)));
    const auto upload = [&](auto&... arrays) {
      (copier.upload(address(arrays), arrays.data(), bytes_of(arrays)), ...);
    };
    upload(block.temperature, block.pressure, block.density, block.mass_fractions, block.dt, block.step_size,
           block.mask, block.zone);
    for (std::vector<double>& output : block.outputs) {
      if (!output.empty()) copier.clear(address(output), bytes_of(output));
    }
  }
};

void add_outputs(const Task& task, fields::CellBlock& block) {
  block.outputs.resize(task.outputs.size());
  block.status.resize(block.cells);
  for_each_result(task, block, [&block](const fields::Output& output, auto& array) {
    array.resize(block.cells * output.values_per_cell(block.species));
  });
}

std::vector<CellFailure> first_failures(const Chunk& chunk) {
  std::vector<CellFailure> failures;
  for (std::int64_t cell = 0; cell < chunk.range.count && failures.size() < RunTally::max_failures; ++cell) {
    if (chunk.cells.status[cell] < 0)
      failures.push_back({chunk.range.first + cell, chunk.cells.status[cell]});
  }
  return failures;
}

ChunkSolver::ChunkSolver(const RunPlan& plan)
    : task_(plan.task),
      solver_(plan.mechanism, plan.options),
      gpu_(solver_.runs_on_device() && task_.times.empty() ? solver_.engine().runtime() : nullptr),
      buffers_(SolverThread::max_chunks, device::DeviceBuffer(gpu_, "chemlanes::cells")) {
  if (gpu_) copier_.emplace(*gpu_);
  if (plan.verify > 0) reference_solver_.emplace(plan.mechanism, reference_options(plan.options));
  // A GPU compiles a task's kernel when it first runs it.
  Cells none;
  none.temperature = {static_cast<double*>(nullptr), 0};
  static_cast<void>(task_.solve(solver_, {none, 0, 0, diagnostics_, {}}));
}

StagedChunk ChunkSolver::stage(Chunk chunk) {
  StagedChunk staged;
  staged.chunk = std::move(chunk);
  fields::CellBlock& block = staged.chunk.cells;
  staged.given = block.density.empty()    ? Given::pressure
                 : block.pressure.empty() ? Given::density
                                          : Given::automatic;
  staged.reference = pick_cells(block, staged.chunk.sample, staged.chunk.range.first);
  add_outputs(task_, staged.reference);
  add_outputs(task_, block);
  if (gpu_) {
    const device::Phase phase("chemlanes::upload");
    const Stopwatch copying;
    staged.device = &buffers_[std::exchange(next_buffer_, (next_buffer_ + 1) % SolverThread::max_chunks)];
    Placement{block, staged.device}.upload_inputs(*copier_);
    staged.chunk.timings.transfer += copying.seconds();
  }
  return staged;
}

Report ChunkSolver::call_solver(const Placement& placement, const Cells& cells, double dt) {
  fields::CellBlock& block = placement.block;
  TaskCall call{cells, block.cells, dt, diagnostics_, {}, &block};
  for (std::size_t i = 0; i < task_.outputs.size(); ++i) {
    const fields::Output& output = task_.outputs[i];
    if (block.outputs[i].empty()) continue;
    call.outputs.push_back(
        {output.name, placement.address(block.outputs[i]), output.columns_with(block.species)});
  }
  return task_.solve(solver_, call);
}

/// A solver and its diagnostics allocate in their first call of a size. This makes that call with every cell
/// masked, so that the time to solve is that of a flow solver's later calls.
void ChunkSolver::allocate_for(const Placement& placement, Cells cells) {
  device::DeviceBuffer zero(gpu_, "chemlanes::mask");
  gpu_->clear({}, zero.reserve<int>(1), sizeof(int));
  cells.mask = {zero.data<int>(), {placement.block.cells, 0}};
  static_cast<void>(call_solver(placement, cells, 0));
  largest_chunk_ = placement.block.cells;
}

void ChunkSolver::solve(StagedChunk& staged) {
  Chunk& chunk = staged.chunk;
  const Placement placement{chunk.cells, staged.device};
  const Cells cells = placement.cells(staged.given);
  if (gpu_ && chunk.cells.cells > largest_chunk_) {
    const Stopwatch allocating;
    allocate_for(placement, cells);
    chunk.timings.transfer += allocating.seconds();
  }
  {
    const device::Phase phase("chemlanes::solve");
    const Stopwatch solving;
    chunk.tally.report = call_solver(placement, cells, chunk.dt);
    if (task_.advances) batch::merge_diagnostics(chunk.tally.diagnostics, diagnostics_, chunk.range.first);
    chunk.timings.solve = solving.seconds();
  }
  if (chunk.sample.empty()) return;
  const device::Phase phase("chemlanes::verify");
  const Stopwatch verifying;
  static_cast<void>(
      reference_solver_->advance(Placement{staged.reference, nullptr}.cells(staged.given), chunk.dt));
  chunk.timings.verify = verifying.seconds();
}

Chunk ChunkSolver::finish(StagedChunk staged) const {
  Chunk& chunk = staged.chunk;
  if (staged.device) {
    const device::Phase phase("chemlanes::download");
    const Stopwatch copying;
    const Placement placement{chunk.cells, staged.device};
    for_each_result(task_, chunk.cells, [&](const fields::Output& /*output*/, auto& array) {
      copier_->download(array.data(), placement.address(array), bytes_of(array));
    });
    chunk.timings.transfer += copying.seconds();
  }
  const Options& options = solver_.options();
  chunk.tally.first_failures = first_failures(chunk);
  chunk.tally.verified = measure_errors(pick_cells(chunk.cells, chunk.sample, chunk.range.first),
                                        staged.reference, chunk.sample, {options.rtol, options.atol});
  if (!task_.writes("mass_fractions")) chunk.cells.mass_fractions.clear();  // No rank need send them back.
  return std::move(chunk);
}

using Lock = std::unique_lock<std::mutex>;

bool left_running = false;

}  // namespace

struct SolverThread::Shared {
  std::mutex mutex;
  std::condition_variable changed;
  ChunkSolver* solver = nullptr;  ///< It lasts until `closing`.
  SolverSetup setup;
  std::deque<StagedChunk> waiting, solved;
  std::exception_ptr failure;
  bool solving = false, closing = false;

  void run(const RunPlan& plan, int local_rank) {
    try {
      // On a CPU, Kokkos starts for any lanes, since its tools show the phases.
      std::optional<device::KokkosSession> session;
      if (batch::needs_kokkos(plan.options) || !device::kokkos_has_gpu())
        session.emplace(plan.options.threads);
      const Stopwatch making;
      if (local_rank > 0 && batch::wants_gpu(plan.options) && !batch::needs_kokkos(plan.options))
        device::choose_cuda_gpu(local_rank);
      ChunkSolver made = [&] {
        const device::Phase phase("chemlanes::setup");
        return ChunkSolver(plan);
      }();
      Lock lock(mutex);
      solver = &made;
      setup = {made.solver().options(), made.solver().runs_on_device(), making.seconds()};
      setup.options.device = setup.on_device ? DeviceKind::gpu : DeviceKind::cpu;
      if (session && setup.options.lanes == Lanes::team)
        setup.options.threads = device::KokkosSession::host_threads();
      serve(lock);
    } catch (...) {
      const Lock lock(mutex);
      failure = std::current_exception();
      changed.notify_all();
    }
  }

  void serve(Lock& lock) {
    while (true) {
      changed.notify_all();
      changed.wait(lock, [this] { return closing || (!waiting.empty() && !failure); });
      if (closing) return;
      StagedChunk& staged = waiting.front();  // Adding to a deque moves nothing.
      solving = true;
      lock.unlock();
      const std::exception_ptr thrown = try_to_solve(staged);
      lock.lock();
      solving = false;
      failure = thrown;
      solved.push_back(std::move(staged));
      waiting.pop_front();
    }
  }

  std::exception_ptr try_to_solve(StagedChunk& staged) const {
    try {
      solver->solve(staged);
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }
};

SolverThread::SolverThread(const RunPlan& plan, int local_rank, const std::function<void()>& check_stop)
    : shared_(std::make_shared<Shared>()),
      thread_([shared = shared_, plan, local_rank] { shared->run(plan, local_rank); }) {
  Lock lock(shared_->mutex);
  const auto is_made = [this] { return shared_->solver != nullptr || shared_->failure; };
  try {
    while (!shared_->changed.wait_for(lock, std::chrono::milliseconds(100), is_made)) check_stop();
  } catch (...) {
    shared_->closing = left_running = true;
    thread_.detach();
    throw;
  }
  if (!shared_->failure) return;
  lock.unlock();
  thread_.join();
  std::rethrow_exception(shared_->failure);
}

SolverThread::~SolverThread() {
  Lock lock(shared_->mutex);
  shared_->closing = true;
  shared_->changed.notify_all();
  if (shared_->solving) {
    left_running = true;
    thread_.detach();
  } else {
    lock.unlock();
    thread_.join();
  }
}

bool SolverThread::one_was_left_running() { return left_running; }

const SolverSetup& SolverThread::setup() const { return shared_->setup; }

void SolverThread::give(Chunk chunk) {
  StagedChunk staged = shared_->solver->stage(std::move(chunk));
  const Lock lock(shared_->mutex);
  shared_->waiting.push_back(std::move(staged));
  shared_->changed.notify_all();
}

std::optional<Chunk> SolverThread::take() {
  Lock lock(shared_->mutex);
  if (shared_->failure) std::rethrow_exception(shared_->failure);
  if (shared_->solved.empty()) return std::nullopt;
  StagedChunk staged = std::move(shared_->solved.front());
  shared_->solved.pop_front();
  lock.unlock();
  return shared_->solver->finish(std::move(staged));
}

void SolverThread::wait(std::chrono::microseconds longest) const {
  Lock lock(shared_->mutex);
  shared_->changed.wait_for(lock, longest, [this] { return !shared_->solved.empty(); });
}

}  // namespace chemlanes::detail::runs
