#include "solver_options.hpp"

#include <limits>

#include "shared_options.hpp"

namespace chemlanes::cli {

std::vector<Option> solver_option_list() {
  const std::vector<Option> solver{
      {"reactor", "KIND", "constant-pressure (the default), constant-volume or constant-density-enthalpy"},
      {"fixed-temperature", "", "Hold the temperature in place of the energy", Option::Kind::flag},
      {"max-steps", "N", "Fail a cell that needs more steps (100000)"},
      {"min-temperature", "K", "Skip colder cells"},
      {"repair-limit", "X", "Fail a cell whose mass fractions need a larger repair (0.05)"},
      {"threads", "N", "Threads on the CPU (all that the process may use)"},
      {"lanes", "KIND", "auto, serial, simd or team"},
      {"linear-solver", "KIND", "auto, dense, sparse or kokkos-kernels"}};
  return all_of({tolerance_options(), solver});
}

Options solver_options(const Arguments& arguments, Options options) {
  constexpr int max_threads = 4096;
  if (arguments.has("reactor")) options.reactor = arguments.choice("reactor", detail::reactor_names);
  if (arguments.has("fixed-temperature")) options.fixed_temperature = arguments.flag("fixed-temperature");
  options.rtol = arguments.quantity("rtol", Measure::none, Bound::above_zero, options.rtol);
  options.atol = arguments.quantity("atol", Measure::none, Bound::above_zero, options.atol);
  options.max_steps = arguments.count("max-steps", 1, std::numeric_limits<int>::max(), options.max_steps);
  options.min_temperature = arguments.quantity("min-temperature", Measure::temperature, Bound::at_least_zero,
                                               options.min_temperature);
  options.repair_limit =
      arguments.quantity("repair-limit", Measure::none, Bound::at_least_zero, options.repair_limit);
  if (arguments.has("lanes")) options.lanes = arguments.choice("lanes", detail::lanes_names);
  if (arguments.has("linear-solver"))
    options.linear_solver = arguments.choice("linear-solver", detail::linear_solver_names);
  options.threads = static_cast<int>(arguments.count("threads", 0, max_threads, 0));
  return options;
}

}  // namespace chemlanes::cli
