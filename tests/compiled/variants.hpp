#pragma once

#include <string>
#include <vector>

#include "chemlanes/batch/engines/compiled/compiled_plan.hpp"
#include "chemlanes/batch/engines/team/device_queue.hpp"

namespace chemlanes::testing {

/// A kernel that the build generates, and compiles for the CPU.
struct Variant {
  const char* name;
  const char* mechanism;
  Reactor reactor;
  double rtol;  ///< It chooses what is in floats.
  bool multiplied, fixed_temperature;

  [[nodiscard]] Options options() const {
    Options options;
    options.reactor = reactor;
    options.rtol = rtol;
    options.atol = 1e-4 * rtol;
    options.fixed_temperature = fixed_temperature;
    return options;
  }
};

inline const std::vector<Variant> variants{
    {"floats", "tests/kinetics/every-form.yaml", Reactor::constant_pressure, 1e-6, false, false},
    {"doubles", "tests/kinetics/every-form.yaml", Reactor::constant_volume, 1e-9, true, false},
    {"chemkin", "tests/kinetics/chemkin-forms.inp", Reactor::constant_pressure, 1e-9, false, false},
    {"equal_rates", "tests/compiled/equal-rates.yaml", Reactor::constant_pressure, 1e-6, false, false},
    {"registers", "mechanisms/h2o2.yaml", Reactor::constant_density_enthalpy, 1e-7, true, false},
    {"isothermal", "mechanisms/h2o2.yaml", Reactor::constant_pressure, 1e-4, false, true}};

/// A variant's kernels, each as the only thread of its grid.
struct GeneratedKernels {
  using Kernel = void (*)(const detail::batch::AdvanceCall& call, double* shared);
  Kernel diagonal, implicit;
};
extern const GeneratedKernels generated_kernels[];

}  // namespace chemlanes::testing
