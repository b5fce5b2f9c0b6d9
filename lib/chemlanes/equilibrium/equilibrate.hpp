#pragma once

#include "chemlanes/equilibrium/element_balance.hpp"
#include "chemlanes/reactor/energy.hpp"
#include "chemlanes/reactor/ideal_gas.hpp"

// Finds the temperature and the volume at which a mixture in equilibrium has the energy and the pressure that
// its reactor holds. Energies are as in reactor/energy.hpp.
namespace chemlanes::detail::equilibrium {

/// A mixture in equilibrium, and its derivatives as it stays so.
template <class Real>
struct Response {
  Real total, energy;
  Real frozen_cv;                                    ///< It is positive wherever the fits can be used.
  Real pressure_by_volume, pressure_by_temperature;  ///< d log p / d log v, and d log p / d log T
  Real energy_by_volume, energy_by_temperature;  ///< d energy / d log v, and d energy / d log T, both over T
};

/// It follows ElementBalance::solve().
template <class Lanes, class Real>
CHEMLANES_PHASE Response<Real> evaluate_response(const Lanes& lanes, const reactor::ReactorTables& tables,
                                                 const ElementBalance<Lanes>& balance,
                                                 const Real& temperature) {
  const double work = reactor::flow_work(tables);
  const auto mixture = reactor::mixture_energy<reactor::Also::capacity>(lanes, tables, work, temperature);
  // These become the derivatives of each log z.
  const auto by_volume = lanes[tables.step.trial], by_temperature = lanes[tables.step.slope];
  const kinetics::Temperature<Real> t = kinetics::expand_temperature(temperature);
  lanes.for_each(tables.species.size, [&](int k) CHEMLANES_BODY {
    by_volume[k] = 1.0;
    by_temperature[k] =
        t.value * kinetics::affinity_slope(kinetics::species_thermo(tables.kinetics.thermo, k, t), t);
  });
  balance.project(by_volume);
  balance.project(by_temperature);
  const auto weigh = [&](const auto& value) CHEMLANES_BODY {
    return lanes.sum(tables.species.size,
                     [&](int k) CHEMLANES_BODY { return lanes[tables.step.state][k] * value(k); });
  };
  const Real total = weigh([](int /*k*/) CHEMLANES_BODY { return 1.0; });
  const Real total_by_volume = weigh([&](int k) CHEMLANES_BODY { return by_volume[k]; });
  const Real total_by_temperature = weigh([&](int k) CHEMLANES_BODY { return by_temperature[k]; });
  // The projections are orthogonal, so the heat of the shifting reactions is a sum of squares, with no
  // cancellation.
  const Real reacting_cv = weigh([&](int k) CHEMLANES_BODY { return by_temperature[k] * by_temperature[k]; });
  return {total,
          mixture.value,
          mixture.second - (1 - work) * total,
          total_by_volume / total - 1.0,
          total_by_temperature / total + 1.0,
          total_by_temperature + (1 - work) * total_by_volume,
          mixture.second + reacting_cv + (1 - work) * total_by_temperature};
}

/// The temperatures between which the answer lies. As in reactor::temperature_from_energy(), a temperature at
/// which the fits have turned over is too hot, and a bracket may close on a jump of the fits.
template <class Real>
struct Bracket {
  using Mask = MaskOf<Real>;
  Real low = 0.0, high = infinity;
  Mask high_is_sound = Mask(false);

  CHEMLANES_INLINE void narrow(const Mask& wanted, const Real& temperature, const Mask& too_cold,
                               const Mask& sound) {
    const Mask too_hot = wanted && !too_cold;
    low = select(wanted && too_cold, temperature, low);
    high = select(too_hot, temperature, high);
    high_is_sound = (too_hot && sound) || (!too_hot && high_is_sound);
  }

  /// Newton's proposal if it is inside, or else the middle. Across a jump or a sharp dissociation Newton's
  /// method swings to and fro, so after a while every other step is a bisection.
  [[nodiscard]] CHEMLANES_INLINE Real next(const Real& newton, int iteration) const {
    const Mask bisects =
        !(newton > low && newton < high) || (Mask(iteration > 12 && iteration % 2 == 1) && low > 0.0);
    return select(bisects && high < infinity, 0.5 * (low + high), newton);
  }
};

template <class Real>
struct Equilibrium {
  reactor::GasState<Real> gas;
  Real energy, steps;
  MaskOf<Real> found, unusable_fits;  ///< With neither, the steps ran out.
};

/// Replaces the workspace's amounts by those at equilibrium. A cell is `found` only if its elements, its
/// energy and its pressure are all seen to be right.
template <class Lanes, class Real>
CHEMLANES_INLINE Equilibrium<Real> equilibrate(const Lanes& lanes, const reactor::ReactorTables& tables,
                                               const EquilibriumTables& own, const Table<int> columns,
                                               const reactor::GasState<Real>& start, const Real& energy,
                                               typename Lanes::Mask searching, double max_steps) {
  using Mask = typename Lanes::Mask;
  constexpr double tight = ElementBalance<Lanes>::tight, loose = 1e-5, precision = 1e-10;
  const bool holds_pressure = tables.kinetics.constant_pressure;
  Real temperature = start.temperature, log2_volume = -logarithm2(start.density), steps = 0.0;
  Real tolerance = tables.fixed_temperature && !holds_pressure ? tight : loose;
  Mask found(false), unusable(false);
  Bracket<Real> bracket;
  ElementBalance<Lanes> balance(lanes, tables, own);
  balance.start(columns, log2_volume, temperature);
  for (int iteration = 0;; ++iteration) {
    const Real error = balance.solve(searching, tolerance, steps, max_steps);
    const Response<Real> is = evaluate_response(lanes, tables, balance, temperature);
    // The logarithm of the pressure over the one that is held, and how the volume must follow the
    // temperature.
    Real excess = 0.0, compliance = 0.0;
    if (holds_pressure) {
      const Real density = reactor::gas_state(temperature, is.total, start.pressure, true).density;
      excess = -ln_2 * (logarithm2(density) + log2_volume);
      // Far from the answer a longer step could swing to and fro, since the derivative may be as much as -1.
      compliance = -1.0 / min(is.pressure_by_volume, select(abs(excess) > 0.02, -0.6, 0.0));
    }
    const Real capacity =
        mul_add(is.energy_by_volume * compliance, is.pressure_by_temperature, is.energy_by_temperature);
    const Real lacking = (energy - is.energy) / temperature - is.energy_by_volume * compliance * excess;
    const Real heating = tables.fixed_temperature ? Real(0.0) : lacking / capacity;  // The step in log T.

    // The sign of that step counts only if the errors in the elements and the pressure cannot have turned it.
    const Mask settled = error <= tight && abs(excess) <= precision;
    const Mask sound = is.frozen_cv > 0.0 && capacity > 0.0 && is_finite(heating);
    const Mask trusted =
        abs(excess) <= 0.02 && (settled || abs(heating) > 1e3 * error + 10.0 * excess * excess);
    if (!tables.fixed_temperature)
      bracket.narrow(searching && trusted, temperature, sound && heating > 0.0, sound);
    const Mask closed = bracket.high - bracket.low <= precision * temperature;
    const Mask arrived = abs(heating) <= precision || closed;
    const Mask right = sound && (abs(heating) <= precision || bracket.high_is_sound);
    found = found || (searching && settled && arrived && right);
    unusable = unusable || (searching && ((settled && arrived && !right) || !is_finite(error + is.energy)));
    searching = searching && !found && !unusable && steps < max_steps;
    if (!lanes.any(searching)) {
      const Real held = holds_pressure ? start.pressure : start.density;
      return {reactor::gas_state(temperature, is.total, held, holds_pressure),
              tables.fixed_temperature ? is.energy : energy, steps, found, unusable};
    }

    const Real newton = select(sound, temperature * (1.0 + min(max(heating, -0.5), 1.0)), 0.0);
    const Real next = select(searching && trusted && !arrived, bracket.next(newton, iteration), temperature);
    const Real log2_heating = logarithm2(next / temperature);
    const Real log2_expansion =
        compliance * mul_add(min(max(is.pressure_by_temperature, 0.0), 3.0), log2_heating, log2_e * excess);
    balance.move(searching, log2_expansion, next, lanes[tables.step.trial]);
    temperature = next;
    log2_volume = select(searching, log2_volume + log2_expansion, log2_volume);
    steps = select(searching, steps + 1.0, steps);
    // A step's own error is about its square, and the elements need not be much better than that.
    const Real size = abs(log2_heating) + abs(log2_expansion);
    tolerance = min(max(1e-4 * size * size, tight), loose);
  }
}

}  // namespace chemlanes::detail::equilibrium
