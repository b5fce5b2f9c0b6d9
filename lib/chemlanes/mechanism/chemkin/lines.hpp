#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chemlanes/mechanism/model/model.hpp"

// The lines, words and numbers of a Chemkin file, and the deviations from the format that are tolerated in
// them.
namespace chemlanes::detail::mechanism::chemkin {

/// A line that is not blank, without its comment and trailing blanks, and with tabs expanded to every eighth
/// column.
struct Line {
  std::string text;
  std::string_view file;
  int number = 0;

  [[nodiscard]] Place place() const { return {std::string(file), number}; }
  [[noreturn]] void refuse(const std::string& cause) const;
};

/// The lines refer to `file`, which must outlive them.
[[nodiscard]] std::vector<Line> split_lines(std::string_view text, std::string_view file);

/// Appends to each line that ends in & the line that follows it.
[[nodiscard]] std::vector<Line> join_continued(const std::vector<Line>& lines);

[[nodiscard]] constexpr bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
[[nodiscard]] constexpr bool is_letter(char symbol) {
  return (symbol >= 'A' && symbol <= 'Z') || (symbol >= 'a' && symbol <= 'z');
}

/// A substring, which is empty if it starts beyond the end of the text.
[[nodiscard]] std::string_view columns(std::string_view text, std::size_t first,
                                       std::size_t width = std::string_view::npos);

[[nodiscard]] std::string_view first_word(std::string_view text);
[[nodiscard]] std::string_view last_word(std::string_view text);

/// The text that follows `part`, which is a view into `text`.
[[nodiscard]] std::string_view after(std::string_view text, std::string_view part);

/// Whether the word, in any case, is the first `shortest` letters or more of the upper-case keyword.
[[nodiscard]] bool abbreviates(std::string_view word, std::string_view keyword, std::size_t shortest = 4);

/// A number as Fortran prints it: also 1.5D3, 1.5E 03 and 1.5+100, with blanks around it or a comma after it.
[[nodiscard]] std::optional<double> fortran_number(std::string_view text);

/// A deviation from the Chemkin format that leaves no doubt about the meaning.
enum class Deviation {
  stray_text,
  missing_end,
  undeclared_element,
  repeated_declaration,
  other_case,
  repeated_record,
  repeated_transport_record,
  misaligned_record,
  blank_in_name,
  missing_slash,
  repeated_keyword,
  inert_third_body,
  reversible_emission,
};

/// Counts deviations, so that a thousand of them make one warning.
class Deviations {
 public:
  void note(Deviation deviation, const Line& line);
  /// Adds a warning of its own, for what could change the chemistry.
  void warn(const Line& line, const std::string& text);
  /// Returns those warnings, and then one with each kind of deviation, its count and its first place.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  struct Occurrences {
    int count = 0;
    Place first;
  };
  std::map<Deviation, Occurrences> occurrences_;
  std::vector<std::string> warnings_;
};

/// `NAME` or `NAME / values /`: an element, an efficiency or an auxiliary keyword. It points into its line.
struct Item {
  std::string_view name;
  std::optional<std::string_view> values;
  const Line* line = nullptr;

  /// The values as numbers. Refuses one that is not a number.
  [[nodiscard]] std::vector<double> numbers() const;
  /// This overload also refuses a count other than `count` or `other_count`. `usage` names the values.
  [[nodiscard]] std::vector<double> numbers(std::string_view usage, std::size_t count,
                                            std::size_t other_count = 0) const;
};

[[nodiscard]] std::vector<Item> split_items(const Line& line, Deviations& deviations);

}  // namespace chemlanes::detail::mechanism::chemkin
