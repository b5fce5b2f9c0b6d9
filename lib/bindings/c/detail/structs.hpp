#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include "chemlanes/diagnostics.h"

// Structs that begin with their size, of which a caller may know only the first part.
namespace chemlanes::detail::c {

/// A struct may end at `least`, or any number of whole `step`s after it.
struct SizeRule {
  const char* name;
  std::size_t least, step = sizeof(std::size_t);
};

template <class Struct>
inline constexpr SizeRule size_rule{};
template <>
inline constexpr SizeRule size_rule<chemlanes_read_options>{"chemlanes_read_options",
                                                            offsetof(chemlanes_read_options, thermo_file)};
template <>
inline constexpr SizeRule size_rule<chemlanes_mechanism_info>{
    "chemlanes_mechanism_info", offsetof(chemlanes_mechanism_info, reaction_count)};
template <>
inline constexpr SizeRule size_rule<chemlanes_options>{"chemlanes_options",
                                                       offsetof(chemlanes_options, rtol)};
template <>
inline constexpr SizeRule size_rule<chemlanes_report>{"chemlanes_report",
                                                      offsetof(chemlanes_report, repaired)};
template <>
inline constexpr SizeRule size_rule<chemlanes_cells>{"chemlanes_cells", offsetof(chemlanes_cells, pressure),
                                                     sizeof(chemlanes_array)};
template <>
inline constexpr SizeRule size_rule<chemlanes_rate_outputs>{
    "chemlanes_rate_outputs", offsetof(chemlanes_rate_outputs, jacobian), sizeof(chemlanes_array)};
template <>
inline constexpr SizeRule size_rule<chemlanes_thermo_outputs>{
    "chemlanes_thermo_outputs", offsetof(chemlanes_thermo_outputs, pressure), sizeof(chemlanes_array)};
template <>
inline constexpr SizeRule size_rule<chemlanes_statistics>{"chemlanes_statistics",
                                                          offsetof(chemlanes_statistics, advanced)};
template <>
inline constexpr SizeRule size_rule<chemlanes_failed_cell>{"chemlanes_failed_cell",
                                                           offsetof(chemlanes_failed_cell, status)};

[[noreturn]] void refuse_size(const char* name, std::size_t size, std::size_t full_size);

/// Throws InputError unless a Struct can have this size.
template <class Struct>
void check_size(std::size_t size) {
  constexpr SizeRule rule = size_rule<Struct>;
  static_assert(rule.least > 0, "This struct needs a size_rule");
  if (size < rule.least || size > sizeof(Struct) || (size - rule.least) % rule.step != 0)
    refuse_size(rule.name, size, sizeof(Struct));
}

/// The caller's struct, with the defaults for the members that it lacks. A null pointer lacks all.
template <class Struct>
[[nodiscard]] Struct read_struct(const Struct* source, Struct defaults = {}) {
  if (source == nullptr) return defaults;
  check_size<Struct>(source->size);
  std::memcpy(&defaults, source, source->size);
  return defaults;
}

/// Writes the members that the caller's struct has.
template <class Struct>
void write_struct(Struct value, Struct* target) {
  check_size<Struct>(target->size);
  value.size = target->size;
  std::memcpy(target, &value, value.size);
}

/// Throws InputError unless the value is one of the constants from 0 to `last`.
void check_choice(const char* name, int value, int last);

/// Copies of the caller's lists. They throw InputError if the pointer and the count disagree.
[[nodiscard]] std::vector<double> read_list(const char* name, const double* items, std::int64_t count);
[[nodiscard]] std::vector<std::string> read_list(const char* name, const char* const* items,
                                                 std::int64_t count);

/// A list for the caller, which lasts as long as `texts`.
[[nodiscard]] std::vector<const char*> pointers_to(const std::vector<std::string>& texts);

}  // namespace chemlanes::detail::c
