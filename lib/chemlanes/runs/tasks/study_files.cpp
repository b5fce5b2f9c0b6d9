#include "chemlanes/runs/tasks/study_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::runs {

std::string text_field(const std::string& text) {
  // A spreadsheet runs a field that begins like a formula, in quotes too, unless an apostrophe leads it.
  std::string field = text.find_first_of("=+-@\t\r") == 0 && !parse_number(text) ? "'" : "";
  for (const char byte : text) field.append(byte == '"' ? 2 : 1, byte);
  // In many countries it also splits a row at each semicolon.
  return field.find_first_of(",;\t\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string number_field(const std::optional<double>& value, int digits) {
  return value ? fmt::format("{:.{}g}", *value, digits) : "";
}

std::string condition_fields(const analysis::Conditions& conditions) {
  return fmt::format("{:.15g},{:.15g},{}", conditions.temperature, conditions.pressure,
                     number_field(conditions.phi, 15));
}

void require_memory(std::int64_t rows, std::int64_t bytes_per_row, const std::string& place) {
  const std::int64_t installed = std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  if (installed <= 0 || rows <= installed / bytes_per_row) return;
  throw SystemError(fmt::format(
      "{}: {} rows are too many for the {} MB of memory in this machine, whose limit is {}; split the sweep",
      place, rows, installed / 1000000, installed / bytes_per_row));
}

}  // namespace chemlanes::detail::runs
