#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Numbers with units, as users type them. Each function throws an InputError that begins with `place`.
namespace chemlanes::detail::units {

enum class Measure { none, time, temperature, pressure, density, memory };

/// Pressures that are all below this, in Pa, were probably meant in bar.
inline constexpr double lowest_likely_pressure = 1000;
/// A temperature below this, in K, was probably meant in Celsius, or written with a separator.
inline constexpr double lowest_likely_temperature = 200;

struct Conversion {
  double factor = 1;
  double offset = 0;

  [[nodiscard]] bool is_identity() const { return factor == 1 && offset == 0; }
  double operator()(double value) const { return value * factor + offset; }
};

/// The conversion from units such as "bar", "g/cm^3" or "degC". Empty units mean SI.
[[nodiscard]] Conversion unit_to_si(std::string_view units, Measure measure, const std::string& place);

/// Reads a finite number with or without units, such as "1e-6", "1us" or "20 bar", and converts it to SI.
[[nodiscard]] double parse_in_si(std::string_view text, Measure measure, const std::string& place);

/// Reads a whole number that is not negative, such as "64" or "1e5".
[[nodiscard]] std::int64_t parse_count(std::string_view text, const std::string& place);

/// The values that one parameter takes.
struct Sweep {
  std::vector<double> values;
  bool is_axis = false;  ///< The text was a range or a list, even of one value.
};

inline constexpr std::int64_t max_sweep_values = 100000000;

/// Reads one quantity, a list "a,b,c", or an evenly spaced range: "first:last:count", or in equal ratios
/// "first:last:count:log".
[[nodiscard]] Sweep parse_sweep(std::string_view text, Measure measure, const std::string& place);

}  // namespace chemlanes::detail::units
