#include "output/printing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "chemlanes/error.hpp"

namespace chemlanes::cli {

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw SystemError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_error(const std::string& message) {
  std::fprintf(stderr, "chemlanes: error: %s\n", message.c_str());
}

std::string counted(std::int64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string rounded(double value) { return fmt::format("{:.3g}", value); }

std::string joined(const std::vector<std::string>& words) {
  return fmt::format("{}", fmt::join(words.begin(), words.end(), ", "));
}

Summary::Summary(const Arguments& arguments)
    : as_json_(arguments.flag("json")),
      has_output_(arguments.has("output")),
      members_({{"command", arguments.command}}) {}

void Summary::warn(const std::string& warning) {
  std::fprintf(stderr, "chemlanes: warning: %s\n", warning.c_str());
  warnings_.push_back(warning);
}

void Summary::warn_all(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) warn(warning);
}

void Summary::add(const std::string& label, const std::string& text, const Json& members) {
  lines_ += fmt::format("{:<14}{}\n", label, text);
  add_members(members);
}

void Summary::print() {
  members_.set("warnings", warnings_);
  try {
    cli::print(as_json_ ? members_.dump() + "\n" : lines_);
  } catch (const SystemError& error) {
    if (!has_output_) throw;
    warn(std::string("the output is written, but its summary is lost: ") + error.what());
  }
}

bool ProgressBar::has_terminal() { return isatty(STDERR_FILENO) != 0; }

void ProgressBar::show(std::int64_t done, std::int64_t cells) {
  constexpr std::int64_t width = 30;
  constexpr double terminal_interval = 0.1, log_interval = 10;
  if (first_done_ > 0 && stopwatch_.seconds() < next_seconds_ && done < cells) return;
  std::string line = "[" + std::string(done * width / cells, '#');
  line.resize(1 + width, '.');
  line += "] " + std::to_string(done * 100 / cells) + "% of " + counted(cells, "cell");
  if (first_done_ == 0) {
    first_done_ = done;
    stopwatch_ = {};
  } else if (done < cells) {
    const double seconds_per_cell = stopwatch_.seconds() / static_cast<double>(done - first_done_);
    const auto seconds_left = static_cast<std::int64_t>(seconds_per_cell * static_cast<double>(cells - done));
    line += ", " + std::to_string(seconds_left + 1) + " s left";
  }
  next_seconds_ = stopwatch_.seconds() + (has_terminal() ? terminal_interval : log_interval);
  if (!has_terminal()) {
    std::fprintf(stderr, "%s\n", line.c_str());
    return;
  }
  drawn_ = std::fprintf(stderr, "\r%-*s", drawn_, line.c_str()) - 1;
  if (done == cells) erase();
}

void ProgressBar::erase() {
  if (drawn_ > 0) std::fprintf(stderr, "\r%*s\r", drawn_, "");
  drawn_ = 0;
}

}  // namespace chemlanes::cli
