#include "chemlanes/runs/detail/halt.hpp"

#include <atomic>
#include <csignal>

namespace chemlanes::detail {
namespace {

std::atomic<int> caught_signal{0};

}  // namespace

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { caught_signal = signal; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

void halt_if_signalled() {
  const int signal = caught_signal;
  if (signal != 0) throw Halt(signal == SIGINT ? "stopped by SIGINT" : "stopped by SIGTERM", 128 + signal);
}

}  // namespace chemlanes::detail
