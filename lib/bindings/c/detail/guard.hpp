#pragma once

#include "chemlanes/batch/status.hpp"
#include "chemlanes/chemlanes.h"

// What makes a C++ function safe to call from C.
namespace chemlanes::detail::c {

/// Keeps "function: message" for chemlanes_last_error.
void set_last_error(const char* function, const char* message) noexcept;

/// Inside a catch block: keeps the exception's message, and gives its return code.
[[nodiscard]] int code_of_exception(const char* function) noexcept;

/// Runs the body of a C function, which gives its return code. No exception leaves.
template <class Body>
[[nodiscard]] int guard(const char* function, const Body& body) noexcept {
  try {
    return body();
  } catch (...) {
    return code_of_exception(function);
  }
}

[[noreturn]] void refuse_null(const char* name);

/// Throws InputError for a null pointer.
template <class T>
T* non_null(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return pointer;
}

/// The caller's optional report. It is checked when this is made, before any cell has changed.
class ReportOutput {
 public:
  explicit ReportOutput(chemlanes_report* target);

  /// Fills it in, and gives the call's return code.
  [[nodiscard]] int finish(const char* function, const Report& report) const;

 private:
  chemlanes_report* target_;
};

}  // namespace chemlanes::detail::c
