#include "chemlanes/mechanism/chemkin/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::mechanism::chemkin {
namespace {

/// Expands tabs, and turns control characters and no-break spaces into blanks.
std::string with_plain_blanks(std::string_view text) {
  constexpr std::size_t tab_width = 8;
  constexpr std::string_view no_break_space = "\xC2\xA0";
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\t') {
      plain.append(tab_width - plain.size() % tab_width, ' ');
    } else if (text.substr(i, no_break_space.size()) == no_break_space) {
      plain += ' ';
      ++i;
    } else {
      plain += static_cast<unsigned char>(text[i]) < ' ' ? ' ' : text[i];
    }
  }
  plain.erase(plain.find_last_not_of(' ') + 1);
  return plain;
}

const char* describe(Deviation deviation) {
  switch (deviation) {
    case Deviation::stray_text:
      return "stray text, ignored";
    case Deviation::missing_end:
      return "section without END";
    case Deviation::undeclared_element:
      return "element missing from ELEMENTS, added";
    case Deviation::repeated_declaration:
      return "element or species declared again";
    case Deviation::other_case:
      return "species name in another letter case";
    case Deviation::repeated_record:
      return "repeated thermo record, first one kept";
    case Deviation::repeated_transport_record:
      return "repeated transport record, first one kept";
    case Deviation::misaligned_record:
      return "thermo line out of its columns";
    case Deviation::blank_in_name:
      return "blank inside a name or number of an equation";
    case Deviation::missing_slash:
      return "closing slash missing";
    case Deviation::repeated_keyword:
      return "keyword or efficiency repeated with the same values";
    case Deviation::inert_third_body:
      return "+M on a PLOG reaction, dropped";
    case Deviation::reversible_emission:
      return "reversible reaction that emits a photon, made irreversible";
  }
  return "";
}

/// The slash of a unit, as in UNITS /KCAL/MOLE/, does not close the values.
std::size_t closing_slash(std::string_view name, std::string_view text) {
  std::size_t slash = text.find('/');
  if (!abbreviates(name, "UNITS")) return slash;
  while (slash != std::string_view::npos && upper_case(text.substr(slash + 1, 3)) == "MOL") {
    slash = text.find('/', slash + 1);
  }
  return slash;
}

}  // namespace

void Line::refuse(const std::string& cause) const { fail(place(), cause); }

std::vector<Line> split_lines(std::string_view text, std::string_view file) {
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    std::string content = with_plain_blanks(whole.substr(0, whole.find('!')));
    if (!content.empty()) lines.push_back({std::move(content), file, number});
    text = columns(text, whole.size() + 1);
  }
  return lines;
}

std::vector<Line> join_continued(const std::vector<Line>& lines) {
  std::vector<Line> joined;
  for (const Line& line : lines) {
    if (joined.empty() || joined.back().text.back() != '&') {
      joined.push_back(line);
    } else {
      joined.back().text.back() = ' ';
      joined.back().text += line.text;
    }
  }
  return joined;
}

std::string_view columns(std::string_view text, std::size_t first, std::size_t width) {
  return text.substr(std::min(first, text.size()), width);
}

std::string_view first_word(std::string_view text) {
  text = columns(text, text.find_first_not_of(' '));
  return text.substr(0, text.find(' '));
}

std::string_view last_word(std::string_view text) {
  text = trim(text);
  return text.substr(text.rfind(' ') + 1);
}

std::string_view after(std::string_view text, std::string_view part) {
  return text.substr(static_cast<std::size_t>(part.data() - text.data()) + part.size());
}

bool abbreviates(std::string_view word, std::string_view keyword, std::size_t shortest) {
  return word.size() >= shortest && word.size() <= keyword.size() &&
         upper_case(word) == keyword.substr(0, word.size());
}

std::optional<double> fortran_number(std::string_view text) {
  text = trim(text);
  if (!text.empty() && text.back() == ',') text.remove_suffix(1);
  if (const auto value = parse_number(text)) return value;

  std::string respelt(text);
  const std::size_t mark = respelt.find_last_of(" +-");
  if (mark == std::string::npos || mark == 0) return std::nullopt;
  if (is_letter(respelt[mark - 1])) {
    if (respelt[mark] == ' ') respelt[mark] = '+';
  } else if (respelt.size() - mark == 4 && respelt.find('.') < mark) {
    respelt.insert(mark, "E");  // Fortran drops the letter to make room for a third digit.
  }
  return parse_number(respelt);
}

void Deviations::note(Deviation deviation, const Line& line) {
  Occurrences& seen = occurrences_[deviation];
  if (seen.count++ == 0) seen.first = line.place();
}

void Deviations::warn(const Line& line, const std::string& text) {
  warnings_.push_back(to_string(line.place()) + ": " + text);
}

std::vector<std::string> Deviations::warnings() const {
  std::string text;
  for (const auto& [deviation, seen] : occurrences_) {
    text += text.empty() ? "tolerated in the Chemkin input: " : "; ";
    const std::string place = to_string(seen.first);
    text += seen.count == 1 ? fmt::format("{} ({})", describe(deviation), place)
                            : fmt::format("{} ({} and {} more)", describe(deviation), place, seen.count - 1);
  }
  std::vector<std::string> all = warnings_;
  if (!text.empty()) all.push_back(text);
  return all;
}

std::vector<double> Item::numbers() const {
  std::vector<double> result;
  for (const std::string_view word : split_words(values.value_or(""))) {
    const auto number = fortran_number(word);
    if (!number) line->refuse(fmt::format("'{}' in the values of {} is not a number", word, name));
    result.push_back(*number);
  }
  return result;
}

std::vector<double> Item::numbers(std::string_view usage, std::size_t count, std::size_t other_count) const {
  std::vector<double> result = numbers();
  if (result.empty() || (result.size() != count && result.size() != other_count)) {
    line->refuse(fmt::format("{0} has {1} values; write {0} /{2}/", name, result.size(), usage));
  }
  return result;
}

std::vector<Item> split_items(const Line& line, Deviations& deviations) {
  std::vector<Item> items;
  for (std::string_view rest = trim(line.text); !rest.empty(); rest = trim(rest)) {
    Item item{rest.substr(0, rest.find_first_of(" /")), std::nullopt, &line};
    if (item.name.empty()) line.refuse(fmt::format("'{}' has no keyword or name before its slash", rest));
    rest = trim(after(rest, item.name));
    if (!rest.empty() && rest.front() == '/') {
      rest.remove_prefix(1);
      const std::size_t slash = closing_slash(item.name, rest);
      if (slash == std::string_view::npos) deviations.note(Deviation::missing_slash, line);
      item.values = rest.substr(0, slash);
      rest = columns(rest, item.values->size() + 1);
      if (!rest.empty() && rest.front() == ',') rest.remove_prefix(1);
    }
    items.push_back(item);
  }
  return items;
}

}  // namespace chemlanes::detail::mechanism::chemkin
