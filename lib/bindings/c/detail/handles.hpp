#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bindings/c/detail/cells.hpp"
#include "chemlanes/batch/solver.hpp"
#include "chemlanes/chemlanes.h"

namespace chemlanes::detail::c {

/// Whether team lanes run on a GPU in this build.
[[nodiscard]] bool built_for_gpu();

/// A handle that the caller may destroy after Kokkos has ended.
class KokkosUser {
 public:
  KokkosUser() = default;
  KokkosUser(const KokkosUser&) = delete;
  KokkosUser& operator=(const KokkosUser&) = delete;
  virtual ~KokkosUser();

  /// Has release() called just before Kokkos ends. A solver with team lanes must have been made.
  void release_with_kokkos();

  /// Frees all that depends on Kokkos.
  virtual void release() = 0;
};

}  // namespace chemlanes::detail::c

struct chemlanes_mechanism {
  explicit chemlanes_mechanism(const chemlanes::Mechanism& source);

  const chemlanes::Mechanism mechanism;

  // What the queries point to.
  const std::vector<std::string> species_names;
  const std::vector<double> molecular_weights;
  const std::vector<const char*> species_pointers, warning_pointers;
  const std::string content_hash;
  mutable std::string yaml;  ///< Written when it is first asked for.
  mutable std::mutex yaml_mutex;
};

struct chemlanes_solver final : chemlanes::detail::c::KokkosUser {
  /// Starts Kokkos if the lanes need it and nobody has.
  chemlanes_solver(const chemlanes::Mechanism& mechanism, const chemlanes::Options& options);
  ~chemlanes_solver() override;

  /// Throws InputError if it needed Kokkos, and Kokkos has ended.
  [[nodiscard]] const chemlanes::Solver& solver() const;

  /// The execution space for the caller's stream, which may be null. It lasts as long as this solver.
  [[nodiscard]] chemlanes::detail::Space space(void* stream) const;

  /// The solver's calls, on the cells' stream.
  using Input = chemlanes::detail::c::CellsOnStream;
  [[nodiscard]] chemlanes::Report advance(const Input& input, double dt) const;
  [[nodiscard]] chemlanes::Report advance(const Input& input, double dt,
                                          chemlanes::Diagnostics& diagnostics) const;
  [[nodiscard]] chemlanes::Report rates(const Input& input, const chemlanes::Rates& outputs) const;
  [[nodiscard]] chemlanes::Report thermo(const Input& input, const chemlanes::Thermo& outputs) const;

  void release() override;

  std::vector<const char*> species_pointers;  ///< Into the solver's options.

 private:
  struct Streams;
  std::optional<chemlanes::Solver> solver_;
  std::unique_ptr<Streams> streams_;
};
