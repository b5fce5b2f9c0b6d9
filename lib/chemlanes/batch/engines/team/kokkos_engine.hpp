#pragma once

#include <Kokkos_Core.hpp>
#include <string>
#include <type_traits>

#include "chemlanes/batch/engines/team/kokkos_teams.hpp"
#include "chemlanes/batch/engines/team/team_engine.hpp"
#include "chemlanes/batch/engines/team/team_kernel.hpp"

namespace chemlanes::detail::batch {

/// Team lanes on Kokkos' default execution space.
template <class Tail>
class KokkosEngine final : public TeamEngine {
  /// Kokkos Kernels needs each matrix in one piece.
  static constexpr bool has_tiles = std::is_same_v<Tail, linear::PivotedTail>;
  static constexpr int stride = device::has_gpu && has_tiles ? gpu_stride : 1;

 public:
  KokkosEngine(const Mechanism& mechanism, const Options& options)
      : TeamEngine(mechanism, options, std::make_shared<device::KokkosRuntime>()) {
    start(team_shape_for(workspace(), has_tiles), stride);
  }

  void copy_cells(const CellCopy& copy) override {
    static const std::string label = "chemlanes::copy_cells";
    for_each({}, label, copy.cells.count, copy);
    runtime()->wait({});
  }

 private:
  void launch(const device::Space& space, TeamShape shape, const AdvanceCall& call) override {
    static const std::string labels[] = {"chemlanes::diagonal_pass", "chemlanes::quick_pass",
                                         "chemlanes::adaptive_pass"};
    const std::string& label = labels[static_cast<int>(call.queue.pass)];
    if (call.queue.pass == Pass::diagonal) {
      launch_teams<DiagonalTeamKernel<stride>>(label, *runtime(), space, shape, call);
    } else {
      launch_teams<TeamKernel<Tail, stride>>(label, *runtime(), space, shape, call);
    }
  }
  void launch(const device::Space& space, TeamShape shape, const AdvanceCall& call, AnyJob& job) override {
    job.launch_on_kokkos(*runtime(), space, shape, call);
  }
  void launch(const device::Space& space, std::int64_t count, const SortByStiffness& sort) override {
    static const std::string label = "chemlanes::sort_by_stiffness";
    for_each(space, label, count, sort);
  }
  void launch(const device::Space& space, std::int64_t count, const OrderByCost& order) override {
    static const std::string label = "chemlanes::order_by_cost";
    for_each(space, label, count, order);
  }

  [[nodiscard]] TeamShape team_shape_for(WorkspaceSize size, bool in_tiles) const override {
    return device::has_gpu ? choose_gpu_shape(size, device::multiprocessors(), in_tiles)
                           : TeamShape{1, 1, device::concurrency()};
  }

  template <class Body>
  void for_each(const device::Space& space, const std::string& label, std::int64_t count, const Body& body) {
    using Items = Kokkos::RangePolicy<device::KokkosSpace, Kokkos::IndexType<std::int64_t>>;
    Kokkos::parallel_for(label, Items(instance(space), 0, count), body);
  }

  device::KokkosSpace instance(const device::Space& space) {
    return static_cast<device::KokkosRuntime*>(runtime())->instance(space);
  }
};

}  // namespace chemlanes::detail::batch
