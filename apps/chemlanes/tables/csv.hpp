#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chemlanes::cli {

struct CsvRow {
  int line = 0;                     ///< The line of the file on which it begins, from 1.
  std::vector<std::string> fields;  ///< They have no blanks at either end.
};

struct CsvRows {
  std::vector<CsvRow> rows;           ///< Rows whose fields are all empty are left out.
  std::optional<int> misquoted_line;  ///< The row at which a stray or unclosed quote ended the reading.
};

/// Splits text, whose lines end with \n, as RFC 4180 says.
[[nodiscard]] CsvRows parse_csv(std::string_view text, char delimiter);

}  // namespace chemlanes::cli
