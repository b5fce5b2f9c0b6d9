#pragma once

#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "chemlanes/fields/hdf5/hdf5.hpp"
#include "chemlanes/support/pending_file.hpp"

namespace chemlanes::detail::fields {

inline constexpr int format_version = 1;

/// The description of one dataset to write.
struct Output {
  const char* name;
  const char* units;
  bool per_species = false;
  hdf5::Stored type = hdf5::Stored::float64;
  std::optional<std::int64_t> columns = {};  ///< The extent of a last axis that is not the species'.
  std::optional<std::int64_t> layers = {};   ///< The extent of an axis before the cells', such as time.

  [[nodiscard]] std::int64_t columns_with(std::int64_t species) const {
    return per_species ? species : columns.value_or(1);
  }
  [[nodiscard]] std::int64_t values_per_cell(std::int64_t species) const {
    return layers.value_or(1) * columns_with(species);
  }
};

/// The datasets of a whole result.
struct ResultContents {
  Shape shape;
  std::vector<std::string> species;
  std::vector<Output> outputs;
  std::vector<double> times = {};  ///< In a history, the times of the outputs' layers.

  /// The size of their values.
  [[nodiscard]] std::int64_t bytes() const;
};

void write_texts(const hdf5::Group& group, const char* name, const std::vector<std::string>& texts);
void write_species(const hdf5::Group& group, const std::vector<std::string>& species);
/// Gives a new file its format_version and its /species.
void begin_field(const hdf5::Group& root, const std::vector<std::string>& species);

/// Creates a dataset of the cells' shape, with its further axes.
[[nodiscard]] hdf5::Dataset create_output(const hdf5::Group& group, const Output& output, const Shape& cells,
                                          std::int64_t species);

/// Creates and writes a dataset of any shape at once. Its type is that of T: double, int or std::int64_t.
template <class T>
void write_whole(const hdf5::Group& group, Output output, const Shape& shape, const std::vector<T>& values) {
  output.type = std::is_same_v<T, double> ? hdf5::Stored::float64
                : std::is_same_v<T, int>  ? hdf5::Stored::int32
                                          : hdf5::Stored::int64;
  const hdf5::Dataset data = create_output(group, output, shape, 0);
  data.write(whole(shape), values.data());
  group.flush_file();  // Closing the dataset would hide a failure to write it.
}

/// Writes the XDMF file through which ParaView opens a result with two or three cell axes, and returns its
/// path. For another shape it removes that of an earlier result. Throws InputError if a file of the user's
/// own is in the way, or if XDMF cannot hold the result's name.
std::optional<std::string> write_xdmf(const std::string& result, const ResultContents& contents);

/// Writes a field range by range. Nothing appears at the path until commit().
class FieldWriter {
 public:
  FieldWriter(const std::string& path, Shape shape, const std::vector<std::string>& species);

  /// The first write creates the dataset. T is double or int, and there is a value or a row for each cell.
  template <class T>
  void write(const Output& output, CellRange range, const std::vector<T>& values);

  [[nodiscard]] const hdf5::Group& root() const { return root_; }
  void commit();

 private:
  PendingFile pending_;
  hdf5::Group root_;
  std::map<std::string, hdf5::Dataset> datasets_;
  Shape shape_;
  std::int64_t species_;
};

}  // namespace chemlanes::detail::fields
