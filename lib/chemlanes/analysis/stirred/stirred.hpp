#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/analysis/study.hpp"

namespace chemlanes::detail::analysis {

/// How a stirred reactor may end, beside the statuses of status.hpp, of which `advanced` means steady.
namespace stirred_status {
/// It is steady, but has blown out or was never lit: it is adiabatic, and has gained under a twentieth of the
/// temperature that its feed would at equilibrium.
inline constexpr int blown_out = 3;
inline constexpr int oscillates = 4;  ///< It has no steady state to settle to.
}  // namespace stirred_status

/// What fills the reactor at first.
enum class StirredStart { equilibrium, feed };

/// The state is NaN unless the status is `advanced`, `repaired` or `blown_out`.
struct StirredStates {
  std::vector<double> temperature;
  std::vector<double> mass_fractions;  ///< By cell, then species.
  std::vector<int> status;
  std::vector<std::int64_t> steps;
};

/// The states that stirred reactors settle to. The solver must be for constant pressure; with a fixed
/// temperature, each reactor has its feed's. `feeds` has pressures, and each feed has a residence time above
/// 0.
[[nodiscard]] StirredStates find_stirred_states(const Solver& solver, const States& feeds,
                                                const std::vector<double>& residence_times,
                                                StirredStart start = StirredStart::equilibrium,
                                                const Progress& progress = {});

}  // namespace chemlanes::detail::analysis
