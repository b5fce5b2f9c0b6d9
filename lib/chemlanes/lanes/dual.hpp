#pragma once

#include "chemlanes/lanes/math.hpp"

namespace chemlanes::detail::lanes {

/// A number with its derivatives by two variables. A formula written on a type Number gives a value when
/// Number is a Real, and exact derivatives when it is a Dual.
template <class Real>
struct Dual {
  Real value, by_first, by_second;

  CHEMLANES_INLINE explicit Dual(Real number, Real first = 0.0, Real second = 0.0)
      : value(number), by_first(first), by_second(second) {}

  /// f(this), from f and its derivative at this value.
  [[nodiscard]] CHEMLANES_INLINE Dual chain(const Real& f, const Real& slope) const {
    return Dual(f, slope * by_first, slope * by_second);
  }

  friend CHEMLANES_INLINE Dual operator+(const Dual& a, const Dual& b) {
    return Dual(a.value + b.value, a.by_first + b.by_first, a.by_second + b.by_second);
  }
  friend CHEMLANES_INLINE Dual operator-(const Dual& a, const Dual& b) {
    return Dual(a.value - b.value, a.by_first - b.by_first, a.by_second - b.by_second);
  }
  friend CHEMLANES_INLINE Dual operator*(const Dual& a, const Dual& b) {
    return Dual(a.value * b.value, mul_add(a.by_first, b.value, a.value * b.by_first),
                mul_add(a.by_second, b.value, a.value * b.by_second));
  }
  friend CHEMLANES_INLINE Dual operator/(const Dual& a, const Dual& b) {
    const Real inverse = 1.0 / b.value;
    const Real quotient = a.value * inverse;
    return Dual(quotient, mul_sub(quotient, b.by_first, a.by_first) * inverse,
                mul_sub(quotient, b.by_second, a.by_second) * inverse);
  }

  friend CHEMLANES_INLINE Dual operator+(const Dual& a, double b) {
    return Dual(a.value + b, a.by_first, a.by_second);
  }
  friend CHEMLANES_INLINE Dual operator-(const Dual& a, double b) { return a + -b; }
  friend CHEMLANES_INLINE Dual operator*(double a, const Dual& b) { return b.chain(a * b.value, a); }
  friend CHEMLANES_INLINE Dual mul_add(double a, const Dual& b, double c) { return a * b + c; }
  friend CHEMLANES_INLINE Dual mul_add(double a, const Dual& b, const Dual& c) { return a * b + c; }
  friend CHEMLANES_INLINE Dual mul_add(const Dual& a, const Dual& b, double c) { return a * b + c; }
  friend CHEMLANES_INLINE Dual mul_add(const Dual& a, const Dual& b, const Dual& c) { return a * b + c; }

  friend CHEMLANES_INLINE MaskOf<Real> operator<(const Dual& a, double b) { return a.value < b; }
  friend CHEMLANES_INLINE MaskOf<Real> operator>(const Dual& a, double b) { return a.value > b; }
  friend CHEMLANES_INLINE Dual min(const Dual& a, double b) { return select(a > b, Dual(b), a); }
  friend CHEMLANES_INLINE Dual max(const Dual& a, double b) { return select(a < b, Dual(b), a); }
};

template <class Real>
CHEMLANES_INLINE Dual<Real> select(const MaskOf<Real>& mask, const Dual<Real>& if_set,
                                   const Dual<Real>& otherwise) {
  return Dual<Real>(select(mask, if_set.value, otherwise.value),
                    select(mask, if_set.by_first, otherwise.by_first),
                    select(mask, if_set.by_second, otherwise.by_second));
}

template <class Real>
CHEMLANES_INLINE Dual<Real> exponential2(const Dual<Real>& x, Digits digits = Digits::all) {
  const Real power = exponential2(x.value, digits);
  return x.chain(power, ln_2 * power);
}

template <class Real>
CHEMLANES_INLINE Dual<Real> logarithm2(const Dual<Real>& x) {
  return x.chain(logarithm2(x.value), log2_e / x.value);
}

}  // namespace chemlanes::detail::lanes
