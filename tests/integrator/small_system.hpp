#pragma once

#include <cmath>
#include <complex>
#include <utility>
#include <vector>

#include "chemlanes/integrator/diagonal_step.hpp"
#include "chemlanes/integrator/step_control.hpp"
#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/linear/plan/lu_plan.hpp"
#include "support/host_lanes.hpp"

namespace chemlanes::testing {

using Complex = std::complex<double>;
using Slope = std::vector<Complex> (*)(Complex t, const std::vector<Complex>& y);

/// A System for attempt_step() from a function, whose derivatives a complex step gives to rounding.
class SmallSystem {
 public:
  /// The first `amounts` unknowns have differential equations.
  SmallSystem(Slope slope, std::vector<double> initial, int amounts, double rtol = 1, double atol = 1)
      : slope_(slope),
        plan_(detail::linear::order_densely(detail::count_of(initial)), context_),
        layout_(make_layout(detail::count_of(initial), amounts, rtol, atol)),
        memory_(context_.workspace),
        lanes_(memory_.lanes()),
        lu_(lanes_, plan_.schedule()) {
    std::copy(initial.begin(), initial.end(), state());
  }

  /// Makes amount i so many times as heavy as the others.
  void make_heavy(int i, double weight) {
    std::vector tolerances(layout_.tolerances.data, layout_.tolerances.data + layout_.amounts);
    tolerances[i].inverse_atol *= weight;
    layout_.heaviest_atol = tolerances[i].atol /= weight;
    layout_.tolerances = context_.store.add(tolerances);
  }

  [[nodiscard]] double* state() const { return lanes_[layout_.state]; }

  detail::integrator::Attempt<double> attempt(const detail::integrator::Tableau& method, double t, double h,
                                              bool continues = false) {
    return detail::integrator::attempt_step(lanes_, *this, layout_, method, {t, h, continues});
  }
  detail::integrator::Attempt<double> attempt_diagonally(double h) {
    return detail::integrator::attempt_diagonal_step(lanes_, *this, layout_, {0.0, h, false});
  }
  void accept() const { detail::integrator::accept_step(lanes_, layout_, true); }

  /// Adaptively, from a first step over the whole interval. Returns the number of attempts.
  int integrate(const detail::integrator::Tableau& method, double end) {
    detail::integrator::StepControl<double> control;
    control.start(true, end, end, 0);
    while (!control.arrived() && control.attempts < 1e5) {
      const detail::integrator::Step<double> step = control.next_step();
      if (control.judge(true, detail::integrator::attempt_step(lanes_, *this, layout_, method, step),
                        step.size, method.order))
        accept();
    }
    return static_cast<int>(control.attempts);
  }

  bool linearise(const detail::integrator::Step<double>& attempted, const double* y, double shift,
                 double* f) {
    const double t = attempted.time;
    const int size = layout_.unknowns;
    time_slopes_ = slope_(Complex(t, imaginary_step), {y, y + size});
    for (int j = 0; j < size; ++j) {
      f[j] = time_slopes_[j].real();
      time_slopes_[j] /= imaginary_step;
      std::vector<Complex> moved(y, y + size);
      moved[j] += Complex(0, imaginary_step);
      const std::vector<Complex> column = slope_(t, moved);
      for (int i = 0; i < size; ++i) {
        lanes_[plan_.schedule().matrix][plan_.place(i, j)] =
            (i == j && i < layout_.amounts ? shift : 0) - column[i].imag() / imaginary_step;
      }
    }
    lu_.factor();
    return lu_.is_positive_and_stable(detail::infinity);
  }
  void add_slope(double t, const double* y, double* sum) const {
    const std::vector<Complex> f = slope_(t, {y, y + layout_.unknowns});
    for (int i = 0; i < layout_.unknowns; ++i) sum[i] += f[i].real();
  }
  void add_slope_and_losses(const double* y, double* sum, double* losses) const {
    add_slope(0, y, sum);
    for (int i = 0; i < layout_.amounts; ++i) {
      std::vector<Complex> moved(y, y + layout_.unknowns);
      moved[i] += Complex(0, imaginary_step);
      losses[i] = -y[i] * slope_(0, moved)[i].imag() / imaginary_step;
    }
  }
  void constrain(const double* /*y*/, const double* /*spare*/) const {}
  void solve(double* x, detail::Digits /*needed*/) const { lu_.solve(x); }
  void add_time_slope(double weight, double* sum) const {
    for (int i = 0; i < layout_.unknowns; ++i) sum[i] += weight * time_slopes_[i].imag();
  }

 private:
  static constexpr double imaginary_step = 1e-100;

  detail::integrator::StepLayout make_layout(int unknowns, int amounts, double rtol, double atol) {
    detail::integrator::StepLayout layout;
    layout.unknowns = unknowns;
    layout.amounts = amounts;
    layout.rtol = rtol;
    layout.tolerances = context_.store.add(
        std::vector(amounts, detail::integrator::AmountTolerance{atol, 1 / atol, 1e-19, false}));
    layout.take_workspace(context_.workspace);
    return layout;
  }

  Slope slope_;
  detail::TableContext context_;
  detail::linear::LuPlan plan_;
  detail::integrator::StepLayout layout_;
  HostLanes<double> memory_;
  HostLanes<double>::Lanes lanes_;
  detail::linear::SparseLu<HostLanes<double>::Lanes> lu_;
  std::vector<Complex> time_slopes_;
};

}  // namespace chemlanes::testing
