#include "printing.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "chemlanes/error.hpp"

namespace chemlanes::cli {

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw SystemError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_error(const char* message) { std::fprintf(stderr, "chemlanes: error: %s\n", message); }

std::string counted(std::int64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string rounded(double value) { return fmt::format("{:.3g}", value); }

std::string joined(const std::vector<std::string>& words) {
  return fmt::format("{}", fmt::join(words.begin(), words.end(), ", "));
}

Summary::Summary(const Arguments& arguments)
    : as_json_(arguments.flag("json")), members_{{"command", arguments.command}} {}

void Summary::warn(const std::string& warning) {
  std::fprintf(stderr, "chemlanes: warning: %s\n", warning.c_str());
  warnings_.push_back(warning);
}

void Summary::warn_all(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) warn(warning);
}

void Summary::add(const std::string& label, const std::string& text, const Json::Members& members) {
  lines_ += fmt::format("{:<14}{}\n", label, text);
  add_members(members);
}

void Summary::add_members(const Json::Members& members) {
  members_.insert(members_.end(), members.begin(), members.end());
}

void Summary::print() const {
  Json::Members members = members_;
  members.emplace_back("warnings", warnings_);
  cli::print(as_json_ ? Json::object(members).text() + "\n" : lines_);
}

}  // namespace chemlanes::cli
