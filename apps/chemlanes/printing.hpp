#pragma once

#include <string>
#include <vector>

#include "arguments.hpp"
#include "json.hpp"

namespace chemlanes::cli {

/// A file would get the number of a standard stream that is closed, and with it the messages.
void occupy_closed_streams();

/// To standard output. Throws SystemError if that fails.
void print(const std::string& text);
/// To standard error.
void print_error(const char* message);

/// "1 cell", "2 cells"
[[nodiscard]] std::string counted(std::int64_t count, const std::string& noun);
/// To three significant digits.
[[nodiscard]] std::string rounded(double value);
[[nodiscard]] std::string joined(const std::vector<std::string>& words);

/// What a command has to say: lines for people, or with --json one object for programs.
class Summary {
 public:
  explicit Summary(const Arguments& arguments);

  /// Prints to standard error at once, and lists the warning in the JSON too.
  void warn(const std::string& warning);
  void warn_all(const std::vector<std::string>& warnings);

  /// One line of text, and the members of the JSON object that say the same.
  void add(const std::string& label, const std::string& text, const Json::Members& members = {});
  void add_members(const Json::Members& members);
  /// Text for people alone, as it is.
  void add_text(const std::string& text) { lines_ += text; }
  /// Only warns of a failure if the command has an output: exit 3 would say that this is untouched.
  void print();

 private:
  bool as_json_, has_output_;
  std::string lines_;
  Json::Members members_;
  std::vector<std::string> warnings_;
};

}  // namespace chemlanes::cli
