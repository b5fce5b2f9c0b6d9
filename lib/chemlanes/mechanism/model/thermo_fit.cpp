#include "chemlanes/mechanism/model/thermo_fit.hpp"

#include <cmath>

namespace chemlanes::detail::mechanism {
namespace {

/// The coefficients of a range in NASA9's terms, which include those of the other models.
std::vector<double> as_nasa9(ThermoModel model, std::vector<double> range) {
  if (model == ThermoModel::nasa7) range.insert(range.begin(), 2, 0.0);
  if (model == ThermoModel::constant_cp) {
    const double capacity = range[3] / gas_constant;
    return {0,
            0,
            capacity,
            0,
            0,
            0,
            0,
            range[1] / gas_constant - capacity * range[0],
            range[2] / gas_constant - capacity * std::log(range[0])};
  }
  if (model != ThermoModel::shomate) return range;
  const double scale = 1e3 / gas_constant;  // From J/mol/K, with temperatures in kK.
  return {range[4] * 1e6 * scale,
          0,
          range[0] * scale,
          range[1] * 1e-3 * scale,
          range[2] * 1e-6 * scale,
          range[3] * 1e-9 * scale,
          0,
          range[5] * 1e3 * scale,
          (range[6] - range[0] * std::log(1e3)) * scale};
}

}  // namespace

Properties evaluate_range(ThermoModel model, const std::vector<double>& range, double temperature) {
  const std::vector<double> nasa9 = as_nasa9(model, range);
  const double logarithm = std::log(temperature);
  Properties sum{0, nasa9[7] / temperature, nasa9[8]};
  for (int power = -2; power <= 4; ++power) {
    const double term = nasa9[power + 2] * std::pow(temperature, power);
    sum.capacity += term;
    sum.enthalpy += power == -1 ? term * logarithm : term / (power + 1);
    sum.entropy += power == 0 ? term * logarithm : term / power;
  }
  return sum;
}

Properties evaluate_thermo(const Thermo& thermo, double temperature) {
  std::size_t i = 0;
  while (i + 1 < thermo.ranges.size() && temperature > thermo.temperatures[i + 1]) ++i;
  return evaluate_range(thermo.model, thermo.ranges[i], temperature);
}

}  // namespace chemlanes::detail::mechanism
