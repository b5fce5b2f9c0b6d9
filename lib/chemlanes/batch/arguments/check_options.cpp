#include "chemlanes/batch/arguments/check_options.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/model/model.hpp"

namespace chemlanes::detail::batch {
namespace {

template <class Value>
void require(bool holds, const std::string& name, Value value, const char* expected) {
  if (!holds) throw InputError(fmt::format("{} is {}, but must be {}", name, value, expected));
}

void check_atol(const std::string& name, double atol) {
  require(atol >= 1e-100 && atol < 1, name, atol, "at least 1e-100 and less than 1");
}

void check_length(const char* name, const std::vector<double>& values, int expected, const char* items) {
  if (values.empty() || values.size() == static_cast<std::size_t>(expected)) return;
  throw InputError(
      fmt::format("{} has {} values, but there are {} {}", name, values.size(), expected, items));
}

/// What a reaction makes of a species without a column would be lost.
void check_absent_species(const mechanism::Model& model, const std::vector<int>& columns) {
  std::vector<double> change(columns.size());
  for (const mechanism::Reaction& reaction : model.reactions) {
    for (const mechanism::Amount& product : reaction.products) change[product.index] += product.value;
    for (const mechanism::Amount& reactant : reaction.reactants) change[reactant.index] -= reactant.value;
    for (const auto* side : {&reaction.reactants, &reaction.products}) {
      for (const mechanism::Amount& term : *side) {
        if (columns[term.index] < 0 && change[term.index] != 0) {
          throw InputError(
              fmt::format("species has no {}, which takes part in the reaction {}; give it a column",
                          model.species[term.index].name, reaction.equation));
        }
        change[term.index] = 0;
      }
    }
  }
}

void check_lewis_numbers(const Mechanism& mechanism, const Options& options) {
  const std::vector<double>& numbers = options.lewis_numbers;
  if (numbers.empty()) return;
  if (numbers.size() > 1) check_length("lewis_numbers", numbers, column_count(mechanism, options), "species");
  for (const int column : numbers.size() == 1 ? std::vector{0} : species_columns(mechanism, options)) {
    if (column < 0) continue;
    require(numbers[column] > 0 && std::isnormal(numbers[column]), fmt::format("lewis_numbers[{}]", column),
            numbers[column], "positive and finite");
  }
}

}  // namespace

std::vector<int> species_columns(const Mechanism& mechanism, const Options& options) {
  std::vector<int> columns(mechanism.species_count(), -1);
  if (options.species.empty()) std::iota(columns.begin(), columns.end(), 0);
  for (std::size_t column = 0; column < options.species.size(); ++column) {
    const std::string& name = options.species[column];
    if (is_left_alone(name)) continue;
    const int k = mechanism.species_index(name);
    if (k < 0) {
      throw InputError(
          fmt::format("species[{}] is '{}', which the mechanism {} does not have; give an empty name to "
                      "leave a column alone",
                      column, name, mechanism.name()));
    }
    if (columns[k] >= 0)
      throw InputError(fmt::format("species[{}] and species[{}] are both '{}'", columns[k], column, name));
    columns[k] = static_cast<int>(column);
  }
  check_absent_species(mechanism.model(), columns);
  return columns;
}

Options check_options(const Mechanism& mechanism, Options options) {
  require(options.rtol >= 1e-14 && options.rtol < 1, "rtol", options.rtol, "at least 1e-14 and less than 1");
  check_atol("atol", options.atol);
  require(options.max_steps > 0, "max_steps", options.max_steps, "positive");
  require(options.min_temperature >= 0, "min_temperature", options.min_temperature, "0 or more");
  require(options.repair_limit >= 0 && std::isfinite(options.repair_limit), "repair_limit",
          options.repair_limit, "finite and 0 or more");
  require(options.threads >= 0 && options.threads <= 4096, "threads", options.threads,
          "from 0 (all) to 4096");

  check_length("species_atol", options.species_atol, column_count(mechanism, options), "species");
  for (const int column : species_columns(mechanism, options)) {
    if (column >= 0 && !options.species_atol.empty())
      check_atol(fmt::format("species_atol[{}]", column), options.species_atol[column]);
  }
  check_length("rate_multipliers", options.rate_multipliers, mechanism.reaction_count(), "reactions");
  for (std::size_t i = 0; i < options.rate_multipliers.size(); ++i) {
    const double value = options.rate_multipliers[i];
    require(value >= 0 && std::isfinite(value), fmt::format("rate_multipliers[{}]", i), value,
            "finite and 0 or more");
  }
  check_lewis_numbers(mechanism, options);
  return options;
}

}  // namespace chemlanes::detail::batch
