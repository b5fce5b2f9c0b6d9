#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>

#include "chemlanes/batch/arguments/call.hpp"
#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/passes/one_cell_queue.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/lanes/team_lanes.hpp"
#include "chemlanes/support/float_environment.hpp"

// Anything in this namespace may change in any release.
namespace chemlanes::experimental {

/// Solver::advance() for one cell at a time, inside the caller's own kernel and by the caller's team. Make it
/// on the host, from a solver with team lanes that outlives it, and capture it by value.
class TeamSolver {
 public:
  /// Throws InputError as Solver::advance() does.
  TeamSolver(const Solver& solver, const Cells& cells, double dt)
      : problem_(solver.engine().problem()),
        data_(detail::batch::check_advance(solver, cells, dt)),
        workspace_size_(solver.engine().workspace().doubles) {
    // Compiled lanes have the team's tables too.
    if (!solver.engine().runtime() || solver.runs_on_device() != on_gpu)
      throw InputError("a TeamSolver needs a solver with team lanes, on Kokkos' default execution space");
    if (data_.chemical_time) throw InputError("a TeamSolver gives no chemical_time; call Solver::rates()");
    data_.for_each_array([&](const auto& array, detail::batch::Use /*use*/) {
      if (array && !solver.engine().runtime()->holds(&array({}, 0)))
        throw InputError("on a GPU, a TeamSolver's arrays must be in the device's memory");
      if (array.pointers && solver.runs_on_device())
        throw InputError(
            "on a GPU, a TeamSolver takes a base with strides, not one pointer for each species");
    });
  }

  /// The doubles that a team needs to itself while it advances a cell. On a GPU they must be in global
  /// memory: a view, or scratch of level 1.
  [[nodiscard]] std::size_t workspace_size() const { return workspace_size_; }

  /// What advance() needs to be left of the team's scratch of level 0.
  [[nodiscard]] KOKKOS_INLINE_FUNCTION static constexpr std::size_t scratch_bytes() {
    return sizeof(double) * (detail::TeamLanes<int>::scratch_size + 1);
  }

  /// Advances the cell with this number. Every thread of the team, whose vector length must be 1, calls it
  /// and gets the cell's status. It begins and ends with a barrier.
  template <class Member>
  KOKKOS_INLINE_FUNCTION int advance(const Member& member, std::int64_t cell, double* workspace) const {
#ifndef CHEMLANES_ON_DEVICE
    const detail::QuietFloats quiet;
#endif
    using Team = detail::TeamLanes<Member>;
    auto rest = member.team_shmem();  // A copy, so that the scratch is free again afterwards.
    auto* scratch = static_cast<double*>(rest.get_shmem(sizeof(double) * Team::scratch_size));
    if (!scratch || !workspace || cell < 0 || cell >= data_.count) return status::invalid_state;
    const Team team(member, 0, scratch);
    const detail::Workspace<Team> lanes(team, typename Team::Vector(workspace));
    lanes.sync();
    detail::batch::OneCellQueue queue(cell);
    detail::batch::advance_one_cell(lanes, problem_, data_, queue);
    return static_cast<int>(lanes.broadcast(queue.status()));
  }

 private:
  static constexpr bool on_gpu =
      !Kokkos::SpaceAccessibility<Kokkos::DefaultExecutionSpace, Kokkos::HostSpace>::accessible;

  detail::batch::Problem problem_;
  detail::batch::CellData data_;
  std::size_t workspace_size_;
};

}  // namespace chemlanes::experimental
