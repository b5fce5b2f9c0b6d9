#pragma once

#include <Kokkos_Core.hpp>
#include <string>

#include "chemlanes/batch/engines/team/job_kernel.hpp"
#include "chemlanes/batch/engines/team/team_shape.hpp"
#include "chemlanes/device/kokkos.hpp"
#include "chemlanes/support/float_environment.hpp"

namespace chemlanes::detail::batch {

using KokkosTeams = Kokkos::TeamPolicy<device::KokkosSpace, Kokkos::LaunchBounds<resident_threads, 1>>;

template <class Kernel, class Call>
struct KokkosPass {
  Call call;
  int cells;  ///< How many cells a tile has.

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const KokkosTeams::member_type& member) const {
#ifndef CHEMLANES_ON_DEVICE
    const QuietFloats quiet;
#endif
    void* const scratch = member.team_shmem().get_shmem(team_scratch_bytes(cells));
    Kernel::run(member, static_cast<double*>(scratch), call);
  }
};

/// Queues a team kernel. The runtime is a KokkosRuntime.
template <class Kernel, class Call>
void launch_teams(const std::string& label, device::DeviceRuntime& runtime, const device::Space& space,
                  TeamShape shape, const Call& call) {
  KokkosTeams policy(static_cast<device::KokkosRuntime&>(runtime).instance(space), shape.teams,
                     shape.cells * shape.lanes);
  policy.set_scratch_size(0, Kokkos::PerTeam(team_scratch_bytes(shape.cells)));
  Kokkos::parallel_for(label, policy, KokkosPass<Kernel, Call>{call, shape.cells});
}

}  // namespace chemlanes::detail::batch
