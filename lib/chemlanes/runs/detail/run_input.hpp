#pragma once

#include <optional>

#include "chemlanes/fields/detail/species_map.hpp"
#include "chemlanes/fields/detail/xdmf.hpp"
#include "chemlanes/runs/detail/chunk.hpp"

namespace chemlanes::detail {

/// A run's field, checked against its mechanism and its task. It has only what the task reads.
struct RunInput {
  /// Throws InputError.
  RunInput(const RunPlan& plan, const Mechanism& mechanism);

  [[nodiscard]] std::int64_t cells() const { return element_count(layout.shape); }
  [[nodiscard]] Chunk read(CellRange range) const;

  FieldLayout layout;
  SpeciesMap species;
  std::optional<double> dt;  ///< Empty if each cell has its own.
  Sample sample;
  Contents result;
};

}  // namespace chemlanes::detail
