#pragma once

#include <mpi.h>

#include <cstddef>
#include <vector>

#include "chemlanes/distributed/detail/communicator.hpp"

namespace chemlanes::detail {

/// Messages of one kind that are on their way. MPI counts in `int`, so a long one goes in pieces.
class Messages {
 public:
  /// Each kind has its own tag, above 0.
  Messages(const Communicator& ranks, int tag, std::size_t piece_bytes = std::size_t{1} << 30)
      : ranks_(ranks), tag_(tag), piece_bytes_(piece_bytes) {}

  /// Starting that many messages, of so many bytes in all, then allocates nothing.
  void reserve(std::size_t messages, std::size_t bytes) {
    requests_.reserve(messages + bytes / piece_bytes_);
  }

  void send(const void* data, std::size_t bytes, int partner);
  void receive(void* data, std::size_t bytes, int partner);

  /// Lets MPI move them on, which most libraries do only while they are called. Returns whether all are done.
  bool poll();
  void wait();

 private:
  template <class Byte, class Start>
  void start_pieces(Start start, Byte* data, std::size_t bytes, int partner);

  const Communicator& ranks_;
  int tag_;
  std::size_t piece_bytes_;
  std::vector<MPI_Request> requests_;
};

}  // namespace chemlanes::detail
