#include "tables/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::cli {
namespace {

/// The unit in " (bar)", "[bar]", " / bar", ", bar", "_bar" or " in bar".
std::string units_in(std::string_view ending) {
  ending.remove_prefix(std::min(ending.find_first_not_of(" \n_/,"), ending.size()));
  const bool bracketed = ending.find_first_of("([") == 0 && ending.find_last_of(")]") == ending.size() - 1;
  if (bracketed) ending = trim(ending.substr(1, ending.size() - 2));
  if (lower_case(ending.substr(0, 3)) == "in ") ending.remove_prefix(3);
  return std::string(trim(ending));
}

/// Headings are often in capitals, which no unit of time has. Among the pressures only MPa is in doubt, and
/// no experiment is in millipascals.
std::string in_usual_case(const std::string& units, Measure measure) {
  const std::string lowered = lower_case(units);
  return measure == Measure::time || lowered == "mbar" ? lowered : lowered == "mpa" ? "MPa" : units;
}

bool is_unit_of(const std::string& units, Measure measure) {
  try {
    static_cast<void>(units::unit_to_si(in_usual_case(units, measure), measure, ""));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Whether a heading is the name, in any case and perhaps with a unit. A word in brackets is taken for one,
/// whatever it is. Any other must be a known unit, since "pressure_rise" is another column.
bool is_headed(const std::string& heading, const std::string& name, std::optional<Measure> measure) {
  std::string start = lower_case(heading.substr(0, name.size()));
  std::replace_if(
      start.begin(), start.end(), [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  if (start != name) return false;
  const std::string_view ending = std::string_view(heading).substr(name.size());
  // T_c is the temperature after a compression, and not one in Celsius.
  const bool is_subscript =
      name.size() == 1 && ending.find('_') == 0 && (!measure || (ending.size() == 2 && ending != "_K"));
  return may_be_units(ending) && !is_subscript &&
         (trim(ending).find_first_of("([") == 0 || !measure || is_unit_of(units_in(ending), *measure));
}

/// The columns that have the first of the kind's names that any has, and the length of that name.
std::pair<std::vector<std::size_t>, std::size_t> match(const CsvRow& header, const ColumnKind& kind) {
  for (const std::string& name : kind.names) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < header.fields.size(); ++index) {
      if (is_headed(header.fields[index], name, kind.measure)) found.push_back(index);
    }
    if (!found.empty()) return {found, name.size()};
  }
  return {};
}

/// NumPy's savetxt() writes the headings as a comment, and an East Asian keyboard has wide brackets.
CsvRow as_headings(CsvRow row) {
  for (std::string& heading : row.fields) {
    replace_all(heading, "\uFF08", "(");
    replace_all(heading, "\uFF09", ")");
  }
  std::string& first = row.fields.front();
  if (first.size() > 1 && first.front() == '#') first = std::string(trim(first.substr(1)));
  return row;
}

bool says_no_value(const std::string& field) {
  const std::string word = lower_case(field);
  const std::vector<std::string_view> words = split_words("- -- – — na n/a #n/a nan none null");
  return word.empty() || std::find(words.begin(), words.end(), word) != words.end();
}

/// A rule of dashes, or a comment that has a row to itself.
bool holds_no_data(const CsvRow& row) {
  const bool is_comment = row.fields.front().rfind('#', 0) == 0;
  return std::all_of(
      row.fields.begin() + (is_comment ? 1 : 0), row.fields.end(),
      [](const std::string& field) { return field.find_first_not_of('-') == std::string::npos; });
}

}  // namespace

bool may_be_units(std::string_view ending) { return ending.empty() || ending.find_first_of(" \n_/,([") == 0; }

Table::Table(std::string path, const std::vector<ColumnKind>& kinds) : path_(std::move(path)) {
  find_header(kinds);
  rows_.erase(std::remove_if(rows_.begin(), rows_.end(), holds_no_data), rows_.end());
  take_row_of_units(kinds);
  if (rows_.empty())
    throw InputError(fmt::format("{}:{}: there is no row below the headings", path_, header_.line));
  check_widths();
}

void Table::find_header(const std::vector<ColumnKind>& kinds) {
  constexpr std::size_t max_rows_of_title = 100;
  const std::string text = read_text(path_);
  std::ptrdiff_t most = 0;
  std::optional<int> misquoted_line;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    const CsvRows parsed = parse_csv(text, delimiter);
    if (most == 0 && delimiter == ',') misquoted_line = parsed.misquoted_line;
    for (std::size_t row = 0; row < std::min(parsed.rows.size(), max_rows_of_title); ++row) {
      const CsvRow header = as_headings(parsed.rows[row]);
      const auto is_named = [&](const ColumnKind& kind) { return !match(header, kind).first.empty(); };
      const std::ptrdiff_t named = std::count_if(kinds.begin(), kinds.end(), is_named);
      if (named <= most) continue;
      most = named;
      delimiter_ = delimiter;
      header_ = header;
      rows_.assign(parsed.rows.begin() + static_cast<std::ptrdiff_t>(row) + 1, parsed.rows.end());
      misquoted_line = parsed.misquoted_line;
    }
  }
  if (misquoted_line) {
    fail({path_, *misquoted_line},
         "a quotation mark is stray or unclosed; put the whole field in quotes, and double those inside it");
  }
  if (most == 0) {
    throw InputError(path_ + ": no row has the heading '" + kinds.front().names.front() +
                     "'; head the columns, and part them with commas, semicolons or tabs");
  }
  static_cast<void>(require(kinds.front()));
}

void Table::take_row_of_units(const std::vector<ColumnKind>& kinds) {
  if (rows_.empty()) return;
  const std::vector<std::string>& fields = rows_.front().fields;
  bool has_unit = false;
  for (const ColumnKind& kind : kinds) {
    for (const std::size_t index : match(header_, kind).first) {
      if (index >= fields.size() || fields[index].empty() || !kind.measure) continue;
      if (!is_unit_of(units_in(fields[index]), *kind.measure)) return;
      has_unit |= kind.measure != Measure::none;
    }
  }
  if (!has_unit) return;
  units_ = fields;
  rows_.erase(rows_.begin());
}

void Table::check_widths() {
  const std::size_t headed = header_.fields.size();
  for (const CsvRow& row : rows_) {
    for (std::size_t index = headed; index < row.fields.size(); ++index) {
      if (row.fields[index].empty()) continue;
      fail({path_, row.line},
           fmt::format("the row has {} fields, but there are {} headings; {}", row.fields.size(), headed,
                       delimiter_ == ',' ? "write decimal points, and put text that has a comma in quotes"
                                         : "head every column"));
    }
  }
  units_.resize(headed);
}

std::optional<Table::Column> Table::find(const ColumnKind& kind) const {
  const auto [found, name_size] = match(header_, kind);
  if (found.empty()) return std::nullopt;
  if (found.size() > 1) {
    throw InputError(fmt::format("{} and column '{}' both give the {}; rename one", heading_place(found[0]),
                                 header_.fields[found[1]], kind.names.front()));
  }
  return column(found.front(), name_size, kind.measure);
}

Table::Column Table::require(const ColumnKind& kind) const {
  if (const std::optional<Column> found = find(kind)) return *found;
  fail({path_, header_.line}, "there is no column '" + kind.names.front() + "' among the headings");
}

std::vector<std::size_t> Table::passed_over(const ColumnKind& kind) const {
  const std::vector<std::size_t> taken = match(header_, kind).first;
  std::vector<std::size_t> others;
  for (const std::string& name : kind.names) {
    for (const std::size_t index : match(header_, {{name}, kind.measure}).first) {
      const std::string units = units_in(std::string_view(header_.fields[index]).substr(name.size()));
      if (index != taken.front() && (!kind.measure || is_unit_of(units, *kind.measure)))
        others.push_back(index);
    }
  }
  return others;
}

Table::Column Table::column(std::size_t index, std::size_t name_size, std::optional<Measure> measure) const {
  if (!measure) return {index, Measure::none, ""};
  std::string units = units_in(std::string_view(header_.fields[index]).substr(name_size));
  if (units.empty() && index < units_.size()) units = units_in(units_[index]);
  units = in_usual_case(units, *measure);
  const bool is_si = units::unit_to_si(units, *measure, heading_place(index)).is_identity();
  return {index, *measure, is_si && measure == Measure::none ? "" : units};
}

void Table::learn_decimal_mark(const std::vector<Column>& columns) {
  bool point = false, comma = false, has_commas = false;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (const Column& column : columns) {
      if (column.index >= rows_[row].fields.size()) continue;
      const DecimalMark proven = WrittenNumber(field(row, column)).proven_mark();
      point |= proven == DecimalMark::point;
      comma |= proven == DecimalMark::comma;
      has_commas |= field(row, column).find(',') != std::string::npos;
    }
  }
  // Some spreadsheets part fields with commas in every country, and put a decimal comma in quotes.
  point |= !has_commas && delimiter_ == ',';
  mark_ = point == comma ? DecimalMark::unknown : point ? DecimalMark::point : DecimalMark::comma;
}

const std::string& Table::field(std::size_t row, const Column& column) const {
  const std::vector<std::string>& fields = rows_[row].fields;
  if (column.index < fields.size()) return fields[column.index];
  fail({path_, rows_[row].line},
       "the row ends before the column '" + header_.fields[column.index] + "'; complete it, or delete it");
}

std::optional<double> Table::number(std::size_t row, const Column& column, Bound bound) const {
  if (says_no_value(field(row, column))) return std::nullopt;
  const std::optional<std::string> plain = WrittenNumber(field(row, column)).plain(mark_);
  if (!plain) {
    refuse(
        row, column,
        "may have a decimal mark or a separator of thousands; write no such separator, or one more decimal");
  }
  const bool takes_units = !column.units.empty() && parse_number(*plain);
  const double value = units::parse_in_si(takes_units ? *plain + " " + column.units : *plain, column.measure,
                                          place(row, column));
  if (bound == Bound::above_zero && value <= 0) refuse(row, column, "is out of range; it must be positive");
  if (bound != Bound::none && value < 0) refuse(row, column, "is out of range; it must not be negative");
  return value;
}

double Table::required_number(std::size_t row, const Column& column, Bound bound) const {
  if (const std::optional<double> value = number(row, column, bound)) return *value;
  throw InputError(place(row, column) + ": there is no value; give one, or delete the row");
}

bool Table::is_bare(std::size_t row, const Column& column) const {
  return column.units.empty() && parse_number(WrittenNumber(field(row, column)).plain(mark_).value_or(""));
}

std::vector<std::string> Table::texts(std::size_t column) const {
  const std::string& heading = header_.fields[column];
  const std::string units = units_in(units_[column]);
  std::vector<std::string> given{units.empty() ? heading : heading + " (" + units + ")"}, numbers = given;
  bool are_numbers = mark_ == DecimalMark::comma;
  for (const CsvRow& row : rows_) {
    given.push_back(column < row.fields.size() ? row.fields[column] : "");
    numbers.push_back(WrittenNumber(given.back()).plain(mark_).value_or(""));
    are_numbers &=
        given.back().empty() || (parse_number(numbers.back()) && given.back().find('.') == std::string::npos);
  }
  return are_numbers ? numbers : given;
}

std::string Table::place(std::size_t row) const { return to_string({path_, rows_[row].line}); }

std::string Table::place(std::size_t row, const Column& column) const {
  return place(row) + ": column '" + header_.fields[column.index] + "'";
}

std::string Table::heading_place(std::size_t column) const {
  return to_string({path_, header_.line}) + ": column '" + header_.fields[column] + "'";
}

void Table::refuse(std::size_t row, const Column& column, const std::string& cause) const {
  throw InputError(place(row, column) + ": '" + field(row, column) + "' " + cause);
}

}  // namespace chemlanes::cli
