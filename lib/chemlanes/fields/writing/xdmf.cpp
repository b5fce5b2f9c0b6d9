#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <fstream>

#include "chemlanes/error.hpp"
#include "chemlanes/fields/writing/field_writer.hpp"
#include "chemlanes/support/xml.hpp"

namespace chemlanes::detail::fields {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view opening =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<!-- Written by chemlanes, which replaces it as long as this line is here. -->\n";

std::string listed(const Shape& numbers) { return fmt::format("{}", fmt::join(numbers, " ")); }

void add_dataset(pugi::xml_node parent, const std::string& file, const Output& output, const Shape& shape) {
  const bool integers = output.type == hdf5::Stored::int32;
  add_element(parent, "DataItem",
              {{"Format", "HDF"},
               {"NumberType", integers ? "Int" : "Float"},
               {"Precision", integers ? "4" : "8"},
               {"Dimensions", listed(shape)}},
              file + ":/" + output.name);
}

/// One number for each cell: the whole dataset, or a hyperslab that selects one time, one species or both.
void add_values(pugi::xml_node parent, const std::string& file, const Output& output,
                const ResultContents& contents, std::int64_t time, std::int64_t species) {
  Shape whole = contents.shape, start(whole.size(), 0), count = whole;
  const auto select = [&](Side side, std::int64_t index, std::size_t extent) {
    whole = with_axis(whole, side, static_cast<std::int64_t>(extent));
    start = with_axis(start, side, index);
    count = with_axis(count, side, 1);
  };
  if (output.layers) select(Side::first, time, contents.times.size());
  if (output.per_species) select(Side::last, species, contents.species.size());
  if (whole.size() > contents.shape.size()) {
    const bool integers = output.type == hdf5::Stored::int32;
    parent = add_element(parent, "DataItem",
                         {{"ItemType", "HyperSlab"},
                          {"NumberType", integers ? "Int" : "Float"},
                          {"Precision", integers ? "4" : "8"},
                          {"Dimensions", listed(contents.shape)}});
    add_element(parent, "DataItem",
                {{"Format", "XML"}, {"NumberType", "Int"}, {"Dimensions", fmt::format("3 {}", start.size())}},
                listed(start) + " " + listed(Shape(start.size(), 1)) + " " + listed(count));
  }
  add_dataset(parent, file, output, whole);
}

void add_outputs(pugi::xml_node grid, const std::string& file, const ResultContents& contents,
                 std::int64_t time) {
  constexpr std::size_t max_hyperslabs = 100000;  // They take some 50 MB of XML.
  const bool has_species = contents.times.size() * contents.species.size() <= max_hyperslabs;
  for (const Output& output : contents.outputs) {
    // ParaView gets the fields of cells and of species.
    if (output.columns || (output.per_species && !has_species)) continue;
    for (std::int64_t column = 0;
         column < output.columns_with(static_cast<std::int64_t>(contents.species.size())); ++column) {
      const std::string name = output.name + (output.per_species ? " " + contents.species[column] : "");
      add_values(
          add_element(grid, "Attribute", {{"Name", name}, {"AttributeType", "Scalar"}, {"Center", "Cell"}}),
          file, output, contents, time, column);
    }
  }
}

/// A field has no coordinates, so the cells are squares or cubes of size 1.
void add_grid(pugi::xml_node parent, const std::string& file, const ResultContents& contents,
              std::int64_t time) {
  const std::size_t axes = contents.shape.size();
  Shape corners = contents.shape;
  for (std::int64_t& extent : corners) ++extent;
  const pugi::xml_node grid = add_element(parent, "Grid", {{"Name", "cells"}, {"GridType", "Uniform"}});
  if (!contents.times.empty())
    add_element(grid, "Time", {{"Value", fmt::format("{}", contents.times[time])}});
  add_element(grid, "Topology",
              {{"TopologyType", fmt::format("{}DCoRectMesh", axes)}, {"Dimensions", listed(corners)}});
  const pugi::xml_node geometry =
      add_element(grid, "Geometry", {{"GeometryType", axes == 2 ? "ORIGIN_DXDY" : "ORIGIN_DXDYDZ"}});
  for (const Shape& origin_or_spacing : {Shape(axes, 0), Shape(axes, 1)})
    add_element(geometry, "DataItem", {{"Format", "XML"}, {"Dimensions", std::to_string(axes)}},
                listed(origin_or_spacing));
  add_outputs(grid, file, contents, time);
}

std::string document(const std::string& file, const ResultContents& contents) {
  pugi::xml_document xml;
  pugi::xml_node parent = add_element(add_element(xml, "Xdmf", {{"Version", "2.0"}}), "Domain");
  const auto times = static_cast<std::int64_t>(contents.times.size());
  if (times > 0)
    parent = add_element(parent, "Grid",
                         {{"Name", "history"}, {"GridType", "Collection"}, {"CollectionType", "Temporal"}});
  for (std::int64_t time = 0; time == 0 || time < times; ++time) add_grid(parent, file, contents, time);
  return std::string(opening) + xml_text(xml);
}

bool is_ours(const std::string& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return false;
  std::string start(opening.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == opening;
}

}  // namespace

std::optional<std::string> write_xdmf(const std::string& result, const ResultContents& contents) {
  fs::path path = result;
  // In "step.0001" the ending is what tells the results apart.
  if (path.extension() == ".h5" || path.extension() == ".hdf5") path.replace_extension();
  path += ".xdmf";
  std::error_code ignored;
  const std::size_t axes = contents.shape.size();
  if (axes < 2 || axes > 3 || element_count(contents.shape) == 0) {
    if (is_ours(path)) fs::remove(path, ignored);
    return std::nullopt;
  }
  const std::string name = fs::path(result).filename();
  if (name.find(':') != std::string::npos || name.front() == ' ' || fit_for_xml(name) != name) {
    throw InputError(result +
                     ": XDMF cannot refer to a name with a colon, a control character, a leading blank or "
                     "bytes that are not UTF-8; choose another");
  }
  if (fs::exists(path, ignored) && !is_ours(path)) {
    throw InputError(path.string() + ": is not the program's own, so it stays as it is; move it away");
  }
  PendingFile file(path);
  file.append(document(name, contents));
  file.commit();
  return path;
}

}  // namespace chemlanes::detail::fields
