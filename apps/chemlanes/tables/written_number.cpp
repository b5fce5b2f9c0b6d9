#include "tables/written_number.hpp"

#include <algorithm>

#include "chemlanes/support/text.hpp"

namespace chemlanes::cli {
namespace {

constexpr std::string_view numerals = "0123456789";

/// The digits of a whole number, which one kind of separator may part into thousands.
std::optional<std::string> without_separators(std::string_view whole) {
  const std::size_t first = whole.find_first_not_of(numerals);
  if (first == std::string_view::npos) return std::string(whole);
  if (first == 0 || first > 3 || whole.front() == '0' || (whole.size() - first) % 4 != 0) return std::nullopt;
  std::string digits(whole.substr(0, first));
  for (std::size_t at = first; at < whole.size(); at += 4) {
    const std::string_view group = whole.substr(at + 1, 3);
    if (whole[at] != whole[first] || group.find_first_not_of(numerals) != std::string_view::npos)
      return std::nullopt;
    digits += group;
  }
  return digits;
}

}  // namespace

WrittenNumber::WrittenNumber(std::string_view field) {
  std::string text(field);
  detail::replace_all(text, "\u2212", "-");  // The typographer's minus.
  detail::replace_all(text, "\u202F", " ");  // The narrow space that parts thousands in French.
  const std::size_t start = text.find_first_of("+-") == 0 ? 1 : 0;
  std::size_t end = std::min(text.find_first_not_of("0123456789.,' ", start), text.size());
  while (end > start && text[end - 1] == ' ') --end;
  sign_ = text.substr(0, start);
  digits_ = text.substr(start, end - start);
  rest_ = text.substr(end);
}

std::optional<std::string> WrittenNumber::read_with(char mark) const {
  const std::size_t at = digits_.find(mark);
  const bool has_exponent = rest_.find_first_of("eE") == 0;
  const std::string whole = digits_.substr(0, at);
  const std::optional<std::string> digits = without_separators(whole);
  if (!digits || (has_exponent && digits != whole)) return std::nullopt;
  if (at == std::string::npos) return digits;
  if (digits_.find_first_not_of(numerals, at + 1) != std::string::npos) return std::nullopt;
  return *digits + "." + digits_.substr(at + 1);
}

DecimalMark WrittenNumber::proven_mark() const {
  const bool with_point = read_with('.').has_value(), with_comma = read_with(',').has_value();
  return with_point == with_comma ? DecimalMark::unknown
         : with_point             ? DecimalMark::point
                                  : DecimalMark::comma;
}

std::optional<std::string> WrittenNumber::plain(DecimalMark usual) const {
  const std::optional<std::string> with_point = read_with('.'), with_comma = read_with(',');
  const bool ambiguous = with_point && with_comma && with_point != with_comma;
  if (ambiguous && usual == DecimalMark::unknown) return std::nullopt;
  const bool takes_comma = ambiguous ? usual == DecimalMark::comma : !with_point;
  return sign_ + (takes_comma ? with_comma : with_point).value_or(digits_) + rest_;
}

}  // namespace chemlanes::cli
