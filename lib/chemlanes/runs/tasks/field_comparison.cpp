#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>

#include "chemlanes/fields/reading/field_reader.hpp"
#include "chemlanes/fields/reading/streaming.hpp"
#include "chemlanes/runs/tasks/field_tasks.hpp"
#include "chemlanes/support/advice.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::runs {

using namespace fields;

namespace {

constexpr std::int64_t values_per_block = 1 << 20, memory_for_chunks = 64000000;

std::vector<int> in_order(std::int64_t count) {
  std::vector<int> columns(count);
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

/// The column of each of `wanted` among `names`, which gains those that it lacks. Exact matches go first, so
/// that a name in another case takes only a column that is still free.
std::vector<int> merge_names(std::vector<std::string>& names, const std::vector<std::string>& wanted) {
  std::multimap<std::string, int> free_columns;
  for (const int column : in_order(static_cast<std::int64_t>(names.size()))) {
    free_columns.emplace(upper_case(names[column]), column);
  }
  std::vector<int> columns(wanted.size(), -1);
  for (const bool exact : {true, false}) {
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      if (columns[index] >= 0) continue;
      const auto [first, last] = free_columns.equal_range(upper_case(wanted[index]));
      const auto match = std::find_if(
          first, last, [&](const auto& entry) { return !exact || names[entry.second] == wanted[index]; });
      if (match != last) {
        columns[index] = match->second;
        free_columns.erase(match);
      } else if (!exact) {
        columns[index] = static_cast<int>(names.size());
        names.push_back(wanted[index]);
      }
    }
  }
  return columns;
}

/// The values of /time, if it has one for each index of the first axis.
std::vector<double> read_times(const FieldLayout& layout) {
  const std::optional<hdf5::Dataset> data = layout.group->find_dataset("time");
  if (!data || layout.shape.empty() || data->shape() != Shape{layout.shape.front()}) return {};
  std::vector<double> times(layout.shape.front());
  data->read(whole(data->shape()), times.data());
  return times;
}

void require_same_times(const FieldLayout& field, const FieldLayout& reference, const std::string& both) {
  constexpr double rounding = 1e-7;  // Another program may have stored them in single precision.
  const std::vector<double> times = read_times(field), others = read_times(reference);
  for (std::size_t i = 0; i < std::min(times.size(), others.size()); ++i) {
    if (std::abs(times[i] - others[i]) <= rounding * times[i]) continue;
    throw InputError(
        fmt::format("{}: time {} is {} s in one and {} s in the other; compare histories at the same times",
                    both, i, times[i], others[i]));
  }
}

void require_comparable(const FieldLayout& field, const FieldLayout& reference) {
  const std::string both = field.place + " and " + reference.place;
  if (field.shape != reference.shape) {
    throw InputError(both + ": the cells have shapes " + describe_shape(field.shape) + " and " +
                     describe_shape(reference.shape) + "; compare fields of one shape");
  }
  if (is_history(field) || is_history(reference)) require_same_times(field, reference, both);
  if (field.by_mole != reference.by_mole) {
    throw Advised<InputError>(both + ": one has mole fractions and one mass fractions",
                              {Remedy::convert_fractions});
  }
  if ((field.species.empty() || reference.species.empty()) &&
      field.species_count != reference.species_count) {
    throw InputError(both + ": they have " + std::to_string(field.species_count) + " and " +
                     std::to_string(reference.species_count) + " species; name them in a dataset /species");
  }
}

void add_block(analysis::Comparison& differences, const CellBlock& block, const CellBlock& expected) {
  const bool with_pressure = !block.pressure.empty() && !expected.pressure.empty();
  for (std::int64_t cell = 0; cell < block.cells; ++cell) {
    for (int column = 0; column < block.species; ++column) {
      const std::int64_t index = cell * block.species + column;
      differences.add(column, block.mass_fractions[index], expected.mass_fractions[index]);
    }
    differences.add(block.species, block.temperature[cell], expected.temperature[cell]);
    if (with_pressure) differences.add(block.species + 1, block.pressure[cell], expected.pressure[cell]);
    differences.end_cell();
  }
}

}  // namespace

void drop_group_that_one_lacks(FieldSource& first, FieldSource& second) {
  const auto has_group = [](const FieldSource& source) {
    return hdf5::Group::open_file(source.path).find_group(source.group).has_value();
  };
  const bool in_first = has_group(first), in_second = has_group(second);
  if (in_first != in_second) (in_first ? second : first).group.clear();
}

FieldComparison compare_fields(FieldLayout field, FieldLayout reference, analysis::Tolerance tolerance,
                               double limit) {
  require_comparable(field, reference);
  std::vector<std::string> names = field.species.empty() ? reference.species : field.species;
  while (static_cast<std::int64_t>(names.size()) < field.species_count) {
    names.push_back("species " + std::to_string(names.size()));
  }
  const bool by_name = !field.species.empty() && !reference.species.empty();
  const std::vector<int> columns =
      by_name ? merge_names(names, reference.species) : in_order(field.species_count);
  const int width = static_cast<int>(names.size());
  const SpeciesMap field_map{width, in_order(field.species_count)}, reference_map{width, columns};
  names.insert(names.end(), {"temperature", "pressure"});

  const std::int64_t cells = element_count(field.shape);
  const char* temporary = std::getenv("TMPDIR");
  for (FieldLayout* layout : {&field, &reference}) {
    layout->density = layout->dt = layout->mask = layout->step_size = layout->zone = std::nullopt;
    prepare_to_stream(*layout, {memory_for_chunks, temporary != nullptr ? temporary : "/tmp"}, [] {});
  }
  FieldComparison result{names, analysis::Comparison(width + 2, tolerance, limit)};
  const std::int64_t piece = std::max<std::int64_t>(1, values_per_block / width);
  for (std::int64_t first = 0; first < cells; first += piece) {
    const CellRange range{first, std::min(piece, cells - first)};
    add_block(result.differences, read_cells(field, field_map, range),
              read_cells(reference, reference_map, range));
  }
  return result;
}

}  // namespace chemlanes::detail::runs
