#include "chemlanes/batch/engines/trace.hpp"

#include <utility>

#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/passes/one_cell_queue.hpp"
#include "chemlanes/support/float_environment.hpp"

namespace chemlanes::detail::batch {
namespace {

using OneLane = Workspace<SerialLanes<double>>;

class TracingQueue : public OneCellQueue {
 public:
  std::vector<TracedStep> steps;

  TracingQueue(const OneLane& lanes, const Problem& problem)
      : OneCellQueue(0), lanes_(lanes), problem_(problem), layout_(problem.reactor.step) {}

  void attempted(const integrator::Step<double>& step, const integrator::Attempt<double>& attempt,
                 bool accepted) {
    if (!step.wanted) return;
    const double temperature = lanes_[layout_.trial][problem_.reactor.kinetics.temperature_index()];
    const bool has_error = attempt.error > 0 && is_finite(attempt.error);
    steps.push_back({step.time, step.size, pass(), attempt.error,
                     accepted ? Verdict::accepted : cause_of_rejection(attempt), temperature,
                     has_error ? limiting_species(step) : -1});
  }

 private:
  [[nodiscard]] Verdict cause_of_rejection(const integrator::Attempt<double>& attempt) const {
    if (!is_finite(attempt.error)) return Verdict::not_finite;
    if (!attempt.resolved) return Verdict::unresolved;
    for (int k = 0; k < layout_.amounts; ++k) {
      if (lanes_[layout_.trial][k] < -layout_.tolerances[k].atol) return Verdict::negative_amount;
    }
    return attempt.error > 1 ? Verdict::large_error : Verdict::no_heat_capacity;
  }

  [[nodiscard]] int limiting_species(const integrator::Step<double>& step) const {
    const integrator::ErrorTerms<OneLane> terms{lanes_, layout_, problem_.method_of(pass()), step};
    const auto term = [&](int k) {
      return pass() == Pass::diagonal ? integrator::diagonal_of(lanes_, layout_)[k]
                                      : terms.squared(k, terms.load(k), lanes_[layout_.trial][k]);
    };
    return static_cast<int>(lanes_.argmax_abs(0, layout_.amounts, term).index);
  }

  const OneLane& lanes_;
  const Problem& problem_;
  const integrator::StepLayout& layout_;
};

}  // namespace

std::vector<TracedStep> trace_cell(const Engine& engine, const CellData& data) {
  const QuietFloats quiet;
  std::vector<double> memory(engine.workspace().doubles);
  const OneLane lanes({}, memory.data());
  TracingQueue queue(lanes, engine.problem());
  advance_one_cell(lanes, engine.problem(), data, queue);
  return std::move(queue.steps);
}

}  // namespace chemlanes::detail::batch
