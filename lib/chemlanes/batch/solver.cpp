#include "chemlanes/batch/solver.hpp"

#include "chemlanes/batch/arguments/call.hpp"
#include "chemlanes/batch/engines/choice.hpp"
#include "chemlanes/batch/engines/host_arrays.hpp"
#include "chemlanes/device/cuda.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/support/float_environment.hpp"

namespace chemlanes {
namespace detail::batch {
namespace {

/// Who can reach a bare pointer, if NVIDIA's driver can tell.
Reach reach_of(const void* address) {
  constexpr Reach by_kind[] = {Reach::unknown, Reach::host, Reach::device, Reach::both};
  return by_kind[device::locate_cuda_memory(address, device::kokkos_has_cuda()).kind];
}

}  // namespace

void wait_for(const Solver& solver, const device::Space& space) {
  const device::DeviceRuntime* runtime = solver.engine().runtime();
  if (space.instance && !(runtime && runtime->queues_on(space))) space.fence(space.instance);
}

ArrayCheck array_check(const Solver& solver, const Cells& cells) {
  // Only NVIDIA's driver tells which arrays are the host's, and so must be copied.
  const Reach on_gpu = device::kokkos_has_gpu() && !device::kokkos_has_cuda() ? Reach::device : Reach::both;
  const Reach lanes = solver.runs_on_device() ? on_gpu : Reach::host;
  if (cells.given == Given::pressure_and_density) return {cells.pressure, lanes, reach_of, "pressure"};
  return {cells.temperature, lanes, reach_of};
}

Report run_advance(const Solver& solver, const device::Space& space, const CellData& data) {
  const QuietFloats quiet;
  wait_for(solver, space);
  if (data.chemical_time) write_chemical_time(solver, space, data);
  Report report = solver.engine().run(space, data);
  report.advanced = data.count - report.skipped - report.failed;
  return report;
}

}  // namespace detail::batch

using namespace detail;

Solver::Solver(const Mechanism& mechanism, const Options& options) {
  const QuietFloats quiet;
  engine_ = batch::make_engine(mechanism, options);
}

const Mechanism& Solver::mechanism() const { return engine_->mechanism(); }

const Options& Solver::options() const { return engine_->options(); }

bool Solver::runs_on_device() const { return engine_->runtime() && engine_->runtime()->is_gpu(); }

Report Solver::advance_on(const device::Space& space, const Cells& cells, double dt) const {
  batch::CellData data = batch::check_advance(*this, cells, dt);
  batch::HostArrays host_arrays(*engine_, space, data);
  const Report report = batch::run_advance(*this, space, data);
  host_arrays.copy_back();
  return report;
}

}  // namespace chemlanes
