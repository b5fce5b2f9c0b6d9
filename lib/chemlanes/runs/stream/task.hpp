#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/fields/reading/field_reader.hpp"
#include "chemlanes/fields/writing/field_writer.hpp"

namespace chemlanes::detail::runs {

/// What a task is given to solve one chunk. All arrays are where the solver's lanes run.
struct TaskCall {
  /// The room for one of the task's outputs, as [layer][cell][column]. It starts as zeros.
  struct Room {
    std::string_view name;
    double* data;
    std::int64_t columns;
  };

  Cells cells;
  std::int64_t count;  ///< The number of cells.
  double dt;
  Diagnostics& diagnostics;  ///< A task that advances may fill them in.
  std::vector<Room> outputs;
  fields::CellBlock* block = nullptr;  ///< The chunk's arrays on the host.

  /// These refer to the first layer of the output with this name, or to nothing if the task has none.
  [[nodiscard]] double* data(std::string_view name) const;
  [[nodiscard]] PerCell<double> per_cell(std::string_view name) const;
  [[nodiscard]] ArrayRef<double, true> per_column(std::string_view name) const;
};

/// What a streamed run does with its cells, and what its result holds.
struct Task {
  std::string command;    ///< The name that the result records.
  bool advances = false;  ///< It needs a time step, reads step sizes and zones, and has diagnostics.
  /// The arrays of the Cells that the result has, by their names in for_each_result().
  std::vector<std::string> cell_arrays;
  std::vector<fields::Output> outputs;  ///< The result's further datasets. In a chunk all are doubles.
  /// It is first called on no cells, so that a wrong option stops the run before it begins.
  std::function<Report(const Solver&, const TaskCall&)> solve;
  /// If it is set, it adds to the result what does not depend on the cells.
  std::function<void(const fields::hdf5::Group& root)> annotate;
  /// A line "name value" for each further thing that decides the result, and so must match in a resumed run.
  std::string settings;
  std::vector<std::string> warnings;  ///< What the user should know before the run.
  /// The times of a history, which are its outputs' layers. Its arrays stay on the host, even with a GPU.
  std::vector<double> times;

  [[nodiscard]] bool writes(std::string_view cell_array) const;
};

/// The tasks of the commands run, rates and equilibrate.
[[nodiscard]] Task advance_task();
[[nodiscard]] Task rates_task(const Mechanism& mechanism, bool by_reaction);
[[nodiscard]] Task equilibrium_task();

}  // namespace chemlanes::detail::runs
