#include "chemlanes/batch/engines/compiled/compiled_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/compiled/generator/generate.hpp"
#include "chemlanes/error.hpp"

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
  if (allows_short_constants(options)) return compiled::InFloats::matrix_and_rate_constants;
  return allows_float_matrix(options) ? compiled::InFloats::matrix : compiled::InFloats::nothing;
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

CompiledPlan plan_compiled(const Mechanism& mechanism, const Options& options, TableStore store) {
  const mechanism::Model& model = mechanism.model();
  if (!hard_limit.admits(model)) {
    throw InputError(
        fmt::format("compiled lanes take up to {} species and {} reactions, but the mechanism has {} and {}; "
                    "use team lanes",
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
  const compiled::GeneratedCode with_multipliers =
      compiled::generate_code(model, reactor, in_floats(options), true);
  const compiled::GeneratedCode code =
      multiplied ? with_multipliers : compiled::generate_code(model, reactor, in_floats(options), false);
  const compiled::CellLayout layout(code.shape), other_layout(with_multipliers.shape);

  CompiledPlan plan;
  plan.context = std::move(placed.context);
  plan.problem = placed.problem;
  plan.source = kernel_source(code);
  plan.multiplied_source = kernel_source(with_multipliers);
  plan.options = {"--fmad=true"};
  plan.threads_per_block = code.shape.threads;
  plan.shared_table_bytes = code.shape.shared_table_bytes();
  plan.shared_bytes_per_thread = sizeof(double) * layout.shared_doubles;
  plan.workspace_bytes_per_thread =
      sizeof(double) * std::max(layout.global_doubles, other_layout.global_doubles);
  return plan;
}

}  // namespace chemlanes::detail::batch
