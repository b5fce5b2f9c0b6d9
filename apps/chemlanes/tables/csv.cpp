#include "tables/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "chemlanes/support/text.hpp"

namespace chemlanes::cli {
namespace {

/// What libcsv's callbacks fill.
struct Collector {
  CsvRows parsed;
  CsvRow row{1, {}};
  int line = 1;  ///< The line that is being parsed.

  static void end_field(void* bytes, std::size_t size, void* collector) {
    const std::string_view field(static_cast<const char*>(bytes), size);
    static_cast<Collector*>(collector)->row.fields.emplace_back(detail::trim(field));
  }

  static void end_row(int /*terminator*/, void* collector) {
    Collector& self = *static_cast<Collector*>(collector);
    CsvRow ended = std::exchange(self.row, {self.line + 1, {}});
    const auto is_empty = [](const std::string& field) { return field.empty(); };
    if (!std::all_of(ended.fields.begin(), ended.fields.end(), is_empty))
      self.parsed.rows.push_back(std::move(ended));
  }
};

}  // namespace

CsvRows parse_csv(std::string_view text, char delimiter) {
  csv_parser parser{};
  // A lenient parser would take the rows after a stray quote for part of one field.
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, delimiter);
  csv_set_space_func(&parser, [](unsigned char byte) { return static_cast<int>(byte == ' '); });
  Collector collector;
  // The parser counts no lines, so it gets one at a time.
  for (; !text.empty() && csv_error(&parser) == CSV_SUCCESS; ++collector.line) {
    const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    csv_parse(&parser, text.data(), size, Collector::end_field, Collector::end_row, &collector);
    text.remove_prefix(size);
  }
  if (csv_error(&parser) == CSV_SUCCESS)
    csv_fini(&parser, Collector::end_field, Collector::end_row, &collector);
  if (csv_error(&parser) == CSV_ENOMEM) throw std::bad_alloc();
  if (csv_error(&parser) != CSV_SUCCESS) collector.parsed.misquoted_line = collector.row.line;
  return std::move(collector.parsed);
}

}  // namespace chemlanes::cli
