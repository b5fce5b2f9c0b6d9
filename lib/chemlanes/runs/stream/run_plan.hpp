#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "chemlanes/batch/options.hpp"
#include "chemlanes/fields/reading/field_layout.hpp"
#include "chemlanes/mechanism/mechanism.hpp"
#include "chemlanes/runs/stream/task.hpp"
#include "chemlanes/support/advice.hpp"

namespace chemlanes::detail::runs {

/// What a run is asked to do, from the field to read to the file to write.
struct RunPlan {
  Task task;
  Mechanism mechanism;
  fields::FieldSource field;
  std::string output;
  Options options;
  std::optional<double> dt = {};
  std::int64_t verify = 0;                  ///< How many cells to solve again, at tighter tolerances.
  std::optional<std::int64_t> memory = {};  ///< The bytes for the cells that one rank holds at a time.
  bool resume = false;
  double reading_seconds = 0;  ///< The time that reading the mechanism took, which counts as set-up.
};

/// Throws if the run is to stop. A run calls it often, and between any two long steps.
using StopCheck = std::function<void()>;

/// How a run talks to the program that started it.
struct RunCallbacks {
  std::function<void(const std::string& warning, Remedy remedy)> warn;
  /// It is called before the first chunk and after each.
  std::function<void(std::int64_t done, std::int64_t cells)> progress;
  StopCheck check_stop;
};

}  // namespace chemlanes::detail::runs
