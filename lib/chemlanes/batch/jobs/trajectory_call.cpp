#include <cstring>
#include <limits>

#include "chemlanes/batch/jobs/run_job.hpp"
#include "chemlanes/batch/jobs/trajectory_job.hpp"
#include "chemlanes/batch/trajectories.hpp"

namespace chemlanes::detail::batch {
namespace {

/// Lends the lanes some of the host's arrays: copies on a GPU, and elsewhere the arrays themselves.
class LentArrays {
 public:
  explicit LentArrays(device::DeviceRuntime* runtime)
      : gpu_(runtime && runtime->is_gpu() ? runtime : nullptr) {}

  /// Null for an empty array.
  template <class Vector>
  auto* lend(Vector& values) {
    auto* const host = values.empty() ? nullptr : values.data();
    if (!gpu_ || !host) return host;
    const std::size_t bytes = values.size() * sizeof *host;
    void* const copy = copies_.emplace_back(gpu_->allocate("chemlanes::trajectory", bytes)).get();
    gpu_->upload({}, copy, host, bytes);
    return static_cast<decltype(host)>(copy);
  }

  template <class T>
  Table<T> lend_table(const std::vector<T>& values) {
    return {lend(values), count_of(values)};
  }

  /// Brings what the lanes have at `lent` to the host.
  template <class T>
  void fetch(std::vector<T>& values, const T* lent) const {
    if (values.empty() || lent == values.data()) return;
    if (gpu_) {
      gpu_->download({}, values.data(), lent, values.size() * sizeof(T));
    } else {
      std::memcpy(values.data(), lent, values.size() * sizeof(T));
    }
  }

 private:
  device::DeviceRuntime* gpu_;
  std::vector<std::shared_ptr<void>> copies_;
};

Strided<const double> by_cell(const std::vector<double>& values, std::int64_t cells) {
  if (values.empty()) return {};
  const auto columns = static_cast<std::int64_t>(values.size()) / cells;
  return {values.data(), nullptr, {columns, 0, 0}, 1, columns};
}

CellData cell_data(const States& states, const TrajectoryPlan& plan) {
  const std::int64_t cells = states.size();
  CellData data;
  data.count = data.extents[0] = cells;
  data.reads_pressure = states.density.empty();
  data.temperature = by_cell(states.temperature, cells);
  data.given = by_cell(data.reads_pressure ? states.pressure : states.density, cells);
  data.composition = by_cell(states.mass_fractions, cells);
  data.rate_multipliers = by_cell(states.rate_multipliers, cells);
  data.dt = by_cell(plan.end, cells);
  data.species_sources = by_cell(plan.inflow, cells);
  data.energy = by_cell(plan.enthalpy, cells);
  data.energy_is_enthalpy = true;
  return data;
}

}  // namespace

Trajectories follow(const Solver& solver, const States& states, const TrajectoryPlan& plan) {
  check_trajectories(solver, states, plan);
  const reactor::ReactorTables& tables = solver.engine().problem().reactor;
  Trajectories result{std::vector<TrajectoryEnd>(states.size()),
                      {},
                      plan.capacity,
                      first_species_column + tables.species.size};
  if (states.size() == 0) return result;
  result.records.assign(states.size() * result.capacity * result.width,
                        std::numeric_limits<double>::quiet_NaN());

  LentArrays arrays(solver.engine().runtime());
  WorkspaceSize workspace = solver.engine().workspace();
  TrajectoryData trajectory;
  std::vector<integrator::AmountTolerance> with_work;
  if (!plan.volume.starts.empty()) {
    with_work.resize(tables.step.amounts);
    arrays.fetch(with_work, tables.step.tolerances.data);
    with_work.insert(with_work.begin(), reactor::work_tolerance);
  }
  trajectory.take_workspace(tables.step, arrays.lend_table(with_work), workspace);
  trajectory.times = arrays.lend_table(plan.times);
  trajectory.record_every = plan.record_every;
  trajectory.capacity = plan.capacity;
  trajectory.pause_after = static_cast<double>(plan.pause_after);
  trajectory.event = plan.event;
  trajectory.levels = arrays.lend(plan.levels);
  trajectory.piece_starts = arrays.lend_table(plan.volume.starts);
  trajectory.volume = arrays.lend(plan.volume.coefficients);
  static_assert(VolumeCurve::terms == reactor::VolumePiece<double>::terms);
  const std::size_t per_cell = VolumeCurve::terms * plan.volume.starts.size();
  if (plan.volume.coefficients.size() > per_cell)
    trajectory.volume_stride = static_cast<std::int64_t>(per_cell);
  trajectory.records = arrays.lend(result.records);
  trajectory.ends = arrays.lend(result.ends);

  static_cast<void>(run_job(solver, {}, cell_data(states, plan), TrajectoryJob{trajectory}, workspace));
  arrays.fetch(result.records, trajectory.records);
  arrays.fetch(result.ends, trajectory.ends);
  return result;
}

}  // namespace chemlanes::detail::batch
