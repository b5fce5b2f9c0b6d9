#pragma once

#include <exception>

namespace chemlanes::detail {

/// A rank's first exception. It is held back until the ranks can agree on it, since the others would
/// otherwise wait for ever.
struct Failure {
  std::exception_ptr exception;

  /// Does nothing after a failure. Returns whether all is still well.
  template <class Work>
  bool attempt(const Work& work) {
    try {
      if (!exception) work();
    } catch (...) {
      exception = std::current_exception();
    }
    return !exception;
  }
};

}  // namespace chemlanes::detail
