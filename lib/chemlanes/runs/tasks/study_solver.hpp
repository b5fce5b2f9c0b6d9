#pragma once

#include <memory>
#include <vector>

#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/analysis/study.hpp"
#include "chemlanes/batch/engines/choice.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"

namespace chemlanes::detail::runs {

/// The solver of `ignition` or `stirred`. It starts Kokkos if its lanes need that.
struct StudySolver {
  StudySolver(const Mechanism& mechanism, const Options& wanted)
      : session(batch::needs_kokkos(analysis::study_options(wanted))
                    ? std::make_unique<device::KokkosSession>(wanted.threads)
                    : nullptr),
        solver(mechanism, analysis::study_options(wanted)) {}

  /// The options, with every automatic choice made.
  [[nodiscard]] Options options() const {
    Options chosen = solver.options();
    chosen.device = solver.runs_on_device() ? DeviceKind::gpu : DeviceKind::cpu;
    if (session && chosen.lanes == Lanes::team) chosen.threads = device::KokkosSession::host_threads();
    return chosen;
  }

  std::unique_ptr<device::KokkosSession> session;
  Solver solver;
};

inline void append_mixture(const analysis::Conditions& conditions, const std::vector<double>& mass_fractions,
                           analysis::States& states) {
  states.temperature.push_back(conditions.temperature);
  states.pressure.push_back(conditions.pressure);
  states.mass_fractions.insert(states.mass_fractions.end(), mass_fractions.begin(), mass_fractions.end());
}

}  // namespace chemlanes::detail::runs
