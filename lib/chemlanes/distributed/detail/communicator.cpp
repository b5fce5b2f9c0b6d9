#include "chemlanes/distributed/detail/communicator.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <new>
#include <utility>

#include "chemlanes/error.hpp"

namespace chemlanes::detail {
namespace {

/// An exception, in a form that can be sent, and made when memory has run out.
struct Complaint {
  bool about_input = false;
  char message[1024] = {};
};

Complaint complaint_for(const std::exception_ptr& exception) {
  Complaint complaint;
  const auto say = [&](const char* text) {
    std::snprintf(complaint.message, sizeof complaint.message, "%s", text);
  };
  try {
    std::rethrow_exception(exception);
  } catch (const InputError& error) {
    complaint.about_input = true;
    say(error.what());
  } catch (const std::bad_alloc&) {
    say("out of memory");
  } catch (const std::exception& error) {
    say(error.what());
  } catch (...) {
    say("an unknown exception");
  }
  return complaint;
}

bool mpi_has_ended() {
  int ended = 0;
  MPI_Finalized(&ended);
  return ended != 0;
}

}  // namespace

void check_mpi(int result) {
  if (result == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING] = {};
  int length = 0;
  MPI_Error_string(result, text, &length);
  throw SystemError(fmt::format("MPI failed: {}", text));
}

void require_running_mpi() {
  int started = 0;
  MPI_Initialized(&started);
  if (!started || mpi_has_ended())
    throw InputError("MPI is not running; use a balancer between MPI_Init and MPI_Finalize");
}

Communicator::Communicator(MPI_Comm original) {
  require_running_mpi();
  if (original == MPI_COMM_NULL)
    throw InputError(
        "the communicator is MPI_COMM_NULL; make a balancer only on the ranks that belong to it");
  int joins_two_groups = 0;
  check_mpi(MPI_Comm_test_inter(original, &joins_two_groups));
  if (joins_two_groups)
    throw InputError("the communicator is an intercommunicator; merge it with MPI_Intercomm_merge first");
  check_mpi(MPI_Comm_rank(original, &rank_));
  check_mpi(MPI_Comm_size(original, &size_));
  check_mpi(MPI_Comm_dup(original, &handle_));
}

Communicator::~Communicator() {
  if (handle_ != MPI_COMM_NULL && !mpi_has_ended()) MPI_Comm_free(&handle_);
}

Communicator& Communicator::operator=(Communicator&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(rank_, other.rank_);
  std::swap(size_, other.size_);
  return *this;
}

void Communicator::agree(const Failure& failure) const {
  int culprit = failure.exception ? rank_ : size_;
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &culprit, 1, MPI_INT, MPI_MIN, handle_));
  if (culprit == size_) return;
  Complaint complaint;
  if (culprit == rank_) complaint = complaint_for(failure.exception);
  broadcast(complaint, culprit);
  const std::string message = fmt::format("rank {}: {}", culprit, complaint.message);
  if (complaint.about_input) throw InputError(message);
  throw SystemError(message);
}

}  // namespace chemlanes::detail
