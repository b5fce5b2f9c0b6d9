#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "chemlanes/fields/detail/field_layout.hpp"

namespace chemlanes::detail {

/// The CRC-32 of the bytes, following those whose CRC-32 is `so_far`.
[[nodiscard]] std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far = 0);

/// Of all that the layout refers to. It reads every dataset once, but decompresses none. `between_reads` may
/// throw, to end it early.
[[nodiscard]] std::uint32_t checksum(const FieldLayout& layout, const std::function<void()>& between_reads);

}  // namespace chemlanes::detail
