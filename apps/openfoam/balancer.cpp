#include "balancer.hpp"

#include "entries.hpp"

#if CHEMLANES_HAS_MPI
#include "chemlanes/distributed.h"
#endif

namespace chemlanes::foam {
namespace {

void refuse(const std::string& cause) {
  FatalErrorIn("chemlanes") << "loadBalancing is on, but " << cause.c_str() << Foam::exit(Foam::FatalError);
}

}  // namespace

#if CHEMLANES_HAS_MPI
namespace {

/// Open MPI's handles are pointers and MPICH's are numbers, so a mix of the two would crash in the next call.
bool runs_on_our_mpi() {
#ifdef OPEN_MPI
  constexpr bool built_for_open_mpi = true;
#else
  constexpr bool built_for_open_mpi = false;
#endif
  std::string version(1 << 14, '\0');  // Either library's longest.
  int length = 0, running = 0;
  MPI_Get_library_version(version.data(), &length);
  MPI_Initialized(&running);
  return running != 0 && (version.find("Open MPI") != std::string::npos) == built_for_open_mpi;
}

}  // namespace

Balancer::Balancer(const chemlanes_solver* solver, int ranks) {
  if (!runs_on_our_mpi())
    refuse("the plug-in was built with another MPI than OpenFOAM's. Name that one to CMake with -DMPI_HOME.");
  int world = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &world);
  if (world != ranks) refuse("the case has only some of the job's ranks, and balancing needs them all.");
  chemlanes_balancer* balancer = nullptr;
  check(chemlanes_balancer_create(solver, MPI_COMM_WORLD, &balancer));
  handle_.reset(balancer, chemlanes_balancer_destroy);
  Foam::Info << "chemlanes: balancing the load over " << ranks << " ranks" << Foam::endl;
}

int Balancer::advance(const chemlanes_cells& cells, double dt, chemlanes_report& report) {
  return chemlanes_balancer_advance(handle_.get(), &cells, dt, &report);
}

std::string Balancer::describe_loans() const {
  chemlanes_balance balance{};
  balance.size = sizeof balance;
  check(chemlanes_balancer_get_balance(handle_.get(), &balance));
  return balance.borrowed > 0 ? std::to_string(balance.borrowed) + " cells borrowed"
                              : std::to_string(balance.lent) + " cells lent";
}
#else
Balancer::Balancer(const chemlanes_solver*, int) { refuse("the plug-in was built without MPI."); }
int Balancer::advance(const chemlanes_cells&, double, chemlanes_report&) { return CHEMLANES_INPUT_ERROR; }
std::string Balancer::describe_loans() const { return {}; }
#endif

}  // namespace chemlanes::foam
