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

/// A hyperslab selects one species by its start, stride and count along each axis.
pugi::xml_node add_hyperslab(pugi::xml_node parent, const Shape& cells, std::int64_t species) {
  const pugi::xml_node slab = add_element(parent, "DataItem",
                                          {{"ItemType", "HyperSlab"},
                                           {"NumberType", "Float"},
                                           {"Precision", "8"},
                                           {"Dimensions", listed(cells)}});
  const Shape start = with_axis(Shape(cells.size(), 0), Side::last, species), stride(start.size(), 1);
  add_element(slab, "DataItem",
              {{"Format", "XML"}, {"NumberType", "Int"}, {"Dimensions", fmt::format("3 {}", start.size())}},
              listed(start) + " " + listed(stride) + " " + listed(with_axis(cells, Side::last, 1)));
  return slab;
}

void add_outputs(pugi::xml_node grid, const std::string& file, const ResultContents& contents) {
  const auto add_attribute = [&](const std::string& name) {
    return add_element(grid, "Attribute", {{"Name", name}, {"AttributeType", "Scalar"}, {"Center", "Cell"}});
  };
  const auto count = static_cast<std::int64_t>(contents.species.size());
  for (const Output& output : contents.outputs) {
    if (output.columns || output.layers) continue;  // ParaView gets the fields of cells and of species.
    if (!output.per_species) {
      add_dataset(add_attribute(output.name), file, output, contents.shape);
      continue;
    }
    for (std::int64_t species = 0; species < count; ++species) {
      const pugi::xml_node attribute =
          add_attribute(std::string(output.name) + " " + contents.species[species]);
      add_dataset(add_hyperslab(attribute, contents.shape, species), file, output,
                  with_axis(contents.shape, Side::last, count));
    }
  }
}

/// A field has no coordinates, so the cells are squares or cubes of size 1.
std::string document(const std::string& file, const ResultContents& contents) {
  const std::size_t axes = contents.shape.size();
  Shape corners = contents.shape;
  for (std::int64_t& extent : corners) ++extent;
  pugi::xml_document xml;
  const pugi::xml_node domain = add_element(add_element(xml, "Xdmf", {{"Version", "2.0"}}), "Domain");
  const pugi::xml_node grid = add_element(domain, "Grid", {{"Name", "cells"}, {"GridType", "Uniform"}});
  add_element(grid, "Topology",
              {{"TopologyType", fmt::format("{}DCoRectMesh", axes)}, {"Dimensions", listed(corners)}});
  const pugi::xml_node geometry =
      add_element(grid, "Geometry", {{"GeometryType", axes == 2 ? "ORIGIN_DXDY" : "ORIGIN_DXDYDZ"}});
  for (const Shape& origin_or_spacing : {Shape(axes, 0), Shape(axes, 1)})
    add_element(geometry, "DataItem", {{"Format", "XML"}, {"Dimensions", std::to_string(axes)}},
                listed(origin_or_spacing));
  add_outputs(grid, file, contents);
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
