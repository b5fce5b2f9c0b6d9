#include "options/arguments.hpp"

#include "chemlanes/error.hpp"

namespace chemlanes::cli {

bool Arguments::has(const std::string& name) const {
  const auto entry = entries.find(name);
  return entry != entries.end() && !entry->second.values.empty();
}

std::string Arguments::text(const std::string& name, const std::optional<std::string>& fallback) const {
  if (!has(name)) {
    if (fallback) return *fallback;
    throw InputError(place(name) + " is required; see 'chemlanes " + command + " --help'");
  }
  const std::string& value = entries.at(name).values.back();
  if (value.empty() && !fallback) throw InputError(place(name) + " is empty; give it a value");
  return value;
}

bool Arguments::flag(const std::string& name) const {
  const std::string given = text(name, "false");
  if (given != "true" && given != "false") refuse(name, "is neither true nor false; give the option alone");
  return given == "true";
}

double Arguments::quantity(const std::string& name, Measure measure, Bound bound, double fallback) const {
  if (!has(name)) return fallback;
  const double value = units::parse_in_si(text(name), measure, place(name));
  require(name, value, bound);
  return value;
}

units::Sweep Arguments::sweep(const std::string& name, Measure measure, Bound bound,
                              const std::optional<std::string>& fallback) const {
  units::Sweep values = units::parse_sweep(text(name, fallback), measure, place(name));
  for (const double value : values.values) require(name, value, bound);
  return values;
}

std::int64_t Arguments::count(const std::string& name, std::int64_t least, std::int64_t most,
                              std::int64_t fallback) const {
  if (!has(name)) return fallback;
  const std::int64_t value = units::parse_count(text(name), place(name));
  if (value < least || value > most) {
    refuse(name, "is out of range; use " + std::to_string(least) + " to " + std::to_string(most));
  }
  return value;
}

std::map<std::string, std::string> Arguments::pairs(const std::string& name) const {
  std::map<std::string, std::string> result;
  for (const std::string& pair : entries.at(name).values) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos || equals + 1 == pair.size()) {
      throw InputError(place(name) + ": '" + pair + "' is not NAME=PATH, as in temperature=/flow/T");
    }
    result[pair.substr(0, equals)] = pair.substr(equals + 1);
  }
  return result;
}

void Arguments::refuse(const std::string& name, const std::string& cause) const {
  throw InputError(place(name) + ": '" + text(name, "") + "' " + cause);
}

void Arguments::require(const std::string& name, double value, Bound bound) const {
  if (bound == Bound::above_zero && value <= 0) refuse(name, "is out of range; it must be positive");
  if (bound != Bound::none && value < 0) refuse(name, "is out of range; it must not be negative");
}

}  // namespace chemlanes::cli
