#include "chemlanes/units/quantity.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::units {
namespace {

[[noreturn]] void refuse(const std::string& place, std::string_view text, const std::string& cause) {
  throw InputError(place + ": '" + std::string(text) + "' " + cause);
}

bool is_digit(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// Where the units begin. An e or d belongs to the number only if an exponent follows: 1e3, but 20degC.
std::size_t end_of_number(std::string_view text) {
  const std::size_t mantissa = std::min(text.find_first_not_of("+-.0123456789"), text.size());
  if (text.find_first_of("eEdD", mantissa) != mantissa) return mantissa;
  const std::size_t digits = mantissa + (text.find_first_of("+-", mantissa) == mantissa + 1 ? 2 : 1);
  return is_digit(text, digits) ? std::min(text.find_first_not_of("0123456789", digits), text.size())
                                : mantissa;
}

/// Removes the rounding of a conversion, so that 10us has the bits of 1e-5.
double to_15_digits(double value) {
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 15).ptr;
  std::from_chars(text.data(), end, value);
  return value;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::vector<double> parse_range(std::string_view text, Measure measure, const std::string& place) {
  const std::vector<std::string_view> parts = split(text, ':');
  const bool logarithmic = parts.size() == 4 && trim(parts[3]) == "log";
  if (parts.size() != 3 && !logarithmic)
    refuse(place, text, "is not a range; write first:last:count, or first:last:count:log");
  const double first = parse_in_si(parts[0], measure, place), last = parse_in_si(parts[1], measure, place);
  const std::int64_t count = parse_count(parts[2], place);
  if (count < 1) refuse(place, text, "is an empty range; give a count of at least 1");
  if (count > max_sweep_values) refuse(place, text, "is beyond the limit of 1e8 values; use a smaller count");
  if (logarithmic && (first <= 0 || last <= 0)) refuse(place, text, "needs ends above 0 to be logarithmic");
  std::vector<double> values(count, first);
  for (std::int64_t index = 1; index < count; ++index) {
    const auto steps = static_cast<double>(index), all = static_cast<double>(count - 1);
    values[index] = logarithmic ? to_15_digits(std::pow(first, 1 - steps / all) * std::pow(last, steps / all))
                                : first + steps * ((last - first) / all);
  }
  if (count > 1) values.back() = last;
  return values;
}

}  // namespace

double parse_in_si(std::string_view text, Measure measure, const std::string& place) {
  text = trim(text);
  const std::size_t end = end_of_number(text);
  const std::optional<double> number = parse_number(text.substr(0, end));
  const std::string_view units = trim(text.substr(end));
  if (!number || is_digit(units, 0) || units.find_first_of(",_'.") == 0) {
    refuse(place, text,
           "is not a finite number; write it like 1500 or 2.5e-6, with a decimal point and no separators");
  }
  const Conversion to_si = unit_to_si(units, measure, place + ": '" + std::string(text) + "'");
  if (to_si.is_identity()) return *number;
  if (!std::isfinite(to_si(*number))) refuse(place, text, "is too large");
  return to_15_digits(to_si(*number));
}

std::int64_t parse_count(std::string_view text, const std::string& place) {
  constexpr double largest_exact = 9007199254740992.0;
  const std::optional<double> number = parse_number(trim(text));
  if (!number || *number < 0 || *number > largest_exact || *number != std::floor(*number)) {
    refuse(place, text, "is not a count; write a whole number such as 64, with no separators");
  }
  return static_cast<std::int64_t>(*number);
}

Sweep parse_sweep(std::string_view text, Measure measure, const std::string& place) {
  if (text.find(':') != std::string_view::npos) return {parse_range(text, measure, place), true};
  std::vector<std::string_view> items = split(text, ',');
  Sweep sweep{{}, items.size() > 1};
  if (sweep.is_axis && trim(items.back()).empty()) items.pop_back();  // "a," is a list of one.
  for (const std::string_view item : items) sweep.values.push_back(parse_in_si(item, measure, place));
  return sweep;
}

}  // namespace chemlanes::detail::units
