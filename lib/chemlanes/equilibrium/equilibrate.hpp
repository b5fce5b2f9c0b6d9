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
  Real low = 0.0, high = infinity, last_step = infinity;
  Mask high_is_sound = Mask(false);
  /// Estimates may narrow it at first. But only exact ends may close it, so once it is narrow it starts anew.
  Mask is_exact = Mask(false);

  CHEMLANES_INLINE void narrow(const Mask& wanted, const Real& temperature, const Mask& too_cold,
                               const Mask& sound) {
    const Mask too_hot = wanted && !too_cold;
    low = select(wanted && too_cold, temperature, low);
    high = select(too_hot, temperature, high);
    high_is_sound = (too_hot && sound) || (!too_hot && high_is_sound);
    const Mask starts_anew = !is_exact && high - low <= 1e-4 * temperature;
    low = select(starts_anew, 0.0, low);
    high = select(starts_anew, infinity, high);
    is_exact = is_exact || starts_anew;
  }

  /// Newton's proposal, or the middle if that is outside, or swings to and fro across a jump or a sharp
  /// dissociation. A proposal of zero stands for none.
  CHEMLANES_INLINE Real next(const Mask& wanted, const Real& temperature, const Real& newton) {
    const Mask stalls = abs(newton - temperature) > 0.7 * last_step && low > 0.0;
    const Mask bisects = (stalls || !(newton > low && newton < high)) && high < infinity;
    const Real result =
        select(wanted && (bisects || newton > 0.0), select(bisects, 0.5 * (low + high), newton), temperature);
    last_step = select(wanted, abs(result - temperature), last_step);
    return result;
  }
};

/// The longest step in log v. It halves whenever the pressure overshoots, until the temperature next moves.
template <class Real>
struct VolumeReach {
  static constexpr double longest = 2;
  Real length = longest, last_step = 0.0;

  CHEMLANES_INLINE Real limit(const Real& step, const MaskOf<Real>& temperature_moves) {
    length = select(temperature_moves, longest, select(step * last_step < 0.0, 0.5 * length, length));
    last_step = select(temperature_moves, 0.0, step);
    return min(max(step, -length), length);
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
  VolumeReach<Real> reach;
  ElementBalance<Lanes> balance(lanes, tables, own);
  balance.start(columns, log2_volume, temperature);
  while (true) {
    const Real error = balance.solve(searching, tolerance, steps, max_steps);
    const Response<Real> is = evaluate_response(lanes, tables, balance, temperature);
    // The logarithm of the pressure over the one that is held, and the change of log v that takes 1 from it.
    Real excess = 0.0, compliance = 0.0;
    if (holds_pressure) {
      const Real density = reactor::gas_state(temperature, is.total, start.pressure, true).density;
      excess = -ln_2 * (logarithm2(density) + log2_volume);
      compliance = -1.0 / is.pressure_by_volume;
    }
    const Real expansion = compliance * excess, expansivity = compliance * is.pressure_by_temperature;
    const Real capacity = mul_add(is.energy_by_volume, expansivity, is.energy_by_temperature);
    const Real lacking = mul_sub(is.energy_by_volume, expansion, (energy - is.energy) / temperature);
    const Real heating = tables.fixed_temperature ? Real(0.0) : lacking / capacity;  // The step in log T.

    // The sign of that step counts only if the errors in the elements and the pressure cannot have turned it.
    const Mask settled = error <= tight && abs(excess) <= precision;
    const Mask sound = is.frozen_cv > 0.0 && capacity > 0.0 && is_finite(heating);
    const Mask trusted = settled || (!bracket.is_exact && abs(expansion) <= 0.03 &&
                                     abs(heating) > 1e3 * error + 10.0 * expansion * expansion);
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
    const Real next = bracket.next(searching && trusted && !arrived, temperature, newton);
    const Real log2_heating = logarithm2(next / temperature);
    const Real log2_expansion =
        log2_e * reach.limit(mul_add(expansivity, ln_2 * log2_heating, expansion), !(next == temperature));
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
