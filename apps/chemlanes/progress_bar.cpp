#include "progress_bar.hpp"

#include <unistd.h>

#include <cstdio>
#include <string>

#include "printing.hpp"

namespace chemlanes::cli {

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
