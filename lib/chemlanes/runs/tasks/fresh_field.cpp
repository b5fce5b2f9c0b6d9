#include <algorithm>

#include "chemlanes/error.hpp"
#include "chemlanes/runs/results/results.hpp"
#include "chemlanes/runs/tasks/field_tasks.hpp"

namespace chemlanes::detail::runs {
namespace {

constexpr std::int64_t values_per_write = std::int64_t{1} << 20;

void write_range(fields::FieldWriter& writer, const analysis::MixtureGrid& grid, fields::CellRange range) {
  fields::CellBlock block;
  std::vector<double> phi, mixture;
  for (std::int64_t cell = range.first; cell < range.first + range.count; ++cell) {
    const analysis::Conditions conditions = grid.conditions(cell);
    if (cell == range.first || (conditions.phi && conditions.phi != phi.back()))
      mixture = grid.mass_fractions(cell);
    if (conditions.phi) phi.push_back(*conditions.phi);
    block.temperature.push_back(conditions.temperature);
    block.pressure.push_back(conditions.pressure);
    block.mass_fractions.insert(block.mass_fractions.end(), mixture.begin(), mixture.end());
  }
  writer.write({"temperature", "K"}, range, block.temperature);
  writer.write({"pressure", "Pa"}, range, block.pressure);
  writer.write({"mass_fractions", "1", true}, range, block.mass_fractions);
  if (!phi.empty()) writer.write({"phi", "1"}, range, phi);
}

}  // namespace

void write_fresh_field(const std::string& path, const Mechanism& mechanism,
                       const analysis::MixtureGrid& grid) {
  const std::int64_t cells = fields::element_count(grid.shape()), species = mechanism.species_count();
  if (cells > fields::hdf5::max_dataset_values / species) {
    throw InputError(path + ": a field of shape " + fields::describe_shape(grid.shape()) +
                     " is beyond the limit of 2^40 values in a dataset; use fewer mixtures");
  }
  require_writable(path, cells * (species + 3) * std::int64_t{sizeof(double)});
  fields::FieldWriter writer(path, grid.shape(), mechanism.species_names());
  const std::int64_t piece = std::max<std::int64_t>(1, values_per_write / species);
  for (std::int64_t first = 0; first < cells; first += piece) {
    write_range(writer, grid, {first, std::min(piece, cells - first)});
  }
  record_origin(writer.root(), mechanism, "mix");
  writer.root().set_attribute("axes", grid.axis_names());
  writer.commit();
}

}  // namespace chemlanes::detail::runs
