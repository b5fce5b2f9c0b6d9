#include "chemlanes/analysis/openfoam/gas_fits.hpp"

#include <algorithm>
#include <cmath>

#include "chemlanes/mechanism/model/thermo_fit.hpp"
#include "chemlanes/transport/plan/polynomial_fit.hpp"
#include "chemlanes/transport/plan/species_transport.hpp"

namespace chemlanes::detail::analysis {
namespace {

using mechanism::Model, mechanism::Properties, mechanism::Species, mechanism::Thermo, mechanism::ThermoModel;
using Nasa7 = std::array<double, 7>;

/// Temperatures in the middles of equal steps, so that none lies where two ranges meet.
std::vector<double> samples(double low, double high) {
  std::vector<double> temperatures(100);
  const double step = (high - low) / static_cast<double>(temperatures.size());
  for (std::size_t i = 0; i < temperatures.size(); ++i)
    temperatures[i] = low + step * (static_cast<double>(i) + 0.5);
  return temperatures;
}

double median(std::vector<double> values, double if_empty) {
  std::sort(values.begin(), values.end());
  return values.empty() ? if_empty : values[values.size() / 2];
}

Properties evaluate(const Nasa7& fit, double temperature) {
  return evaluate_range(ThermoModel::nasa7, {fit.begin(), fit.end()}, temperature);
}

/// Fits the heat capacity. At the temperature `anchor` the enthalpy and entropy are those of `wanted`.
Nasa7 fit_range(const Thermo& thermo, double low, double high, double anchor, const Properties& wanted) {
  const std::vector<double> temperatures = samples(low, high);
  std::vector<double> capacities;
  capacities.reserve(temperatures.size());
  for (const double temperature : temperatures)
    capacities.push_back(evaluate_thermo(thermo, temperature).capacity);
  Nasa7 fit{};
  std::copy_n(transport::fit_polynomial(temperatures, capacities, 5, transport::Errors::absolute).begin(), 5,
              fit.begin());
  const Properties without_constants = evaluate(fit, anchor);
  fit[5] = (wanted.enthalpy - without_constants.enthalpy) * anchor;
  fit[6] = wanted.entropy - without_constants.entropy;
  return fit;
}

JanafFit fit_anew(const Thermo& thermo, const JanafRanges& ranges) {
  JanafFit fit;
  fit.low = fit_range(thermo, ranges.low, ranges.common, standard_temperature,
                      evaluate_thermo(thermo, standard_temperature));
  fit.high = fit_range(thermo, ranges.common, ranges.high, ranges.common, evaluate(fit.low, ranges.common));
  for (const double temperature : samples(ranges.low, ranges.high)) {
    const Properties exact = evaluate_thermo(thermo, temperature),
                     fitted = evaluate(temperature < ranges.common ? fit.low : fit.high, temperature);
    fit.error =
        std::max(fit.error, std::abs((fitted.enthalpy - exact.enthalpy) * temperature / exact.capacity));
  }
  return fit;
}

}  // namespace

JanafRanges usual_ranges(const Model& model) {
  constexpr double low = 200, highest = 6000;
  std::vector<double> commons, highs;
  for (const Species& species : model.species) {
    const std::vector<double>& ends = species.thermo.temperatures;
    if (ends.size() > 2 && ends[1] > 500 && ends[1] < 2500) commons.push_back(ends[1]);
    if (ends.back() >= 2500) highs.push_back(std::min(ends.back(), highest));
  }
  return {low, median(commons, 1000), median(highs, 3500)};
}

std::vector<JanafFit> fit_janaf(const Model& model, const JanafRanges& ranges) {
  std::vector<JanafFit> fits(model.species.size());
  for (std::size_t k = 0; k < fits.size(); ++k) {
    const Thermo& thermo = model.species[k].thermo;
    if (thermo.model == ThermoModel::nasa7 &&
        (thermo.ranges.front() == thermo.ranges.back() || thermo.temperatures[1] == ranges.common)) {
      std::copy_n(thermo.ranges.front().begin(), 7, fits[k].low.begin());
      std::copy_n(thermo.ranges.back().begin(), 7, fits[k].high.begin());
    } else {
      fits[k] = fit_anew(thermo, ranges);
    }
  }
  return fits;
}

// In Sutherland's law, sqrt(T) over the viscosity is a straight line in 1 / T.
SutherlandFit fit_sutherland(const Species& species) {
  const transport::PureGas gas(species);
  std::vector<double> x, y;
  for (const double temperature : samples(300, 2500)) {
    x.push_back(1 / temperature);
    y.push_back(std::sqrt(temperature) / gas.viscosity(temperature));
  }
  const std::vector<double> line = transport::fit_polynomial(x, y, 2, transport::Errors::relative);
  return {1 / line[0], line[1] / line[0]};
}

}  // namespace chemlanes::detail::analysis
