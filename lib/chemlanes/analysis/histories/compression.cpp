#include "chemlanes/analysis/histories/compression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chemlanes/error.hpp"
#include "chemlanes/kinetics/plan/thermo_plan.hpp"

namespace chemlanes::detail::analysis {
namespace {

using batch::VolumeCurve;

/// The logarithm of the ratio of pressures across one piece of a drift. Its cubic is then right to 3e-7.
constexpr double drift_per_piece = 0.05;

int drift_pieces(double pressure_rise, double until) {
  return static_cast<int>(std::ceil(std::log1p(pressure_rise * until) / drift_per_piece));
}

void add_piece(VolumeCurve& curve, double volume, double slope = 0, double square = 0, double cube = 0) {
  curve.coefficients.insert(curve.coefficients.end(), {volume, slope, square, cube});
}

VolumeCurve table_curve(const Compression& table) {
  const std::vector<double>&times = table.times, &volumes = table.volumes;
  VolumeCurve curve;
  if (times.front() > 0) {
    curve.starts.push_back(0);
    add_piece(curve, 1);
  }
  for (std::size_t i = 0; i < times.size(); ++i) {
    const double slope = i + 1 < times.size() ? (volumes[i + 1] - volumes[i]) / (times[i + 1] - times[i]) : 0;
    curve.starts.push_back(times[i] - table.start());
    add_piece(curve, volumes[i] / volumes.front(), slope / volumes.front());
  }
  return curve;
}

/// One mixture's way along its isentrope, with its composition frozen.
class Isentrope {
 public:
  Isentrope(const kinetics::ThermoPlan& thermo, const std::vector<double>& weights,
            const double* mass_fractions, double temperature)
      : thermo_(thermo), initial_temperature_(temperature) {
    for (int k = 0; k < count_of(weights); ++k) {
      if (!(mass_fractions[k] > 0)) continue;
      amounts_.emplace_back(k, mass_fractions[k] / weights[k]);
      total_ += amounts_.back().second;
    }
  }

  /// Goes on to this logarithm of the relative pressure, in one step of the classical Runge-Kutta method.
  void compress_to(double log_pressure) {
    const double step = log_pressure - log_pressure_, y = log_temperature_;
    const double a = exponent(y), b = exponent(y + step * a / 2), c = exponent(y + step * b / 2);
    log_temperature_ += step * (a + 2 * b + 2 * c + exponent(y + step * c)) / 6;
    log_pressure_ = log_pressure;
  }

  [[nodiscard]] double volume() const { return std::exp(log_temperature_ - log_pressure_); }
  /// The slope of the volume by the relative pressure.
  [[nodiscard]] double volume_slope() const {
    return volume() * (exponent(log_temperature_) - 1) * std::exp(-log_pressure_);
  }

 private:
  /// d ln T / d ln p, which is R / cp. Extrapolated fits must not take cp below that of an atom.
  [[nodiscard]] double exponent(double log_temperature) const {
    const double temperature = initial_temperature_ * std::exp(log_temperature);
    double capacity = 0;
    for (const auto& [k, amount] : amounts_) capacity += amount * thermo_.evaluate(k, temperature).capacity;
    return 1 / std::max(2.5, capacity / total_);
  }

  const kinetics::ThermoPlan& thermo_;
  std::vector<std::pair<int, double>> amounts_;
  double total_ = 0, initial_temperature_;
  double log_pressure_ = 0, log_temperature_ = 0;
};

/// Hermite's cubics between points on each mixture's isentrope.
VolumeCurve drift_curve(const Mechanism& mechanism, const States& states, double rise, double until) {
  VolumeCurve curve;
  const int pieces = drift_pieces(rise, until);
  for (int i = 0; i < pieces; ++i)
    curve.starts.push_back(std::expm1(std::log1p(rise * until) * i / pieces) / rise);
  curve.starts.push_back(pieces > 0 ? until : 0);

  const kinetics::ThermoPlan thermo(mechanism.model());
  const std::vector<double> weights = mechanism.molecular_weights();
  for (std::int64_t cell = 0; cell < states.size(); ++cell) {
    Isentrope gas(thermo, weights, &states.mass_fractions[cell * weights.size()], states.temperature[cell]);
    for (int i = 0; i < pieces; ++i) {
      const double length = curve.starts[i + 1] - curve.starts[i];
      const double volume = gas.volume(), slope = rise * gas.volume_slope();
      gas.compress_to(std::log1p(rise * curve.starts[i + 1]));
      const double secant = (gas.volume() - volume) / length, last_slope = rise * gas.volume_slope();
      add_piece(curve, volume, slope, (3 * secant - 2 * slope - last_slope) / length,
                (slope + last_slope - 2 * secant) / length / length);
    }
    add_piece(curve, gas.volume());
  }
  return curve;
}

}  // namespace

void check_compression(const Solver& solver, const Compression& compression) {
  const std::vector<double>& volumes = compression.volumes;
  if (volumes.size() != compression.times.size()) {
    throw InputError(fmt::format("the volume history has {} times, but {} volumes", compression.times.size(),
                                 volumes.size()));
  }
  batch::check_times("the volume history's times", compression.times);
  for (std::size_t i = 0; i < volumes.size(); ++i) {
    if (volumes[i] > 0 && std::isfinite(volumes[i])) continue;
    throw InputError(
        fmt::format("volume number {} of the history is {}, but must be above 0", i + 1, volumes[i]));
  }
  if (!(compression.pressure_rise >= 0 && compression.pressure_rise <= 1e12))
    throw InputError(
        "the pressure rise must be from 0 to 1e12 a second; give a falling pressure as a volume history");
  if (compression.pressure_rise > 0 && !volumes.empty())
    throw InputError("give a volume history or a pressure rise, but not both");
  if (compression.moves() && solver.options().reactor != Reactor::constant_volume)
    throw InputError("a volume history or a pressure rise needs the reactor constant-volume");
}

std::int64_t volume_doubles(const Compression& compression, double until) {
  if (!std::isfinite(compression.pressure_rise * until))
    throw InputError("the pressure would rise beyond any number; end the integration earlier");
  return std::int64_t{VolumeCurve::terms} * drift_pieces(compression.pressure_rise, until);
}

VolumeCurve volume_curve(const Mechanism& mechanism, const States& states, const Compression& compression,
                         double until) {
  if (!compression.times.empty()) return table_curve(compression);
  return compression.moves() ? drift_curve(mechanism, states, compression.pressure_rise, until)
                             : VolumeCurve();
}

}  // namespace chemlanes::detail::analysis
