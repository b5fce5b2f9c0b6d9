#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chemlanes/analysis/mixtures/mixtures.hpp"

namespace chemlanes::detail::analysis {

/// One experiment in a shock tube or a compression machine.
struct Shot {
  Conditions conditions;
  std::vector<double> mass_fractions;
  std::string mixture;  ///< Names the mixture in a legend.
  std::optional<double> measured_delay;
  std::vector<std::string> carried;  ///< The fields that go into the result beside the delay.
};

/// Mixtures that were given row by row. It answers as a MixtureGrid of one axis does.
struct ShotTable {
  std::vector<std::string> carried_headings;
  std::vector<Shot> shots;

  [[nodiscard]] std::vector<std::int64_t> shape() const { return {static_cast<std::int64_t>(shots.size())}; }
  [[nodiscard]] Conditions conditions(std::int64_t shot) const { return shots[shot].conditions; }
  [[nodiscard]] std::vector<double> mass_fractions(std::int64_t shot) const {
    return shots[shot].mass_fractions;
  }
};

}  // namespace chemlanes::detail::analysis
