#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "chemlanes/analysis/histories/compression.hpp"

namespace chemlanes::detail::analysis {

/// What marks the moment of ignition.
struct Criterion {
  enum class Kind {
    temperature_slope,  ///< The greatest dT/dt.
    pressure_slope,     ///< The greatest dp/dt. The reactor must not hold its pressure.
    species_peak,       ///< The greatest mass fraction of the species.
    species_slope,      ///< Its steepest rise.
    species_onset,      ///< Its tangent there, taken back to its initial value.
    temperature_gain    ///< The first time that T has risen by `gain`.
  };

  Kind kind = Kind::temperature_slope;
  int species = -1;
  double gain = 0;  ///< K, above 0.
};

struct IgnitionSearch {
  Criterion criterion;
  double until = 10;  ///< A later ignition has no delay.
  Compression compression = {};
};

struct Ignition {
  std::optional<double> delay;
  int status = status::advanced;  ///< As in status.hpp.
  bool lacks_peak = false;        ///< The mixture reacts, but the criterion's species has no peak or no rise.
  std::int64_t steps = 0;
  double event_time = 0;  ///< When the peak or the gain came. Only an onset's delay differs from it.
};

[[nodiscard]] std::vector<Ignition> find_ignitions(const Solver& solver, const States& states,
                                                   const IgnitionSearch& search,
                                                   const Progress& progress = {});

struct Sensitivities {
  /// d ln(delay) / d ln(k) with both directions scaled, by cell, then reaction. It is NaN in a cell with no
  /// delay above 0, and where a perturbed mixture failed or had none.
  std::vector<double> values;
  std::vector<std::int64_t> steps;  ///< By cell.
};

/// Takes central differences, with every reaction a little faster and a little slower than in `states`.
/// `ignitions` is what find_ignitions() gave for the same arguments.
[[nodiscard]] Sensitivities find_sensitivities(const Solver& solver, const States& states,
                                               const IgnitionSearch& search,
                                               const std::vector<Ignition>& ignitions,
                                               const Progress& progress = {});

}  // namespace chemlanes::detail::analysis
