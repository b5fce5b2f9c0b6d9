#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "chemlanes/batch/options.hpp"
#include "chemlanes/batch/passes/job.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/mechanism/mechanism.hpp"

namespace chemlanes::detail::batch {

/// Compiled lanes cannot run this mechanism on this GPU, but team lanes can.
class NeedsTeamLanes : public InputError {
 public:
  explicit NeedsTeamLanes(const std::string& cause) : InputError(cause + "; use team lanes") {}
};

/// A kernel for one mechanism and reactor, with all that it takes to compile and launch it.
struct CompiledPlan {
  TableContext context;  ///< Keeps the problem's tables alive.
  Problem problem;
  /// Defines a kernel, as CHEMLANES_GENERATED_KERNEL says.
  std::string source;
  std::vector<std::string> options;    ///< The options for NVRTC.
  int threads_per_block = 0;           ///< The most threads; any multiple of 32 will do.
  std::size_t shared_table_bytes = 0;  ///< What each block takes beside its threads' shares.
  std::size_t shared_bytes_per_thread = 0, workspace_bytes_per_thread = 0;
};

/// The options are checked ones. The kernel takes rate multipliers if they have some, or if the cells do.
/// Throws NeedsTeamLanes.
[[nodiscard]] CompiledPlan plan_compiled(const Mechanism& mechanism, const Options& options, TableStore store,
                                         bool cells_have_multipliers = false);

/// Whether compiled lanes are faster than team lanes for this mechanism, and compile in a bearable time.
[[nodiscard]] bool suits_compiled_lanes(const Mechanism& mechanism);

}  // namespace chemlanes::detail::batch
