#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "chemlanes/support/advice.hpp"
#include "chemlanes/support/stopwatch.hpp"
#include "options/arguments.hpp"
#include "output/json.hpp"

namespace chemlanes::cli {

/// Writes to standard output. Throws SystemError if that fails.
void print(const std::string& text);
void print_error(const std::string& message);

/// The library's message, followed by its advice in terms of the program's options.
[[nodiscard]] std::string with_advice(const std::string& message, const Advice& advice);
/// What a failing status means.
[[nodiscard]] std::string describe_failure(std::int64_t code);

/// A count with its noun, as in "1 cell" and "2 cells".
[[nodiscard]] std::string counted(std::int64_t count, const std::string& noun);
/// The value to three significant digits.
[[nodiscard]] std::string rounded(double value);
[[nodiscard]] std::string joined(const std::vector<std::string>& words);

/// What a command has to say: lines for people, or with --json one object for programs.
class Summary {
 public:
  explicit Summary(const Arguments& arguments);

  /// Prints to standard error at once, and lists the warning in the JSON too.
  void warn(const std::string& warning);
  void warn_all(const std::vector<std::string>& warnings);

  /// Adds one line of text, and the members of the JSON object that say the same.
  void add(const std::string& label, const std::string& text, const Json& members = Json::object());
  void add_members(const Json& members) { members_.update(members); }
  /// Adds text that the JSON leaves out.
  void add_text(const std::string& text) { lines_ += text; }
  /// If the command has an output, a failure to print is only a warning. Exit 3 would say that OUT is
  /// untouched.
  void print();

 private:
  bool as_json_, has_output_;
  std::string lines_;
  Json members_;
  std::vector<std::string> warnings_;
};

/// One line on standard error, redrawn in place and erased at the end. A log gets a line now and then.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  [[nodiscard]] static bool has_terminal();
  void show(std::int64_t done, std::int64_t cells);
  void erase();

 private:
  Stopwatch stopwatch_;  ///< It runs from the first show().
  std::int64_t first_done_ = 0;
  double next_seconds_ = 0;  ///< When to draw again.
  int drawn_ = 0;            ///< The width of what is on the screen.
};

}  // namespace chemlanes::cli
