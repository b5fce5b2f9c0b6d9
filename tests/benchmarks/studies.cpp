// The part of tools/benchmark_studies.py that needs the library:
//   benchmark_studies MECHANISM STUDY COMPOSITION cpu|gpu < doubles
// STUDY is dTdt or rise, for delays at constant volume, or isothermal or adiabatic, for stirred reactors. A
// cell's doubles are T and p, then its rate multipliers or its residence time. It prints JSON.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <optional>

#include "chemlanes/analysis/ignition/ignition.hpp"
#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/analysis/stirred/stirred.hpp"
#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/support/stopwatch.hpp"

namespace {

using namespace chemlanes;
using namespace chemlanes::detail::analysis;

struct Outcome {
  std::vector<double> results;  ///< The delays, or the steady temperatures; 0 where there is none.
  double steps = 0;
};

Outcome ignite(const Solver& solver, States states, const std::vector<double>& multipliers, bool by_rise) {
  states.rate_multipliers = multipliers;
  IgnitionSearch search;
  if (by_rise) search.criterion = {Criterion::Kind::temperature_gain, -1, 400};
  Outcome outcome;
  for (const Ignition& ignition : find_ignitions(solver, states, search)) {
    outcome.results.push_back(ignition.delay.value_or(0));
    outcome.steps += static_cast<double>(ignition.steps);
  }
  return outcome;
}

Outcome stir(const Solver& solver, const States& feeds, const std::vector<double>& residence_times) {
  const StirredStates found = find_stirred_states(solver, feeds, residence_times);
  Outcome outcome;
  for (std::int64_t i = 0; i < feeds.size(); ++i) {
    outcome.results.push_back(found.temperature[i] > 0 ? found.temperature[i] : 0);
    outcome.steps += static_cast<double>(found.steps[i]);
  }
  return outcome;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 5) {
    std::fputs("tools/benchmark_studies.py calls this program.\n", stderr);
    return 2;
  }
  const Mechanism mechanism = read_mechanism(arguments[1]);
  const std::string study = arguments[2];
  const bool ignites = study == "dTdt" || study == "rise", on_gpu = std::string(arguments[4]) == "gpu";
  std::vector<double> fractions = parse_composition(arguments[3], mechanism, "the composition");
  convert_to_mass_fractions(mechanism.molecular_weights(), fractions);

  States states;
  std::vector<double> row(2 + (ignites ? mechanism.reaction_count() : 1)), rest;
  while (std::fread(row.data(), sizeof(double), row.size(), stdin) == row.size()) {
    states.temperature.push_back(row[0]);
    states.pressure.push_back(row[1]);
    states.mass_fractions.insert(states.mass_fractions.end(), fractions.begin(), fractions.end());
    rest.insert(rest.end(), row.begin() + 2, row.end());
  }

  Options options;
  options.reactor = ignites ? Reactor::constant_volume : Reactor::constant_pressure;
  options.fixed_temperature = study == "isothermal";
  options.device = on_gpu ? DeviceKind::gpu : DeviceKind::cpu;
  options = study_options(options);
  std::optional<detail::device::KokkosSession> session;
  if (detail::batch::needs_kokkos(options)) session.emplace(1);
  const Solver solver(mechanism, options);
  const auto solve = [&] {
    return ignites ? ignite(solver, states, rest, study == "rise") : stir(solver, states, rest);
  };
  if (on_gpu) solve();  // The first call compiles the kernels.

  const detail::Stopwatch stopwatch;
  const std::clock_t start = std::clock();
  const Outcome outcome = solve();
  const double seconds =
      on_gpu ? stopwatch.seconds() : static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::printf("{\"seconds\": %.6g, \"steps\": %.0f, \"results\": [", seconds, outcome.steps);
  for (std::size_t i = 0; i < outcome.results.size(); ++i)
    std::printf("%s%.9g", i ? ", " : "", outcome.results[i]);
  std::printf("]}\n");
}
