#include "chemlanes/batch/engines/compiled/compiled_plan.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/compiled/generator/generate.hpp"

namespace chemlanes::detail::batch {
namespace {

struct SizeLimit {
  int species, reactions;

  [[nodiscard]] bool admits(const mechanism::Model& model) const {
    return count_of(model.species) <= species && count_of(model.reactions) <= reactions;
  }
};

/// A solve keeps every unknown in a thread's registers, and the time to compile grows faster than the code.
constexpr SizeLimit automatic_limit{110, 800}, hard_limit{200, 2000};

compiled::InFloats in_floats(const Options& options) {
  if (!allows_float_matrix(options)) return compiled::InFloats::nothing;
  if (!allows_short_constants(options)) return compiled::InFloats::matrix;
  return options.rtol < 1e-4 ? compiled::InFloats::matrix_and_rate_constants
                             : compiled::InFloats::also_small_solves;
}

std::string kernel_source(const compiled::GeneratedCode& code) {
  return fmt::format(R"(#define CHEMLANES_GENERATED
#include "chemlanes/batch/engines/compiled/compiled_kernel.hpp"

using namespace chemlanes::detail;
using namespace chemlanes::detail::compiled;
using kinetics::Gas;

{}
#ifdef CHEMLANES_GPU_COMPILER
CHEMLANES_GENERATED_KERNEL(Code)
#endif
)",
                     code.source);
}

}  // namespace

bool suits_compiled_lanes(const Mechanism& mechanism) { return automatic_limit.admits(mechanism.model()); }

CompiledPlan plan_compiled(const Mechanism& mechanism, const Options& options, TableStore store,
                           bool cells_have_multipliers) {
  const mechanism::Model& model = mechanism.model();
  if (!hard_limit.admits(model)) {
    throw NeedsTeamLanes(
        fmt::format("compiled lanes take up to {} species and {} reactions, but the mechanism has {} and {}",
                    hard_limit.species, hard_limit.reactions, model.species.size(), model.reactions.size()));
  }
  PlacedProblem placed(mechanism, options, Target(), std::move(store));
  reactor::ReactorTables& tables = placed.problem.reactor;
  const bool multiplied = !options.rate_multipliers.empty();
  tables.kinetics.common_multipliers = placed.context.store.add(
      multiplied ? options.rate_multipliers : std::vector(model.reactions.size(), 1.0));

  reactor::ReactorSettings reactor;
  reactor.constant_pressure = tables.kinetics.constant_pressure;
  reactor.holds_enthalpy = tables.holds_enthalpy;
  reactor.fixed_temperature = tables.fixed_temperature;
  compiled::GeneratedCode code;
  try {
    code = compiled::generate_code(model, reactor, in_floats(options), multiplied || cells_have_multipliers);
  } catch (const std::logic_error& error) {
    throw NeedsTeamLanes(fmt::format("no code can be generated for this mechanism ({})", error.what()));
  }
  const compiled::CellLayout layout(code.shape);

  CompiledPlan plan;
  plan.context = std::move(placed.context);
  plan.problem = placed.problem;
  plan.source = kernel_source(code);
  plan.options = {"--fmad=true"};
  plan.threads_per_block = code.shape.threads;
  plan.shared_table_bytes = code.shape.shared_table_bytes();
  plan.shared_bytes_per_thread = sizeof(double) * layout.shared_doubles;
  plan.workspace_bytes_per_thread = sizeof(double) * layout.global_doubles;
  return plan;
}

}  // namespace chemlanes::detail::batch
