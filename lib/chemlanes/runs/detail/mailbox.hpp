#pragma once

#include <memory>
#include <optional>
#include <string>

namespace chemlanes::detail {

struct Message {
  enum class Kind { greeting, chunk, farewell };

  int rank = 0;  ///< The other party.
  Kind kind = Kind::greeting;
  std::string bytes;  ///< Fewer than 2^31.
};

/// Messages between the processes of one MPI job. No call waits, since MPI would keep a core busy while it
/// did. Those from one rank to another arrive in order.
class Mailbox {
 public:
  virtual ~Mailbox() = default;

  virtual void send(Message message) = 0;
  /// Also moves on what is being sent.
  [[nodiscard]] virtual std::optional<Message> receive() = 0;
  [[nodiscard]] virtual bool is_sending() const = 0;
  [[nodiscard]] virtual bool is_receiving() const = 0;
  /// Ends every process of the job.
  virtual void abort(int exit_code) = 0;

  int rank = 0, ranks = 1;
  int cores = 1;  ///< This rank's share of those that it may use.
};

/// Starts MPI, which the mailbox ends. Throws InputError in a build without MPI.
[[nodiscard]] std::unique_ptr<Mailbox> open_mailbox();

/// Such as "Open MPI v4.1.4". It is empty in a build without MPI.
[[nodiscard]] std::string mpi_library();

}  // namespace chemlanes::detail
