#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "chemlanes/runs/detail/mailbox.hpp"

namespace chemlanes::detail {

/// How a process ends.
struct Ending {
  int exit_code = 0;
  std::string message;

  template <class Self, class Visit>
  static void members(Self& self, Visit& visit) {
    visit(self.exit_code, self.message);
  }
};

/// The processes that were started together. Rank 0 leads, and the others talk to it alone. However a rank
/// ends, it says farewell, so that none is left waiting.
class Ranks {
 public:
  /// Reads from the environment whether a launcher such as mpirun started several.
  Ranks();
  /// Starts MPI, if there are several. Throws InputError.
  void connect();

  [[nodiscard]] bool leads() const { return rank_ == 0; }
  [[nodiscard]] int count() const { return count_; }
  /// With which the ranks of a machine fill its cores. It is 0, for all, if there is no reason to limit them.
  [[nodiscard]] int default_threads() const;

  void send(Message message);
  [[nodiscard]] bool is_sending() const { return mailbox_ && mailbox_->is_sending(); }
  /// Never waits. On rank 0 it throws a Halt if another rank has ended.
  [[nodiscard]] std::optional<Message> receive();
  /// How long to sleep before the next receive().
  [[nodiscard]] std::chrono::microseconds pause() const;

  /// Tells the others, waits for them, and ends MPI.
  void finish(const Ending& ending);

 private:
  std::optional<Message> receive_any();

  int rank_ = 0, count_ = 1;
  std::unique_ptr<Mailbox> mailbox_;
  int farewells_ = 0;
};

}  // namespace chemlanes::detail
