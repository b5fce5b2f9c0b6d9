#include <omp.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/engines/host/host_kernel.hpp"
#include "chemlanes/support/float_environment.hpp"

namespace chemlanes::detail::batch {
namespace {

constexpr int widest = 64;  ///< The most slots that a pack may have.

/// Moves the slots that still have a cell into narrower rows, in place.
void narrow_rows(double* memory, std::size_t rows, int from, int to) {
  // The first row has the cells' numbers. Free slots fill up the narrower pack.
  std::array<int, widest> kept{};
  int count = 0;
  for (const bool busy : {true, false}) {
    for (int slot = 0; slot < from && count < to; ++slot) {
      if ((memory[slot] >= 0) == busy) kept[count++] = slot;
    }
  }
  std::array<double, widest> row{};
  for (std::size_t i = 0; i < rows; ++i) {
    for (int slot = 0; slot < to; ++slot) row[slot] = memory[i * from + kept[slot]];
    for (int slot = 0; slot < to; ++slot) memory[i * to + slot] = row[slot];
  }
}

/// The kernels that suit a mechanism, by width. A step takes less time in a narrower pack, though more for
/// each cell, so a thread starts in the widest pack that it can fill, and moves its last cells to ever
/// narrower ones.
class KernelsByWidth {
 public:
  KernelsByWidth(const HostKernels& all, WorkspaceSize workspace, Lanes lanes)
      : rows_(static_cast<std::size_t>(slot_rows) + workspace.doubles), kernels_{all.front()} {
    if (lanes != Lanes::simd) return;
    // The widest pack hides more latency, but gains only while its workspace stays in the cache. It
    // gains for longer if the floats of a narrower one would fill only half a cache line.
    constexpr std::size_t limit = 96 << 20;
    const std::size_t cache = workspace.saved_doubles > 0 && all.back().width <= 16 ? 2 << 20 : 1 << 20;
    const std::size_t bytes = sizeof(double) * workspace.busy_doubles();
    for (std::size_t i = 1; i < all.size(); ++i) {
      const std::size_t room = i + 1 == all.size() ? cache : limit;
      if (all[i].run && bytes * all[i].width <= room && all[i].width <= widest) kernels_[count_++] = all[i];
    }
  }

  /// How many doubles of memory run() needs for this many cells.
  [[nodiscard]] std::size_t memory_size(std::int64_t cells) const {
    return rows_ * kernels_[index_for(cells)].width;
  }

  /// Runs one thread's task, which may expect about this many cells.
  void run(HostTask task, std::int64_t cells) const {
    for (int i = index_for(cells);; --i) {
      task.few = i > 0 ? kernels_[i - 1].width : 0;
      if (!kernels_[i].run(task)) return;
      narrow_rows(task.memory, rows_, kernels_[i].width, task.few);
      task.resumes = true;
    }
  }

 private:
  /// The narrowest kernel that holds all the cells, or else the widest.
  [[nodiscard]] int index_for(std::int64_t cells) const {
    int i = 0;
    while (i + 1 < count_ && cells > kernels_[i].width) ++i;
    return i;
  }

  std::size_t rows_;
  HostKernels kernels_;  ///< The narrowest comes first.
  int count_ = 1;
};

struct alignas(64) CacheLine {
  double values[8];
};

/// The memory of one call. It is kept for the next, which then allocates nothing.
struct CallMemory {
  std::vector<std::vector<CacheLine>> workspaces;  ///< One workspace for each thread.
  std::vector<Deferred> deferred;
  std::vector<std::int8_t> attempts;
};

/// Serial and SIMD lanes, on OpenMP threads.
class HostEngine final : public Engine {
 public:
  HostEngine(const Mechanism& mechanism, const Options& options)
      : Engine(mechanism, options, Target::of<SerialLanes<double>>()),
        kernels_({scalar_kernel(), pack1_kernel(), pack2_kernel(), pack4_kernel()}, workspace(),
                 options.lanes) {}

  Report run(const device::Space& /*space*/, const CellData& data) override {
    std::unique_ptr<CallMemory> memory = borrow_memory();
    constexpr std::int64_t largest_round = 1 << 20;
    const auto list_size = static_cast<std::size_t>(std::min(largest_round, data.count));
    if (memory->deferred.size() < list_size) {
      memory->attempts.resize(list_size);
      memory->deferred.resize(list_size);
    }
    const Report total = for_each_round(data.count, largest_round, [&](Round round) {
      Report report;
      HostRound shared;
      shared.first_cell = round.first;
      shared.size = round.size;
      shared.deferred = {memory->deferred.data(), shared.size};
      shared.attempts = memory->attempts.data();
      run_pass({kernels_, data}, shared, *memory, report);
      if (report.steps == round.size) return report;  // Every cell has ended in its one step.
      shared.pass = Pass::quick;
      run_pass({kernels_, data}, shared, *memory, report);
      shared.size = shared.costly + shared.others;
      shared.pass = Pass::adaptive;
      run_pass({kernels_, data}, shared, *memory, report);
      return report;
    });
    return_memory(std::move(memory));
    return total;
  }

  Report run(const device::Space& /*space*/, const CellData& data, AnyJob& job) override {
    std::unique_ptr<CallMemory> memory = borrow_memory();
    const KernelsByWidth kernels(job.host_kernels(), job.workspace, options().lanes);
    Report report;
    HostRound shared;
    shared.size = data.count;
    shared.pass = Pass::job;
    run_pass({kernels, data, job.host_argument()}, shared, *memory, report);
    return_memory(std::move(memory));
    return report;
  }

 private:
  struct Call {
    const KernelsByWidth& kernels;
    const CellData& data;
    const void* job = nullptr;
  };

  std::unique_ptr<CallMemory> borrow_memory() {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (spare_memory_.empty()) return std::make_unique<CallMemory>();
    std::unique_ptr<CallMemory> memory = std::move(spare_memory_.back());
    spare_memory_.pop_back();
    return memory;
  }

  void return_memory(std::unique_ptr<CallMemory> memory) {
    const std::lock_guard<std::mutex> lock(mutex_);
    spare_memory_.push_back(std::move(memory));
  }

  void run_pass(const Call& call, HostRound& shared, CallMemory& memory, Report& report) const {
    if (shared.size == 0) return;
    const int threads = static_cast<int>(std::min<std::int64_t>(options().threads, shared.size));
    shared.threads = threads;
    shared.taken = 0;
    const std::int64_t share = (shared.size + threads - 1) / threads;
    if (count_of(memory.workspaces) < threads) memory.workspaces.resize(threads);
    const std::size_t lines = call.kernels.memory_size(share) / 8 + 1;
    // Reserving may throw, which a thread must not. Each thread then touches its own pages first.
    for (int thread = 0; thread < threads; ++thread) memory.workspaces[thread].reserve(lines);

    const auto work = [&](int thread) {
      const QuietFloats quiet;
      std::vector<CacheLine>& own = memory.workspaces[thread];
      if (own.size() < lines) own.resize(lines);
      HostQueue queue(shared);
      call.kernels.run({problem(), call.data, call.job, queue, own.front().values}, share);
      return queue.report();
    };
    if (threads == 1) {
      report += work(0);
      return;
    }
#pragma omp parallel num_threads(threads)
    {
      const Report part = work(omp_get_thread_num());
#pragma omp critical(chemlanes_report)
      report += part;
    }
  }

  const KernelsByWidth kernels_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<CallMemory>> spare_memory_;
};

}  // namespace

std::shared_ptr<Engine> make_host_engine(const Mechanism& mechanism, const Options& options) {
  Options chosen = options;
  if (chosen.threads == 0) chosen.threads = omp_get_max_threads();
  return std::make_shared<HostEngine>(mechanism, chosen);
}

}  // namespace chemlanes::detail::batch
