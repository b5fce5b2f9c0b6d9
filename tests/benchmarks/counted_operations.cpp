#include "benchmarks/counted_operations.hpp"

#include "chemlanes/lanes/pack.hpp"

#include <ctime>

#include "chemlanes/batch/arguments/call.hpp"
#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/passes/one_cell_queue.hpp"
#include "chemlanes/transport/diffusion.hpp"
#include "chemlanes/transport/plan/transport_plan.hpp"

namespace chemlanes::benchmarks {
namespace {

double operations = 0;

struct Counted {
  double value = 0;

  Counted() = default;
  Counted(double number) : value(number) {}  // NOLINT(google-explicit-constructor): constants mix with it.

  static Counted count(double result, int cost = 1) {
    operations += cost;
    return result;
  }
  friend Counted operator+(Counted a, Counted b) { return count(a.value + b.value); }
  friend Counted operator-(Counted a, Counted b) { return count(a.value - b.value); }
  friend Counted operator*(Counted a, Counted b) { return count(a.value * b.value); }
  friend Counted operator/(Counted a, Counted b) { return count(a.value / b.value); }
  friend Counted sqrt(Counted a) { return count(std::sqrt(a.value)); }
  friend Counted mul_add(Counted a, Counted b, Counted c) {
    return count(std::fma(a.value, b.value, c.value), 2);
  }
  friend Counted mul_sub(Counted a, Counted b, Counted c) { return mul_add(-a, b, c); }

  friend Counted operator-(Counted a) { return -a.value; }
  friend bool operator<(Counted a, Counted b) { return a.value < b.value; }
  friend bool operator>(Counted a, Counted b) { return a.value > b.value; }
  friend bool operator<=(Counted a, Counted b) { return a.value <= b.value; }
  friend bool operator>=(Counted a, Counted b) { return a.value >= b.value; }
  friend bool operator==(Counted a, Counted b) { return a.value == b.value; }
  friend Counted abs(Counted a) { return std::abs(a.value); }
  friend Counted min(Counted a, Counted b) { return a < b ? a : b; }
  friend Counted max(Counted a, Counted b) { return a > b ? a : b; }
  friend Counted select(bool mask, Counted a, Counted b) { return mask ? a : b; }
  friend double& slot_of(Counted& a, int /*slot*/) { return a.value; }
  friend double slot_of(const Counted& a, int /*slot*/) { return a.value; }
  template <class Function>
  friend Counted map_bits(Counted a, const Function& function) {
    return detail::map_bits(a.value, function);
  }
};

}  // namespace

double operations_per_cell(const Solver& solver, Field field) {
  using CountingLanes = detail::Workspace<detail::SerialLanes<Counted>>;
  const std::int64_t count = std::min<std::int64_t>(field.size(), 1024);
  const detail::batch::CellData data = detail::batch::check_advance(solver, field.cells(0, count), field.dt);
  std::vector<Counted> memory(solver.engine().workspace().doubles);
  const CountingLanes lanes({}, memory.data());
  operations = 0;
  for (std::int64_t cell = 0; cell < count; ++cell) {
    detail::batch::OneCellQueue queue(cell);
    detail::batch::advance_one_cell<CountingLanes, detail::batch::OneCellQueue,
                                    detail::reactor::TableKernels<CountingLanes>>(
        lanes, solver.engine().problem(), data, queue);
  }
  return operations / static_cast<double>(count);
}

double transport_operations(const Mechanism& mechanism, bool thermal) {
  using namespace detail::transport;
  detail::TableContext context{{}, detail::TableStore(), {}};
  const TransportTables tables = plan_transport(mechanism.model(), {}, context);
  std::vector<Counted> memory(context.workspace.doubles),
      shares(tables.species.size, 1.0 / tables.species.size);
  const detail::Workspace<detail::SerialLanes<Counted>> lanes({}, memory.data());
  const Counted total = 1, temperature = 1500, pressure = 1e5;
  operations = 0;
  const auto gas = load_mixture(lanes, tables, shares.data(), total, temperature);
  viscosity(lanes, tables, gas);
  conductivity(lanes, tables, gas);
  average_diffusion(lanes, tables, gas, pressure, {});
  if (thermal) thermal_diffusion(lanes, tables, gas, pressure, shares.data());
  return operations;
}

double core_peak() {
  using Chains = detail::Pack<12>;
  constexpr int rounds = 20000000;
  volatile double unknown = 0.5;
  const detail::NativeVector factor(unknown);
  Chains sum(0.0);
  for (int slot = 0; slot < detail::slot_count<Chains>; ++slot) slot_of(sum, slot) = slot;
  const std::clock_t start = std::clock();  // CPU time, which other programs do not lengthen.
  Chains chains = sum;
  for (int round = 0; round < rounds; ++round) {
    CHEMLANES_UNROLL
    for (detail::NativeVector& chain : chains.parts) chain = detail::fused(chain, factor, factor);
  }
  sum = chains;
  for (int slot = 0; slot < detail::slot_count<Chains>; ++slot) unknown = slot_of(sum, slot);
  const double time = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return 2.0 * rounds * detail::slot_count<Chains> / time;
}

}  // namespace chemlanes::benchmarks
