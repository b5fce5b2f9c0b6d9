#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "options/arguments.hpp"
#include "tables/csv.hpp"
#include "tables/written_number.hpp"

namespace chemlanes::cli {

/// A column of numbers that a command looks for.
struct ColumnKind {
  std::vector<std::string> names;  ///< The documented name, then others that people use; all in lower case.
  std::optional<Measure> measure;  ///< Without one, the heading's unit is ignored.
};

/// A CSV file as a spreadsheet saves it. The headings may follow a title, and have units in or below them. An
/// InputError names the file, the line, the column and the cause.
class Table {
 public:
  struct Column {
    std::size_t index = 0;
    Measure measure = Measure::none;
    std::string units;
  };

  /// The row of headings, and the delimiter, are those that name the most of `kinds`. It must name the first.
  Table(std::string path, const std::vector<ColumnKind>& kinds);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::size_t row_count() const { return rows_.size(); }
  /// A column that has no heading has "".
  [[nodiscard]] const std::vector<std::string>& headings() const { return header_.fields; }

  [[nodiscard]] std::optional<Column> find(const ColumnKind& kind) const;
  [[nodiscard]] Column require(const ColumnKind& kind) const;
  /// The columns that have a later name of the kind than the one that find() takes, and a unit that suits it.
  [[nodiscard]] std::vector<std::size_t> passed_over(const ColumnKind& kind) const;
  /// The column, with the units that follow the first `name_size` bytes of its heading, or else stand below
  /// it.
  [[nodiscard]] Column column(std::size_t index, std::size_t name_size, std::optional<Measure> measure) const;

  /// Learns the decimal mark from the columns of numbers. Call it before reading any.
  void learn_decimal_mark(const std::vector<Column>& columns);

  /// The value in SI units. It is empty if the field is, or says that there is no value, as "n/a" does.
  [[nodiscard]] std::optional<double> number(std::size_t row, const Column& column, Bound bound) const;
  [[nodiscard]] double required_number(std::size_t row, const Column& column, Bound bound) const;
  /// Whether neither the field nor its column has a unit.
  [[nodiscard]] bool is_bare(std::size_t row, const Column& column) const;

  /// The heading and then each field of a column that is not read. If all are numbers, they get decimal
  /// points.
  [[nodiscard]] std::vector<std::string> texts(std::size_t column) const;

  /// Such as "shots.csv:7", and "shots.csv:7: column 'T (K)'".
  [[nodiscard]] std::string place(std::size_t row) const;
  [[nodiscard]] std::string place(std::size_t row, const Column& column) const;
  [[nodiscard]] std::string heading_place(std::size_t column) const;
  /// Throws an InputError that names the place, the field and the cause.
  [[noreturn]] void refuse(std::size_t row, const Column& column, const std::string& cause) const;

 private:
  void find_header(const std::vector<ColumnKind>& kinds);
  void take_row_of_units(const std::vector<ColumnKind>& kinds);
  void check_widths();
  [[nodiscard]] const std::string& field(std::size_t row, const Column& column) const;

  std::string path_;
  char delimiter_ = ',';
  CsvRow header_;
  std::vector<std::string> units_;  ///< The row below the headings, if it has their units.
  std::vector<CsvRow> rows_;
  DecimalMark mark_ = DecimalMark::unknown;
};

/// Whether the end of a heading may be its unit: it is empty, or parted from the name as in "p (bar)",
/// "p/bar" and "p_bar".
[[nodiscard]] bool may_be_units(std::string_view ending);

}  // namespace chemlanes::cli
