#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "chemlanes/analysis/histories/histories.hpp"
#include "chemlanes/fields/reading/streaming.hpp"
#include "chemlanes/runs/tasks/field_tasks.hpp"

namespace chemlanes::detail::runs {
namespace {

/// Fills one chunk's part of the result. A cell has its input state wherever it has no other.
class HistoryChunk {
 public:
  HistoryChunk(const Solver& solver, const TaskCall& call, const std::vector<double>& times)
      : solver_(solver), call_(call), block_(*call.block), times_(times) {}

  Report solve() {
    // The solver returns a copy of what it is asked for, so it is asked for a part of the chunk at a time.
    constexpr std::int64_t parts = 4, least_values = 1 << 21;
    const auto values_per_cell = static_cast<std::int64_t>(times_.size()) * block_.species;
    const std::int64_t part = 1 + std::max(block_.cells / parts, least_values / values_per_cell);
    std::vector<std::int64_t> cells;
    for (std::int64_t cell = 0; cell < block_.cells; ++cell) {
      keep_input(cell);
      if (block_.mask.empty() || block_.mask[cell] != 0) {
        cells.push_back(cell);
      } else {
        end_cell(cell, status::skipped, 0, 0);
      }
      if (cells.empty() || (static_cast<std::int64_t>(cells.size()) < part && cell + 1 < block_.cells))
        continue;
      follow(cells);
      cells.clear();
    }
    return report_;
  }

 private:
  [[nodiscard]] std::int64_t place(std::size_t time, std::int64_t cell) const {
    return static_cast<std::int64_t>(time) * block_.cells + cell;
  }

  /// Copies one state from arrays that are named as a block's are.
  template <class Arrays>
  void copy_state(const Arrays& from, std::int64_t source, std::int64_t target) const {
    temperature_[target] = from.temperature[source];
    if (!from.pressure.empty()) pressure_[target] = from.pressure[source];
    if (!from.density.empty()) density_[target] = from.density[source];
    std::copy_n(&from.mass_fractions[source * block_.species], block_.species,
                mass_fractions_ + target * block_.species);
  }

  void keep_input(std::int64_t cell) const {
    for (std::size_t time = 0; time < times_.size(); ++time) copy_state(block_, cell, place(time, cell));
  }

  void follow(const std::vector<std::int64_t>& cells) {
    const bool reads_pressure =
        block_.density.empty() ||
        (!block_.pressure.empty() && solver_.options().reactor == Reactor::constant_pressure);
    analysis::States states;
    for (const std::int64_t cell : cells) {
      states.temperature.push_back(block_.temperature[cell]);
      (reads_pressure ? states.pressure : states.density)
          .push_back((reads_pressure ? block_.pressure : block_.density)[cell]);
      const auto first = block_.mass_fractions.begin() + cell * block_.species;
      states.mass_fractions.insert(states.mass_fractions.end(), first, first + block_.species);
    }
    const analysis::Histories found = analysis::histories_at(solver_, states, times_);
    for (std::int64_t i = 0; i < states.size(); ++i) {
      std::size_t reached = 0;
      for (std::int64_t source = i; reached < times_.size() && !std::isnan(found.temperature[source]);
           source += states.size())
        copy_state(found, source, place(reached++, cells[i]));
      end_cell(cells[i], found.status[i], found.steps[i], reached);
    }
  }

  /// A cell that failed was advanced to the times that it reached.
  void end_cell(std::int64_t cell, int ending, std::int64_t steps, std::size_t reached) {
    for (std::size_t time = 0; time < times_.size(); ++time)
      status_[place(time, cell)] = ending < 0 && time < reached ? status::advanced : ending;
    block_.status[cell] = ending;
    block_.steps[cell] = static_cast<int>(steps);
    ++(ending < 0 ? report_.failed : ending == status::skipped ? report_.skipped : report_.advanced);
    if (ending == status::repaired) ++report_.repaired;
    report_.steps += steps;
  }

  const Solver& solver_;
  const TaskCall& call_;
  fields::CellBlock& block_;
  const std::vector<double>& times_;
  double *temperature_ = call_.data("temperature"), *pressure_ = call_.data("pressure"),
         *density_ = call_.data("density"), *mass_fractions_ = call_.data("mass_fractions"),
         *status_ = call_.data("status");
  Report report_;
};

}  // namespace

Task history_task(const std::vector<double>& times) {
  const auto count = static_cast<std::int64_t>(times.size());
  Task task;
  task.command = "run";
  task.times = times;
  task.cell_arrays = {"steps"};
  task.outputs = {{"temperature", "K"},
                  {"pressure", "Pa"},
                  {"density", "kg/m^3"},
                  {"mass_fractions", "1", true},
                  {"status", "1", false, fields::hdf5::Stored::int32}};
  for (fields::Output& output : task.outputs) output.layers = count;
  task.solve = [times](const Solver& solver, const TaskCall& call) {
    return call.count == 0 ? Report() : HistoryChunk(solver, call, times).solve();
  };
  task.annotate = [times, count](const fields::hdf5::Group& root) {
    fields::write_whole(root, {"time", "s"}, {count}, times);
  };
  const std::string_view bytes(reinterpret_cast<const char*>(times.data()), sizeof(double) * times.size());
  task.settings = fmt::format("times {}:{}:{} (checksum {:08x})\n", times.front(), times.back(), count,
                              fields::checksum(bytes));
  return task;
}

}  // namespace chemlanes::detail::runs
