#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "chemlanes/mechanism/chemkin/record_fields.hpp"
#include "chemlanes/mechanism/chemkin/thermo.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::mechanism::chemkin {
namespace {

constexpr std::size_t first_atoms_column = 10, all_atoms_width = 40, element_width = 8, number_width = 16;
constexpr std::size_t lines_per_range = 3;

std::vector<Amount> read_composition(const ThermoRecord& record, Context& context) {
  const Line& line = record.data.front();
  // The range count has two columns, so its end tells how far the line has slipped.
  const std::size_t count_end = line.text.size() - after(line.text, first_word(line.text)).size();
  if (count_end != 2) context.deviations.note(Deviation::misaligned_record, line);
  const std::string_view fields = columns(line.text, first_atoms_column + count_end - 2, all_atoms_width);
  const auto formula = formula_by_columns(fields, element_width, context.elements);
  if (!formula) record.refuse(line, "needs known elements and their counts in columns 11 to 50");
  return to_composition(*formula, record, context);
}

/// Reads a range's temperatures from "200.000   1000.0007 -2.0 -1.0 ...", where the 7 counts the powers of T
/// that follow.
std::array<double, 2> read_limits(const ThermoRecord& record, const Line& line) {
  const std::string_view text = line.text;
  std::string_view limits = trim(text.substr(0, text.find(" -")));
  const std::vector<std::string_view> powers = split_words(after(text, limits));
  bool is_standard = !limits.empty() && limits.back() == '7' && powers.size() >= 7;
  for (int i = 0; is_standard && i < 7; ++i) is_standard = parse_number(powers[i]) == i - 2.0;
  if (!is_standard) record.refuse(line, "must have the 7 powers of T from -2 to 4; others are not supported");
  limits.remove_suffix(1);
  const std::string_view first = first_word(limits);
  const auto low = fortran_number(first), high = fortran_number(after(limits, first));
  if (!low || !high) record.refuse(line, "needs the two temperatures of a range on this line");
  return {*low, *high};
}

/// Reads a range: five coefficients; then two more, a field that is blank or unused, and the two constants of
/// integration.
std::vector<double> read_range(const ThermoRecord& record, const Line& first, const Line& second,
                               Deviations& deviations) {
  const auto head = read_coefficients(first.text, 5, number_width);
  if (!head) record.refuse(first, "needs 5 numbers on this line, 16 columns each");
  if (!head->aligned) deviations.note(Deviation::misaligned_record, first);
  std::vector<double> range = head->values;

  if (const auto all = read_coefficients(second.text, 5, number_width)) {
    range.insert(range.end(), {all->values[0], all->values[1], all->values[3], all->values[4]});
    return range;
  }
  std::string compacted = second.text;
  if (trim(columns(compacted, 2 * number_width, number_width)).empty()) {
    compacted.erase(std::min(2 * number_width, compacted.size()), number_width);
  }
  const auto tail = read_coefficients(compacted, 4, number_width);
  // With no gap, four numbers could as well be five that have lost the last.
  if (!tail || !trim(tail->rest).empty() || trim(second.text).find("  ") == std::string_view::npos) {
    record.refuse(second, "needs 2 numbers, a gap and 2 more on this line, 16 columns each");
  }
  if (!tail->aligned) deviations.note(Deviation::misaligned_record, second);
  range.insert(range.end(), tail->values.begin(), tail->values.end());
  return range;
}

}  // namespace

Species read_nasa9(const ThermoRecord& record, Context& context) {
  const std::vector<Line>& data = record.data;
  const double range_count = data.empty() ? 0 : parse_number(first_word(data.front().text)).value_or(0);
  if (range_count < 1)
    record.refuse(record.heading, "needs a second line that begins with its number of ranges");
  if (static_cast<double>(data.size() - 1) != lines_per_range * range_count || data.size() % 3 != 1) {
    record.refuse(data.front(), fmt::format("has {} ranges of 3 lines each, but {} readable lines follow",
                                            range_count, data.size() - 1));
  }
  Species species;
  species.composition = read_composition(record, context);
  Thermo& thermo = species.thermo;
  thermo.model = ThermoModel::nasa9;
  for (std::size_t i = 1; i < data.size(); i += lines_per_range) {
    const auto [low, high] = read_limits(record, data[i]);
    if (thermo.temperatures.empty()) thermo.temperatures.push_back(low);
    constexpr double widest_gap = 0.01;
    if (std::abs(low - thermo.temperatures.back()) > widest_gap) {
      record.refuse(data[i], fmt::format("has a range that starts at {} K after one that ends at {} K", low,
                                         thermo.temperatures.back()));
    }
    thermo.temperatures.push_back(high);
    thermo.ranges.push_back(read_range(record, data[i + 1], data[i + 2], context.deviations));
  }
  return species;
}

}  // namespace chemlanes::detail::mechanism::chemkin
