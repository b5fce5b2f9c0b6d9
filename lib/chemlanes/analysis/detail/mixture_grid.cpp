#include "chemlanes/analysis/detail/mixture_grid.hpp"

namespace chemlanes::detail {
namespace {

std::int64_t size_of(const Sweep& sweep) { return static_cast<std::int64_t>(sweep.values.size()); }

}  // namespace

std::vector<std::int64_t> MixtureGrid::shape() const {
  std::vector<std::int64_t> extents;
  for (const Sweep* sweep : {&phi, &temperature, &pressure}) {
    if (sweep->is_axis) extents.push_back(size_of(*sweep));
  }
  return extents;
}

std::vector<std::string> MixtureGrid::axis_names() const {
  std::vector<std::string> names;
  if (phi.is_axis) names.emplace_back("phi");
  if (temperature.is_axis) names.emplace_back("temperature");
  if (pressure.is_axis) names.emplace_back("pressure");
  return names;
}

GridPoint MixtureGrid::conditions(std::int64_t mixture) const {
  const std::int64_t pressures = size_of(pressure), states = size_of(temperature) * pressures;
  return {phi.values[mixture / states], temperature.values[mixture % states / pressures],
          pressure.values[mixture % pressures]};
}

}  // namespace chemlanes::detail
