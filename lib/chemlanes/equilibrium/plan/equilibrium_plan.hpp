#pragma once

#include "chemlanes/equilibrium/tables.hpp"
#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/mechanism/model/model.hpp"

namespace chemlanes::detail::equilibrium {

[[nodiscard]] EquilibriumTables plan_equilibrium(const mechanism::Model& model, TableContext& context);

}  // namespace chemlanes::detail::equilibrium
