#pragma once

#include "chemlanes/chemlanes.h"
#include "dictionary.H"

// Dictionaries and errors, in the words that both OpenFOAMs understand.
namespace chemlanes::foam {

/// The value of an entry that must be there.
template <class T>
[[nodiscard]] T value_of(const Foam::dictionary& entries, const char* key) {
  T value{};
  entries.lookup(key) >> value;
  return value;
}

template <class T>
[[nodiscard]] T value_or(const Foam::dictionary& entries, const char* key, T fallback) {
  entries.readIfPresent(key, fallback);
  return fallback;
}

/// Turns an error of the C API into a FatalError.
inline void check(int code) {
  if (code != CHEMLANES_OK)
    FatalErrorIn("chemlanes") << chemlanes_last_error() << Foam::exit(Foam::FatalError);
}

/// Checks a call on cells, and returns whether some of them failed.
inline bool cells_failed(int code) {
  if (code != CHEMLANES_CELLS_FAILED) check(code);
  return code == CHEMLANES_CELLS_FAILED;
}

}  // namespace chemlanes::foam
