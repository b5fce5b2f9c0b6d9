#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

#include "chemlanes/mechanism/mechanism.hpp"
#include "chemlanes/reactor/plan/reactor_plan.hpp"
#include "chemlanes/reactor/stirred_reactor.hpp"
#include "chemlanes/reactor/volume_reactor.hpp"
#include "support/host_lanes.hpp"

namespace chemlanes::detail::reactor {
namespace {

using Lanes = testing::HostLanes<double>::Lanes;
using Reactor = VolumeReactor<StirredReactor<>>;
using Numbers = std::vector<double>;

/// A stage solves (shift M - J) x = b + weight df/dt. This holds its x against differences of f along (x,
/// weight), which tests the Jacobian, the slope in time and the elimination together.
void expect_exact_stage(bool moves, bool fixed_temperature) {
  const Mechanism mechanism = read_mechanism("tests/kinetics/every-form.yaml");
  ReactorSettings settings;
  settings.constant_pressure = settings.holds_enthalpy = !moves;
  settings.fixed_temperature = fixed_temperature;
  TableContext context;
  const ReactorTables tables = plan_reactor(mechanism.model(), settings, context).tables;
  const WorkLayout work{moves ? 1 : 0, context.workspace.take(tables.step.unknowns)};
  testing::HostLanes<double> memory(context.workspace);
  const Lanes lanes = memory.lanes();

  constexpr double time = 3e-7, shift = 5e6, weight = 2e-7;
  const int species = tables.species.size, amounts = work.unknowns + species;
  std::mt19937 random(3);
  std::uniform_real_distribution<double> share(0.05, 1);
  double* const gas = lanes[tables.step.state];
  double total = 0;
  for (int k = 0; k < species; ++k) {
    total += gas[k] = 0.01 * share(random);
    lanes[tables.sources][k] = 1e4 * share(random);
  }
  gas[species] = 1400;
  gas[species + 1] = total;
  Reactor::Invariants<double> invariants = Reactor::start(lanes, tables, gas_state(1400.0, total, 2e5, true));
  invariants.volume = {1e-7, {0.9, -4e5, 3e11, -1e17}};
  Numbers state(gas, gas + tables.step.unknowns);
  state.insert(state.begin(), work.unknowns, 1.02);

  Reactor::Equations<Lanes> equations(lanes, tables, invariants, {!moves}, work);
  Numbers slope(state.size()), right(state.size());
  equations.linearise({time, 1 / shift, false}, state.data(), shift, slope.data());
  for (int i = 0; i < amounts; ++i) right[i] = 0.1 * shift * state[i] * share(random);
  Numbers x = right;
  equations.add_time_slope(weight, x.data());
  equations.solve(x.data(), detail::Digits::all);

  Numbers change(state.size());
  constexpr double step = 1e-4;
  for (const auto& [offset, factor] : {std::pair(-2, 1.0), {-1, -8.0}, {1, 8.0}, {2, -1.0}}) {
    Numbers moved = state, f(state.size());
    for (std::size_t i = 0; i < x.size(); ++i) moved[i] += offset * step * x[i];
    equations.add_slope(time + offset * step * weight, moved.data(), f.data());
    for (std::size_t i = 0; i < x.size(); ++i) change[i] += factor / (12 * step) * f[i];
  }
  double total_change = 0;
  for (int i = 0; i < amounts; ++i) {
    EXPECT_NEAR(shift * x[i] - change[i], right[i], 1e-7 * (shift * state[i] + std::abs(slope[i]))) << i;
    if (i >= work.unknowns) total_change += x[i];
  }
  EXPECT_NEAR(fixed_temperature ? x[amounts] : change[amounts], 0, 1e-5);
  EXPECT_NEAR(x[amounts + 1], total_change, 1e-12 * total);
}

TEST(VolumeReactor, HasAnExactJacobian) {
  expect_exact_stage(true, false);
  expect_exact_stage(true, true);
}

TEST(StirredReactor, HasAnExactJacobian) {
  expect_exact_stage(false, false);
  expect_exact_stage(false, true);
}

}  // namespace
}  // namespace chemlanes::detail::reactor
