#include "chemlanes/fields/writing/field_writer.hpp"

#include <type_traits>
#include <utility>

namespace chemlanes::detail::fields {

std::int64_t ResultContents::bytes() const {
  std::int64_t per_cell = 0;
  for (const Output& output : outputs) {
    per_cell += output.values_per_cell(static_cast<std::int64_t>(species.size())) *
                (output.type == hdf5::Stored::int32 ? 4 : 8);
  }
  return element_count(with_axis(shape, Side::last, per_cell));
}

void write_texts(const hdf5::Group& group, const char* name, const std::vector<std::string>& texts) {
  const hdf5::Dataset dataset =
      group.create_dataset(name, hdf5::Stored::text, {static_cast<std::int64_t>(texts.size())});
  dataset.write_texts(texts);
  dataset.set_attribute("units", std::string("1"));
  group.flush_file();  // Closing the dataset would hide a failure to write it.
}

void write_species(const hdf5::Group& group, const std::vector<std::string>& species) {
  write_texts(group, "species", species);
}

void begin_field(const hdf5::Group& root, const std::vector<std::string>& species) {
  root.set_attribute("format_version", std::int64_t{format_version});
  write_species(root, species);
}

hdf5::Dataset create_output(const hdf5::Group& group, const Output& output, const Shape& cells,
                            std::int64_t species) {
  Shape shape = cells;
  if (output.per_species || output.columns)
    shape = with_axis(shape, Side::last, output.columns_with(species));
  if (output.layers) shape = with_axis(shape, Side::first, *output.layers);
  hdf5::Dataset created = group.create_dataset(output.name, output.type, shape);
  created.set_attribute("units", std::string(output.units));
  return created;
}

FieldWriter::FieldWriter(const std::string& path, Shape shape, const std::vector<std::string>& species)
    : pending_(path),
      root_(hdf5::Group::create_file(pending_.temporary_path(), path)),
      shape_(std::move(shape)),
      species_(static_cast<std::int64_t>(species.size())) {
  begin_field(root_, species);
}

template <class T>
void FieldWriter::write(const Output& output, CellRange range, const std::vector<T>& values) {
  if (datasets_.count(output.name) == 0) {
    Output typed = output;
    if (std::is_same_v<T, int>) typed.type = hdf5::Stored::int32;
    datasets_.emplace(output.name, create_output(root_, typed, shape_, species_));
  }
  const T* next = values.data();
  for (const Box& cells : split_into_boxes(shape_, range)) {
    const Box box = output.per_species ? with_axis(cells, Side::last, species_) : cells;
    datasets_.at(output.name).write(box, next);
    next += element_count(box.extents);
  }
}

template void FieldWriter::write(const Output&, CellRange, const std::vector<double>&);
template void FieldWriter::write(const Output&, CellRange, const std::vector<int>&);

void FieldWriter::commit() {
  root_.flush_file();
  datasets_.clear();
  root_.close_file();
  pending_.commit();
}

}  // namespace chemlanes::detail::fields
