#pragma once

#include <Kokkos_Core.hpp>

#include "benchmarks/sample_field.hpp"

namespace chemlanes::benchmarks {

/// A copy of a field's arrays in Kokkos' default memory.
struct DeviceField {
  Kokkos::View<double*> pressure, temperature, fractions;

  explicit DeviceField(const Field& field)
      : pressure(copy({field.pressure})),
        temperature(copy(field.temperature)),
        fractions(copy(field.fractions)) {}

  [[nodiscard]] Cells cells(const Field& field) const {
    return field.cells(pressure.data(), temperature.data(), fractions.data(), 0, field.size());
  }

 private:
  static Kokkos::View<double*> copy(const std::vector<double>& values) {
    Kokkos::View<double*> result("field", values.size());
    Kokkos::deep_copy(result, Kokkos::View<const double*, Kokkos::HostSpace>(values.data(), values.size()));
    return result;
  }
};

}  // namespace chemlanes::benchmarks
