#include "chemlanes/analysis/study.hpp"

#include <algorithm>

#include "chemlanes/batch/engines/choice.hpp"

namespace chemlanes::detail::analysis {

Options study_options(Options options) {
  const bool may_be_compiled = options.lanes == Lanes::automatic || options.lanes == Lanes::compiled;
  if (!may_be_compiled || !batch::wants_gpu(options)) return options;
  options.device = DeviceKind::gpu;
  options.lanes = Lanes::team;
  return options;
}

void for_each_batch(const Solver& solver, std::int64_t cells, std::int64_t more_doubles,
                    const Progress& progress,
                    const std::function<void(std::int64_t first, std::int64_t last)>& work) {
  constexpr std::int64_t most_doubles = std::int64_t{1} << 25, fewest = 8;
  // A CPU's batch is long enough to hide its last cells, and short enough to show progress.
  constexpr std::int64_t per_thread = 512;
  const Mechanism& mechanism = solver.mechanism();
  std::int64_t size =
      most_doubles / (mechanism.species_count() + mechanism.reaction_count() + more_doubles + 16);
  if (!solver.runs_on_device()) size = std::min(size, per_thread * std::max(solver.options().threads, 1));
  size = std::max(size - size % 2, fewest);
  for (std::int64_t first = 0; first < cells; first += size) {
    const std::int64_t last = std::min(first + size, cells);
    work(first, last);
    if (progress) progress(last, cells);
  }
}

Cells cells_of(States& states) {
  const std::int64_t count = states.size();
  const std::int64_t species =
      static_cast<std::int64_t>(states.mass_fractions.size()) / std::max<std::int64_t>(count, 1);
  Cells cells;
  cells.temperature = {states.temperature.data(), count};
  if (states.density.empty()) {
    cells.pressure = {states.pressure.data(), count};
  } else {
    cells.density = {states.density.data(), count};
  }
  cells.mass_fractions = {states.mass_fractions.data(), {count, species}, {species, 1}};
  return cells;
}

std::vector<int> equilibrate(const Solver& solver, States& states) {
  std::vector<int> statuses(states.size());
  Cells cells = cells_of(states);
  cells.status = {statuses.data(), states.size()};
  static_cast<void>(solver.equilibrate(cells));
  return statuses;
}

}  // namespace chemlanes::detail::analysis
