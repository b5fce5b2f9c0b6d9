#include "chemlanes/distributed/detail/messages.hpp"

#include <algorithm>

namespace chemlanes::detail {

template <class Byte, class Start>
void Messages::start_pieces(Start start, Byte* data, std::size_t bytes, int partner) {
  for (std::size_t first = 0; first < bytes; first += piece_bytes_) {
    const int size = static_cast<int>(std::min(piece_bytes_, bytes - first));
    check_mpi(start(data + first, size, MPI_BYTE, partner, tag_, ranks_.handle(), &requests_.emplace_back()));
  }
}

void Messages::send(const void* data, std::size_t bytes, int partner) {
  start_pieces(MPI_Isend, static_cast<const char*>(data), bytes, partner);
}

void Messages::receive(void* data, std::size_t bytes, int partner) {
  start_pieces(MPI_Irecv, static_cast<char*>(data), bytes, partner);
}

bool Messages::poll() {
  constexpr int turns = 4;  // One call may do no more than one step of a handshake.
  for (int turn = 0; turn < turns && !requests_.empty(); ++turn) {
    int done = 0;
    check_mpi(MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &done, MPI_STATUSES_IGNORE));
    if (done) requests_.clear();
  }
  return requests_.empty();
}

void Messages::wait() {
  check_mpi(MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE));
  requests_.clear();
}

}  // namespace chemlanes::detail
