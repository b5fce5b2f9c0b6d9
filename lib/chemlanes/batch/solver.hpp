#pragma once

#include <memory>

#include "chemlanes/batch/cells.hpp"
#include "chemlanes/batch/diagnostics.hpp"
#include "chemlanes/batch/options.hpp"
#include "chemlanes/batch/status.hpp"
#include "chemlanes/device/space.hpp"
#include "chemlanes/mechanism/mechanism.hpp"

namespace chemlanes {

namespace detail::batch {
class Engine;
}

/// Advances the chemistry of many cells, for one mechanism and one set of options. Build it once; copies
/// share their tables. If it runs on Kokkos' GPU, or on team lanes on a CPU, build it after
/// Kokkos::initialize and destroy it before Kokkos::finalize. Otherwise it needs no running Kokkos.
///
/// A call may be given a Kokkos execution space or a CudaStream. It starts after the work that is queued
/// there, and returns when its cells are done. Calls throw InputError for wrong arguments, never for a bad
/// cell.
class Solver {
 public:
  explicit Solver(const Mechanism& mechanism, const Options& options = {});

  /// Advances every cell by dt seconds.
  template <class ExecutionSpace, class = typename ExecutionSpace::execution_space>
  [[nodiscard]] Report advance(const ExecutionSpace& space, const Cells& cells, double dt) const {
    return advance_on(detail::device::Space::of(space), cells, dt);
  }
  [[nodiscard]] Report advance(const Cells& cells, double dt) const { return advance_on({}, cells, dt); }

  /// Advances in the same way, and replaces what `diagnostics` held by what happened in this call.
  template <class ExecutionSpace>
  [[nodiscard]] Report advance(const ExecutionSpace& space, const Cells& cells, double dt,
                               Diagnostics& diagnostics) const {
    return advance_on(detail::device::Space::of(space), cells, dt, diagnostics);
  }
  [[nodiscard]] Report advance(const Cells& cells, double dt, Diagnostics& diagnostics) const {
    return advance_on({}, cells, dt, diagnostics);
  }

  /// Evaluates the rates at the cells' repaired states, and leaves the states as they are.
  template <class ExecutionSpace>
  [[nodiscard]] Report rates(const ExecutionSpace& space, const Cells& cells, const Rates& outputs) const {
    return rates_on(detail::device::Space::of(space), cells, outputs);
  }
  [[nodiscard]] Report rates(const Cells& cells, const Rates& outputs) const {
    return rates_on({}, cells, outputs);
  }

  /// Evaluates the thermodynamic properties in the same way. An output may be one of the state's own arrays.
  template <class ExecutionSpace>
  [[nodiscard]] Report thermo(const ExecutionSpace& space, const Cells& cells, const Thermo& outputs) const {
    return thermo_on(detail::device::Space::of(space), cells, outputs);
  }
  [[nodiscard]] Report thermo(const Cells& cells, const Thermo& outputs) const {
    return thermo_on({}, cells, outputs);
  }

  /// Brings every cell to chemical equilibrium, in place, holding what the solver's reactor holds.
  template <class ExecutionSpace>
  [[nodiscard]] Report equilibrate(const ExecutionSpace& space, const Cells& cells) const {
    return equilibrate_on(detail::device::Space::of(space), cells);
  }
  [[nodiscard]] Report equilibrate(const Cells& cells) const { return equilibrate_on({}, cells); }

  /// Evaluates the mixture-averaged transport properties at the cells' repaired states. The first call fits
  /// them, or throws InputError if a species lacks data.
  template <class ExecutionSpace>
  [[nodiscard]] Report transport(const ExecutionSpace& space, const Cells& cells,
                                 const Transport& outputs) const {
    return transport_on(detail::device::Space::of(space), cells, outputs);
  }
  [[nodiscard]] Report transport(const Cells& cells, const Transport& outputs) const {
    return transport_on({}, cells, outputs);
  }

  [[nodiscard]] const Mechanism& mechanism() const;

  /// The options in force, with every automatic choice made. If Kokkos was built for a GPU, an automatic
  /// device stays so, and follows from the lanes.
  [[nodiscard]] const Options& options() const;

  /// Whether the lanes run on a GPU.
  [[nodiscard]] bool runs_on_device() const;

  /// For the library's own use; not covered by the compatibility promise.
  [[nodiscard]] detail::batch::Engine& engine() const { return *engine_; }

 private:
  [[nodiscard]] Report advance_on(const detail::device::Space& space, const Cells& cells, double dt) const;
  [[nodiscard]] Report advance_on(const detail::device::Space& space, const Cells& cells, double dt,
                                  Diagnostics& diagnostics) const;
  [[nodiscard]] Report rates_on(const detail::device::Space& space, const Cells& cells,
                                const Rates& outputs) const;
  [[nodiscard]] Report thermo_on(const detail::device::Space& space, const Cells& cells,
                                 const Thermo& outputs) const;
  [[nodiscard]] Report equilibrate_on(const detail::device::Space& space, const Cells& cells) const;
  [[nodiscard]] Report transport_on(const detail::device::Space& space, const Cells& cells,
                                    const Transport& outputs) const;

  std::shared_ptr<detail::batch::Engine> engine_;
};

}  // namespace chemlanes
