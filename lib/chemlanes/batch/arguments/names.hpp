#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "chemlanes/batch/cells.hpp"
#include "chemlanes/batch/options.hpp"

namespace chemlanes::detail::batch {

/// What the values of an enum are called on the command line, in result files and in Python.
template <class Enum, std::size_t Count>
using Names = std::array<std::pair<Enum, const char*>, Count>;

inline constexpr Names<Reactor, 3> reactor_names{
    {{Reactor::constant_pressure, "constant-pressure"},
     {Reactor::constant_volume, "constant-volume"},
     {Reactor::constant_density_enthalpy, "constant-density-enthalpy"}}};

inline constexpr Names<Lanes, 5> lanes_names{{{Lanes::automatic, "auto"},
                                              {Lanes::serial, "serial"},
                                              {Lanes::simd, "simd"},
                                              {Lanes::team, "team"},
                                              {Lanes::compiled, "compiled"}}};

inline constexpr Names<LinearSolver, 4> linear_solver_names{
    {{LinearSolver::automatic, "auto"},
     {LinearSolver::dense, "dense"},
     {LinearSolver::sparse, "sparse"},
     {LinearSolver::kokkos_kernels, "kokkos-kernels"}}};

inline constexpr Names<DeviceKind, 3> device_names{
    {{DeviceKind::automatic, "auto"}, {DeviceKind::cpu, "cpu"}, {DeviceKind::gpu, "gpu"}}};

inline constexpr Names<Precision, 2> precision_names{
    {{Precision::automatic, "auto"}, {Precision::double_precision, "double"}}};

inline constexpr Names<Given, 4> given_names{{{Given::automatic, "auto"},
                                              {Given::pressure, "pressure"},
                                              {Given::density, "density"},
                                              {Given::pressure_and_density, "pressure-and-density"}}};

/// The names of an enum, found by the type of any of its values.
constexpr const auto& names_of(Reactor /*any*/) { return reactor_names; }
constexpr const auto& names_of(Lanes /*any*/) { return lanes_names; }
constexpr const auto& names_of(LinearSolver /*any*/) { return linear_solver_names; }
constexpr const auto& names_of(DeviceKind /*any*/) { return device_names; }
constexpr const auto& names_of(Precision /*any*/) { return precision_names; }
constexpr const auto& names_of(Given /*any*/) { return given_names; }

template <class Enum, std::size_t Count>
[[nodiscard]] std::string name_of(Enum value, const Names<Enum, Count>& names) {
  for (const auto& [candidate, name] : names) {
    if (candidate == value) return name;
  }
  return "unknown";
}

template <class Enum>
[[nodiscard]] std::string name_of(Enum value) {
  return name_of(value, names_of(value));
}

/// The value that has this name, if any has.
template <class Enum>
[[nodiscard]] std::optional<Enum> from_name(std::string_view name) {
  for (const auto& [value, candidate] : names_of(Enum())) {
    if (name == candidate) return value;
  }
  return std::nullopt;
}

}  // namespace chemlanes::detail::batch
