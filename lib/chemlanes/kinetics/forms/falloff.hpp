#pragma once

#include "chemlanes/kinetics/forms/form.hpp"

namespace chemlanes::detail::kinetics {

/// Falloff and chemically activated rates, with Lindemann, Troe, Tsang or SRI broadening.
struct FalloffForm {
  /// The formula of the broadening factor F. Lindemann's rate has none, and Tsang's has Troe's.
  enum class Broadening { none, troe, sri };

  /// One term of F_cent: weight 2^(by_temperature T + by_inverse / T).
  struct Decay {
    double weight, by_temperature, by_inverse;
  };

  double sign;
  LogArrhenius low, low_over_high;
  Broadening broadening;
  bool chemically_activated;
  /// Troe's and Tsang's F_cent, or the base of SRI's power, is constant + slope T + the decays.
  double constant, slope, log2_constant;
  Slice<Decay> decays;

  template <class Number, class Cell>
  CHEMLANES_PHASE Number rate(const Conditions<Number>& at, const Cell& cell) const {
    const Number log2_ratio = low_over_high(at.temperature);
    Number log2_rate = low(at.temperature);
    if (broadening != Broadening::none) {
      const Number log10_reduced_pressure = max((1 / log2_10) * (log2_ratio + at.log2_collider), -300.0);
      log2_rate = log2_rate + log2_broadening(log10_reduced_pressure, log2_centre(at.temperature, cell));
    }
    const Number divisor = mul_add(exponential2(min(log2_ratio, 900.0), cell.digits), at.collider, 1.0);
    const Number weight = (chemically_activated ? Number(sign) : sign * at.collider) / divisor;
    return weight * exponential2(log2_rate, cell.digits);
  }

 private:
  template <class Number, class Cell>
  CHEMLANES_INLINE Number log2_centre(const Temperature<Number>& t, const Cell& cell) const {
    if (decays.size == 0 && slope == 0) return Number(log2_constant);
    Number centre = mul_add(slope, t.value, constant);
    for (int i = 0; i < decays.size; ++i) {
      const Decay& decay = cell[decays][i];
      const Number exponent = mul_add(decay.by_temperature, t.value, decay.by_inverse * t.inverse);
      centre = mul_add(decay.weight, exponential2(exponent, cell.digits), centre);
    }
    return logarithm2(max(centre, tiny));
  }

  /// Returns log2 F by Troe's or SRI's formula, from x = log10(Pr) and centre = log2 F_cent.
  template <class Number>
  CHEMLANES_INLINE Number log2_broadening(const Number& x, const Number& centre) const {
    if (broadening == Broadening::sri) return centre / mul_add(x, x, 1.0);
    const Number u = mul_add(-0.67 / log2_10, centre, x - 0.4);
    const Number d = mul_add(-0.14, u, mul_add(-1.27 / log2_10, centre, 0.75));
    const Number d2 = d * d;
    return centre * d2 / mul_add(u, u, d2);
  }
};

}  // namespace chemlanes::detail::kinetics
