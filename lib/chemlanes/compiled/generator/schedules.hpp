#pragma once

#include <string>
#include <utility>
#include <vector>

#include "chemlanes/compiled/generator/function_writer.hpp"
#include "chemlanes/compiled/generator/generate.hpp"
#include "chemlanes/compiled/generator/recording.hpp"

// The schedules write the bodies of the generated functions, which generated_kernels.hpp describes.
namespace chemlanes::detail::compiled {

/// With `short_constants`, the rate constants that scale both directions of a channel have a float's digits.
[[nodiscard]] std::string write_rates(Recording& recording, bool short_constants, bool with_losses);

/// Calls store(row, total) for each row of the matrix times `values`, of which there are `columns`.
[[nodiscard]] std::string write_product(const linear::SparseMatrix& matrix, int columns);

/// The values that the Jacobian is formed from.
struct KeptValues {
  std::vector<std::pair<Recorded, std::string>> places;  ///< Each with the expression that reads it.
  int count = 0;                                         ///< How many there are beside those of the species.
  std::string prepare;                                   ///< The body that keeps them.
};

[[nodiscard]] KeptValues write_prepare(Recording& recording, bool single);

struct LinearCode {
  std::vector<std::string> blocks;  ///< Each forms and factors some columns.
  std::string solve;
  int groups = 0;  ///< The size of the factors, in 16 bytes.
};

/// A block holds up to `block_registers` of the matrix's entries, and a double takes two.
[[nodiscard]] LinearCode write_linear(Recording& recording, const KeptValues& kept, InFloats in_floats,
                                      int block_registers);

}  // namespace chemlanes::detail::compiled
