#pragma once

#include <array>
#include <vector>

#include "chemlanes/mechanism/model/model.hpp"

// Species' properties in the forms that OpenFOAM has.
namespace chemlanes::detail::analysis {

/// OpenFOAM mixes the species' coefficients before it evaluates them, so all must have the same two ranges.
/// It holds the temperature within them.
struct JanafRanges {
  double low, common, high;
};

/// Two NASA polynomials of 7 coefficients.
struct JanafFit {
  std::array<double, 7> low{}, high{};
  /// If the species was fitted anew: the largest error of its enthalpy over its heat capacity, in K.
  double error = 0;
};

/// The viscosity factor sqrt(T) / (1 + temperature / T), in Pa s. The defaults are air's.
struct SutherlandFit {
  double factor = 1.458e-6, temperature = 110.4;
};

/// The ranges that most species have, and that reach down to 200 K.
[[nodiscard]] JanafRanges usual_ranges(const mechanism::Model& model);

/// NASA7 data that fit these ranges are kept. Others are fitted anew, with their enthalpy and entropy of
/// formation exact.
[[nodiscard]] std::vector<JanafFit> fit_janaf(const mechanism::Model& model, const JanafRanges& ranges);

/// Fits kinetic theory's viscosity from 300 to 2500 K. The species must have transport data.
[[nodiscard]] SutherlandFit fit_sutherland(const mechanism::Species& species);

}  // namespace chemlanes::detail::analysis
