#pragma once

#include <vector>

#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/mechanism/model/model.hpp"
#include "chemlanes/transport/tables.hpp"

namespace chemlanes::detail::transport {

/// Fits the properties of each species and pair. `lewis_numbers` has one for each species, or none for
/// mixture-averaged diffusion. Throws InputError if a species lacks data, or they give no positive values.
[[nodiscard]] TransportTables plan_transport(const mechanism::Model& model,
                                             const std::vector<double>& lewis_numbers, TableContext& context);

}  // namespace chemlanes::detail::transport
