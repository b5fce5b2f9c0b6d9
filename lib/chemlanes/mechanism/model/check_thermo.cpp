#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/mechanism/model/thermo_fit.hpp"

namespace chemlanes::detail::mechanism {
namespace {

void check_ranges(const Species& species) {
  const Thermo& thermo = species.thermo;
  const auto require = [&](bool condition, std::string_view need) {
    if (!condition) fail(species.place, fmt::format("the thermo data of '{}' need {}", species.name, need));
  };
  require(!thermo.ranges.empty() && thermo.temperatures.size() == thermo.ranges.size() + 1,
          "one more temperature than sets of coefficients");
  require(thermo.model == ThermoModel::nasa9 || thermo.ranges.size() <= 2,
          "one or two ranges; only NASA9 has more");
  require(std::is_sorted(thermo.temperatures.begin(), thermo.temperatures.end()) &&
              thermo.temperatures[0] >= 0 && thermo.temperatures[1] > 0,
          "temperatures that rise from 0 K or above");
  for (const auto& range : thermo.ranges) {
    require(std::all_of(range.begin(), range.end(), [](double value) { return std::isfinite(value); }),
            "finite coefficients");
  }
  require(thermo.model != ThermoModel::constant_cp || thermo.ranges[0][0] > 0, "a T0 above 0 K");
}

/// Adds each break point at which the fit jumps by more than Cantera's thresholds.
void find_jumps(const Species& species, WarningGroup& jumps) {
  const Thermo& thermo = species.thermo;
  for (std::size_t i = 1; i < thermo.ranges.size(); ++i) {
    const double temperature = thermo.temperatures[i];
    const Properties below = evaluate_range(thermo.model, thermo.ranges[i - 1], temperature);
    const Properties above = evaluate_range(thermo.model, thermo.ranges[i], temperature);
    const Properties jump{above.capacity - below.capacity, above.enthalpy - below.enthalpy,
                          above.entropy - below.entropy};
    const double capacity = std::abs(below.capacity);
    if (std::abs(jump.capacity) > 0.01 * capacity + 1e-6 ||
        std::abs(jump.enthalpy) > 0.001 * capacity + 1e-6 ||
        std::abs(jump.entropy) > 0.001 * (std::abs(below.entropy) + capacity)) {
      jumps.add(species.place,
                fmt::format("{} at {} K, by {:.2g} in cp/R, {:.2g} in h/RT and {:.2g} in s/R", species.name,
                            temperature, jump.capacity, jump.enthalpy, jump.entropy));
    }
  }
}

}  // namespace

void check_thermo(Model& model) {
  WarningGroup jumps("These thermo fits jump where their ranges meet:");
  for (const Species& species : model.species) {
    check_ranges(species);
    find_jumps(species, jumps);
  }
  jumps.report(model.warnings);
}

}  // namespace chemlanes::detail::mechanism
