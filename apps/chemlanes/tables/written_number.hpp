#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chemlanes::cli {

enum class DecimalMark { unknown, point, comma };

/// A field that begins with a number as a spreadsheet shows it, in any country: 0,5 or 1,200.5 or 1 200 K.
class WrittenNumber {
 public:
  explicit WrittenNumber(std::string_view field);

  /// The decimal mark that the number proves. 1200 has none, and in 1,200 the comma may part thousands.
  [[nodiscard]] DecimalMark proven_mark() const;

  /// The field with a decimal point and no separators. `usual` is the mark of the numbers around it. The
  /// result is empty if that is unknown and the number needs it. What is no number comes back as it is.
  [[nodiscard]] std::optional<std::string> plain(DecimalMark usual) const;

 private:
  /// The digits without separators, if they are well formed with that decimal mark.
  [[nodiscard]] std::optional<std::string> read_with(char mark) const;

  std::string sign_, digits_, rest_;  ///< `rest_` has the exponent and the units.
};

}  // namespace chemlanes::cli
