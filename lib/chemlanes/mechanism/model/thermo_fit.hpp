#pragma once

#include <vector>

#include "chemlanes/mechanism/model/model.hpp"

// Evaluates a species' thermo data as the file gives them, for checks and conversions.
namespace chemlanes::detail::mechanism {

/// A species' dimensionless properties: cp / R, h / RT and s / R.
struct Properties {
  double capacity = 0, enthalpy = 0, entropy = 0;
};

/// By one of the ranges of a Thermo, wherever the temperature lies.
[[nodiscard]] Properties evaluate_range(ThermoModel model, const std::vector<double>& range,
                                        double temperature);

/// By the range that holds the temperature, or else the nearest.
[[nodiscard]] Properties evaluate_thermo(const Thermo& thermo, double temperature);

}  // namespace chemlanes::detail::mechanism
