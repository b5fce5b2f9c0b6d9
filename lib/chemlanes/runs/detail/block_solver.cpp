#include "chemlanes/runs/detail/block_solver.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/runs/detail/stopwatch.hpp"

namespace chemlanes::detail {
namespace {

/// The most bytes of cells that are on a GPU at one time.
constexpr std::int64_t device_piece_bytes = std::int64_t{1} << 30;

enum class Use { in, out, in_out };

/// Presents a range of a block's arrays in `Memory`: as they are on the host, and as copies elsewhere.
template <class Memory>
class Stage {
 public:
  Stage(CellRange range, int species) : range_(range), species_(species) {}

  template <class Element, class T>
  PerCell<Element> per_cell(std::vector<T>& values, Use use) {
    if (values.empty()) return {};
    return Unmanaged<Element*>(lend(values, 1, use), range_.count);
  }

  PerSpecies<double> per_species(std::vector<double>& values, Use use) {
    if (values.empty()) return {};
    return Unmanaged<double**>(lend(values, species_, use), range_.count, species_);
  }

  void copy_back() const {
    for (const Copy& copy : copies_) {
      if (copy.use != Use::in) Kokkos::deep_copy(copy.host, copy.device);
    }
  }

 private:
  template <class Data, class Space = Memory>
  using Unmanaged = Kokkos::View<Data, Kokkos::LayoutRight, Space, Kokkos::MemoryUnmanaged>;

  struct Copy {
    Unmanaged<char*, Kokkos::HostSpace> host;
    Kokkos::View<char*, Kokkos::LayoutRight, Memory> device;
    Use use;
  };

  template <class T>
  T* lend(std::vector<T>& values, std::int64_t width, Use use) {
    T* host = values.data() + range_.first * width;
    if (std::is_same<Memory, Kokkos::HostSpace>::value) return host;
    const std::size_t bytes = sizeof(T) * width * range_.count;
    Copy copy{decltype(Copy::host)(reinterpret_cast<char*>(host), bytes),
              decltype(Copy::device)(std::string("chemlanes::cells"), bytes), use};
    if (use != Use::out) Kokkos::deep_copy(copy.device, copy.host);
    copies_.push_back(copy);
    return reinterpret_cast<T*>(copy.device.data());
  }

  CellRange range_;
  int species_;
  std::vector<Copy> copies_;
};

}  // namespace

KokkosSession::KokkosSession(int threads) : started_(!Kokkos::is_initialized()) {
  if (!started_) return;
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings settings;
  settings.set_disable_warnings(true);
  if (threads > 0) settings.set_num_threads(threads);
#else
  Kokkos::InitArguments settings;
  settings.disable_warnings = true;
  if (threads > 0) settings.num_threads = threads;
#endif
  Kokkos::initialize(settings);
}

KokkosSession::~KokkosSession() {
  if (started_) Kokkos::finalize();
}

struct BlockSolver::State {
  Solver solver;
  Task task = Task::advance;
  Given given = Given::automatic;
  Report report = {};
  Timings timings = {};

  template <class ExecutionSpace, class Memory>
  void solve(CellBlock& block, CellRange range, double dt) {
    const Stopwatch whole;
    const Use state = task == Task::advance ? Use::in_out : Use::in;
    Stage<Memory> stage(range, block.species);
    Cells cells;
    cells.given = given;
    cells.temperature = stage.template per_cell<double>(block.temperature, state);
    cells.pressure = stage.template per_cell<double>(block.pressure, state);
    cells.density = stage.template per_cell<double>(block.density, state);
    cells.mass_fractions = stage.per_species(block.mass_fractions, state);
    cells.dt = stage.template per_cell<const double>(block.dt, Use::in);
    cells.mask = stage.template per_cell<const int>(block.mask, Use::in);
    cells.step_size = stage.template per_cell<double>(block.step_size, state);
    cells.status = stage.template per_cell<int>(block.status, Use::out);
    cells.steps = stage.template per_cell<int>(block.steps, Use::out);
    cells.heat_release_rate = stage.template per_cell<double>(block.heat_release_rate, Use::out);
    cells.chemical_time = stage.template per_cell<double>(block.chemical_time, Use::out);
    Rates rates;
    rates.production_rates = stage.per_species(block.production_rates, Use::out);
    const ExecutionSpace space{};
    space.fence();

    const Stopwatch inside;
    add(task == Task::advance ? solver.advance(space, cells, dt) : solver.rates(space, cells, rates));
    const double solving = inside.seconds();

    stage.copy_back();
    timings.solve += solving;
    if (solver.runs_on_device()) timings.transfer += whole.seconds() - solving;
  }

  void add(const Report& piece) {
    report.advanced += piece.advanced;
    report.repaired += piece.repaired;
    report.skipped += piece.skipped;
    report.failed += piece.failed;
    report.steps += piece.steps;
  }
};

BlockSolver::BlockSolver(const Mechanism& mechanism, const Options& options) {
  const Stopwatch setup;
  state_ = std::make_unique<State>(State{Solver(mechanism, options)});
  state_->timings.setup = setup.seconds();
}

BlockSolver::~BlockSolver() = default;

void BlockSolver::prepare(Task task, CellBlock& block) {
  state_->task = task;
  state_->given = block.density.empty()    ? Given::pressure
                  : block.pressure.empty() ? Given::density
                                           : Given::automatic;
  block.status.resize(block.cells);
  block.heat_release_rate.resize(block.cells);
  if (task == Task::advance) {
    block.pressure.resize(block.cells);
    block.density.resize(block.cells);
    block.step_size.resize(block.cells);
    block.steps.resize(block.cells);
  } else {
    block.dt = block.step_size = {};
    block.production_rates.resize(block.mass_fractions.size());
    block.chemical_time.resize(block.cells);
  }
}

void BlockSolver::solve(CellBlock& block, CellRange range, double dt) {
  using Device = Kokkos::DefaultExecutionSpace;
  const bool on_device = state_->solver.runs_on_device();
  const std::int64_t piece =
      on_device ? device_piece_bytes / bytes_per_cell(state_->task, block.species) : range.count;
  for (std::int64_t done = 0; done < range.count; done += piece) {
    const CellRange part{range.first + done, std::min(piece, range.count - done)};
    if (on_device) {
      state_->solve<Device, Device::memory_space>(block, part, dt);
    } else {
      state_->solve<Kokkos::DefaultHostExecutionSpace, Kokkos::HostSpace>(block, part, dt);
    }
  }
}

const Options& BlockSolver::options() const { return state_->solver.options(); }
const Report& BlockSolver::report() const { return state_->report; }
const Timings& BlockSolver::timings() const { return state_->timings; }

}  // namespace chemlanes::detail
