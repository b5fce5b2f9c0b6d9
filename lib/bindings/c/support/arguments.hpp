#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "chemlanes/batch/arguments/names.hpp"
#include "chemlanes/batch/cells.hpp"
#include "chemlanes/batch/status.hpp"
#include "chemlanes/diagnostics.h"

// Between C's arguments and C++'s. These functions check what only C can get wrong, and throw InputError. The
// Solver checks the rest.
namespace chemlanes::detail::c {

/// Keeps "function: message" for chemlanes_last_error.
void set_last_error(const char* function, const char* message) noexcept;

/// Inside a catch block: keeps the exception's message, and gives its return code.
[[nodiscard]] int code_of_exception(const char* function) noexcept;

/// Runs the body of a C function, which gives its return code. No exception leaves.
template <class Body>
[[nodiscard]] int guard(const char* function, const Body& body) noexcept {
  try {
    return body();
  } catch (...) {
    return code_of_exception(function);
  }
}

[[noreturn]] void refuse_null(const char* name);

/// Throws InputError for a null pointer.
template <class T>
T* non_null(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return pointer;
}

/// The caller's optional report. It is checked when this is made, before any cell has changed.
class ReportOutput {
 public:
  explicit ReportOutput(chemlanes_report* target);

  /// Fills in the report, and gives the call's return code.
  [[nodiscard]] int finish(const char* function, const Report& report) const;

 private:
  chemlanes_report* target_;
};

// Structs begin with their size, since a caller that was built for an older release knows only their first
// part.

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
inline constexpr SizeRule size_rule<chemlanes_transport_outputs>{
    "chemlanes_transport_outputs", offsetof(chemlanes_transport_outputs, thermal_conductivity),
    sizeof(chemlanes_array)};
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

/// Converts a number, a flag or one of C's constants, which have the values of the C++ enum.
template <class From, class To>
void read_setting([[maybe_unused]] const char* name, From value, To& result) {
  if constexpr (std::is_enum_v<To>)
    check_choice(name, value, static_cast<int>(batch::names_of(To()).size()) - 1);
  result = static_cast<To>(value);
}

/// Copies of the caller's lists. They throw InputError if the pointer and the count disagree.
[[nodiscard]] std::vector<double> read_list(const char* name, const double* items, std::int64_t count);
[[nodiscard]] std::vector<std::string> read_list(const char* name, const char* const* items,
                                                 std::int64_t count);

/// A list for the caller, which lasts as long as `texts`.
[[nodiscard]] std::vector<const char*> pointers_to(const std::vector<std::string>& texts);

/// The caller's cells, with the cudaStream_t to work on, which may be null.
struct CellsOnStream {
  Cells cells;
  void* stream;
};

/// These convert the caller's arrays. A null pointer is an error.
[[nodiscard]] CellsOnStream to_cells(const chemlanes_cells* source);
[[nodiscard]] Rates to_rates(const chemlanes_rate_outputs* source);
[[nodiscard]] chemlanes::Thermo to_thermo(const chemlanes_thermo_outputs* source);
[[nodiscard]] Transport to_transport(const chemlanes_transport_outputs* source);

}  // namespace chemlanes::detail::c
