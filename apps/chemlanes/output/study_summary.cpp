#include <fmt/format.h>

#include "output/study_summaries.hpp"

namespace chemlanes::cli {

analysis::Progress progress_on_terminal(ProgressBar& bar) {
  return [&bar](std::int64_t solved, std::int64_t all) {
    if (ProgressBar::has_terminal()) bar.show(solved, all);
  };
}

void summarise_solver(const std::string& reactor, const Options& options, std::int64_t steps, double seconds,
                      Summary& summary) {
  const std::string lanes = batch::name_of(options.lanes);
  const bool on_gpu = options.device == DeviceKind::gpu;
  summary.add("reactor", reactor + ", rtol " + rounded(options.rtol) + ", atol " + rounded(options.atol),
              {{"reactor", batch::name_of(options.reactor)}, {"rtol", options.rtol}, {"atol", options.atol}});
  summary.add("time",
              fmt::format("{} s for {} on {} lanes, {}", rounded(seconds), counted(steps, "step"), lanes,
                          on_gpu ? "GPU" : counted(options.threads, "thread")),
              {{"solve_seconds", seconds},
               {"steps", steps},
               {"lanes", lanes},
               {"threads", options.threads},
               {"device", on_gpu ? "gpu" : "cpu"}});
}

}  // namespace chemlanes::cli
