#pragma once

#include <mpi.h>

#include <cstdint>
#include <vector>

#include "chemlanes/distributed/detail/failure.hpp"

namespace chemlanes::detail {

/// Throws SystemError for the result of an MPI call that failed, if the caller's error handler lets it
/// return.
void check_mpi(int result);

/// Throws InputError before MPI_Init and after MPI_Finalize.
void require_running_mpi();

/// A duplicate of the caller's communicator, so that no message of ours can match one of theirs.
class Communicator {
 public:
  Communicator() = default;
  explicit Communicator(MPI_Comm original);
  ~Communicator();
  Communicator& operator=(Communicator&& other) noexcept;

  [[nodiscard]] MPI_Comm handle() const { return handle_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  /// If any rank has failed, all throw the error of the first such rank.
  void agree(const Failure& failure) const;

  template <class Work>
  void all_or_none(const Work& work) const {
    Failure failure;
    failure.attempt(work);
    agree(failure);
  }

  /// `values` has a place for each rank.
  void gather_all(std::int64_t value, std::vector<std::int64_t>& values) const {
    check_mpi(MPI_Allgather(&value, 1, MPI_INT64_T, values.data(), 1, MPI_INT64_T, handle_));
  }

  /// These three are for small structs, and block.
  template <class T>
  void broadcast(T& value, int root) const {
    check_mpi(MPI_Bcast(&value, sizeof value, MPI_BYTE, root, handle_));
  }
  template <class T>
  void send(const T& value, int partner) const {
    check_mpi(MPI_Send(&value, sizeof value, MPI_BYTE, partner, 0, handle_));
  }
  template <class T>
  void receive(T& value, int partner) const {
    check_mpi(MPI_Recv(&value, sizeof value, MPI_BYTE, partner, 0, handle_, MPI_STATUS_IGNORE));
  }

 private:
  MPI_Comm handle_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1;
};

}  // namespace chemlanes::detail
