#pragma once

#include <cstdint>
#include <vector>

#include "chemlanes/analysis/study.hpp"

namespace chemlanes::detail::analysis {

/// How the volume of a closed reactor changes, by a table or by a drift. With neither, it is the solver's own
/// reactor. With one, the solver must be for constant volume.
struct Compression {
  /// The volume, in any unit, is linear between these rows, and constant before and after them. The times
  /// rise. If the first is negative the mixture starts then, and results are on the table's clock.
  std::vector<double> times, volumes;
  /// A shock tube's drift, in 1/s: the volume that would take the unreacted gas isentropically to
  /// p0 (1 + pressure_rise t). It is not negative.
  double pressure_rise = 0;

  [[nodiscard]] bool moves() const { return !times.empty() || pressure_rise != 0; }
  /// When the mixture starts.
  [[nodiscard]] double start() const { return times.empty() || times.front() > 0 ? 0 : times.front(); }
};

/// Throws InputError if the table or the drift is wrong, or does not suit the solver.
void check_compression(const Solver& solver, const Compression& compression);

/// How many doubles each cell adds to volume_curve().
[[nodiscard]] std::int64_t volume_doubles(const Compression& compression, double until);

/// The volume of these cells, in the time since their start. A drift ends at the time `until`.
[[nodiscard]] batch::VolumeCurve volume_curve(const Mechanism& mechanism, const States& states,
                                              const Compression& compression, double until);

}  // namespace chemlanes::detail::analysis
