#pragma once

#include "chemlanes/constants.hpp"
#include "chemlanes/kinetics/thermo.hpp"
#include "chemlanes/lanes/dual.hpp"

// A rate form is any rate constant but the plain Arrhenius one. Each is a struct of parameters, which
// plan/form_builder.cpp fills in, with one function: rate(at, cell), the formula. It is a template on a type
// Number, so that its derivatives and its generated code follow from it. It therefore branches only on its
// parameters, and uses any_of() and all_of() only to skip work whose result would not be selected.
//
// `cell` gives cell[slice], an array of parameters, and cell.concentration(i) and cell.enthalpy(i, T) of a
// species, and cell.digits, for an exponential whose error no difference magnifies. A GPU calls the rarer
// forms rather than inline them, and they take their arguments by value so that the kernel can keep its own
// in registers. rate_forms.hpp lists the forms.
namespace chemlanes::detail::kinetics {

/// The state at which a form is evaluated.
template <class Number>
struct Conditions {
  Temperature<Number> temperature;
  /// The collider is [M] for a falloff reaction, and the total concentration for every other form.
  Number collider, log2_collider;

  [[nodiscard]] CHEMLANES_INLINE Number log2_pressure() const {
    constexpr double log2_gas_constant = 13.021407306661848;
    return log2_collider + temperature.log2 + log2_gas_constant;
  }
};

/// A stand-in for log2(0) that stays finite in sums.
inline constexpr double log2_of_zero = -1e4;
/// Cantera's floor under the argument of a logarithm.
inline constexpr double tiny = 1e-300;

/// An Arrhenius rate constant as log2 |k| = constant + by_log2 log2(T) + by_inverse / T.
struct LogArrhenius {
  double constant, by_log2, by_inverse;

  template <class Number>
  CHEMLANES_INLINE Number operator()(const Temperature<Number>& t) const {
    return mul_add(by_inverse, t.inverse, mul_add(by_log2, t.log2, constant));
  }
};

/// An array of Ts within the forms' parameters. The offset is in bytes.
template <class T>
struct Slice {
  int offset = 0, size = 0;
};

/// A form's position in its FormList, and the offset of its parameters.
struct FormHandle {
  int form = 0, offset = 0;
};

/// Calls the form that a handle names, without virtual functions.
template <class... Forms>
struct FormList {
  template <class Number, class Cell>
  static CHEMLANES_INLINE Number rate(FormHandle handle, const Conditions<Number>& at, const Cell& cell) {
    return rate_from<Number, Cell, Forms...>(handle, at, cell);
  }

 private:
  template <class Number, class Cell, class Form, class... Later>
  static CHEMLANES_INLINE Number rate_from(FormHandle handle, const Conditions<Number>& at,
                                           const Cell& cell) {
    if constexpr (sizeof...(Later) > 0) {
      if (handle.form > 0)
        return rate_from<Number, Cell, Later...>({handle.form - 1, handle.offset}, at, cell);
    }
    return cell[Slice<Form>{handle.offset, 1}][0].rate(at, cell);
  }
};

}  // namespace chemlanes::detail::kinetics
