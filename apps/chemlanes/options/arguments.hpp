#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chemlanes/batch/arguments/names.hpp"
#include "chemlanes/units/quantity.hpp"

namespace chemlanes::cli {

using namespace detail;  // The program names the library's layers as they name each other.

using units::Measure;

enum class Bound { none, at_least_zero, above_zero };

/// What the user gave one command, as text. Reading a value checks it, and an InputError says where it stood.
class Arguments {
 public:
  struct Entry {
    std::string place;  ///< Where it was given: "--dt", or "case.yaml:3: dt".
    std::vector<std::string> values;
  };

  std::string command;
  std::map<std::string, Entry> entries;  ///< Every argument of the command, with no values if it is absent.

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] const std::string& place(const std::string& name) const { return entries.at(name).place; }

  /// Without a fallback, the argument is required.
  [[nodiscard]] std::string text(const std::string& name,
                                 const std::optional<std::string>& fallback = {}) const;
  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] double quantity(const std::string& name, Measure measure, Bound bound, double fallback) const;
  [[nodiscard]] units::Sweep sweep(const std::string& name, Measure measure, Bound bound,
                                   const std::optional<std::string>& fallback = {}) const;
  [[nodiscard]] std::int64_t count(const std::string& name, std::int64_t least, std::int64_t most,
                                   std::int64_t fallback) const;
  /// Reads values of the form NAME=VALUE. The last for each name wins.
  [[nodiscard]] std::map<std::string, std::string> pairs(const std::string& name) const;

  template <class Enum>
  [[nodiscard]] Enum choice(const std::string& name, Enum fallback) const {
    if (const auto value = batch::from_name<Enum>(text(name, batch::name_of(fallback)))) return *value;
    std::string known;
    for (const auto& [value, word] : batch::names_of(fallback))
      known += (known.empty() ? "" : ", ") + std::string(word);
    refuse(name, "is unknown; use one of: " + known);
  }

  /// Throws an InputError that names the place, the value and the cause.
  [[noreturn]] void refuse(const std::string& name, const std::string& cause) const;

 private:
  void require(const std::string& name, double value, Bound bound) const;
};

}  // namespace chemlanes::cli
