#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bindings/c/support/arguments.hpp"
#include "chemlanes/batch/solver.hpp"
#include "chemlanes/chemlanes.h"
#include "chemlanes/device/kokkos_lifetime.hpp"

// What the C API's opaque pointers point to.

struct chemlanes_mechanism {
  explicit chemlanes_mechanism(const chemlanes::Mechanism& source);

  const chemlanes::Mechanism mechanism;

  // What the queries point to.
  const std::vector<std::string> species_names, element_names, equations;
  const std::vector<double> molecular_weights, atomic_weights, composition;
  const std::vector<const char*> species_pointers, element_pointers, equation_pointers, warning_pointers;
  const std::string content_hash;
  mutable std::string yaml;  ///< Written when it is first asked for.
  mutable std::mutex yaml_mutex;
};

struct chemlanes_solver {
  /// Starts Kokkos if the lanes need it and nobody has.
  chemlanes_solver(const chemlanes::Mechanism& mechanism, const chemlanes::Options& options, int memory_kind);

  /// Throws InputError if the solver needed Kokkos, and Kokkos has ended.
  [[nodiscard]] const chemlanes::Solver& solver() const;

  const int memory;  ///< Where the caller said that the arrays are.
  const bool uses_kokkos;
  std::vector<const char*> species_pointers;  ///< These point into the solver's options.

 private:
  std::optional<chemlanes::Solver> solver_;
  chemlanes::detail::device::KokkosUser kokkos_user_;
};

namespace chemlanes::detail::c {

/// The body of a C function that works on cells. It checks the arguments that all such functions have, and
/// calls work(solver, cells, stream), or without a stream work(solver, cells).
template <class Work>
int call_solver(const char* function, const chemlanes_solver* handle, const chemlanes_cells* cells,
                chemlanes_report* report, const Work& work) {
  return guard(function, [&] {
    const Solver& solver = non_null(handle, "solver")->solver();
    const ReportOutput output(report);
    const CellsOnStream input = to_cells(cells);
    return output.finish(function, input.stream ? work(solver, input.cells, CudaStream{input.stream})
                                                : work(solver, input.cells));
  });
}

}  // namespace chemlanes::detail::c
