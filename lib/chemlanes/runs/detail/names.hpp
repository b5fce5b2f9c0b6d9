#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "chemlanes/batch/options.hpp"
#include "chemlanes/batch/status.hpp"

// What options and statuses are called on the command line and in results.
namespace chemlanes::detail {

template <class Enum, std::size_t Count>
using Names = std::array<std::pair<Enum, const char*>, Count>;

inline constexpr Names<Reactor, 3> reactor_names{
    {{Reactor::constant_pressure, "constant-pressure"},
     {Reactor::constant_volume, "constant-volume"},
     {Reactor::constant_density_enthalpy, "constant-density-enthalpy"}}};

inline constexpr Names<Lanes, 4> lanes_names{
    {{Lanes::automatic, "auto"}, {Lanes::serial, "serial"}, {Lanes::simd, "simd"}, {Lanes::team, "team"}}};

inline constexpr Names<LinearSolver, 4> linear_solver_names{
    {{LinearSolver::automatic, "auto"},
     {LinearSolver::dense, "dense"},
     {LinearSolver::sparse, "sparse"},
     {LinearSolver::kokkos_kernels, "kokkos-kernels"}}};

inline constexpr Names<int, 5> failure_names{
    {{status::invalid_state,
      "invalid state: a value is not finite, T, p or dt is out of range, or the fractions are beyond "
      "--repair-limit"},
     {status::too_many_steps, "too many steps; raise --max-steps"},
     {status::step_underflow, "the step size underflowed"},
     {status::unusable_fits, "the mechanism's fits are unusable at this state"},
     {status::negative_source, "a source took more of a species than there was"}}};

template <class Enum, std::size_t Count>
std::string name_of(Enum value, const Names<Enum, Count>& names) {
  for (const auto& [candidate, name] : names) {
    if (candidate == value) return name;
  }
  return "unknown";
}

}  // namespace chemlanes::detail
