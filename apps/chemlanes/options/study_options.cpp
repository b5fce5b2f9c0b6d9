#include "options/study_options.hpp"

#include <filesystem>
#include <map>

#include "chemlanes/error.hpp"
#include "chemlanes/support/text.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {

namespace fs = std::filesystem;

std::string plot_output(const Arguments& arguments) {
  if (!arguments.has("plot")) return "";
  std::string path = field_output(arguments, "plot");
  const std::string ending = lower_case(fs::path(path).extension().string());
  for (const char* other_format : {".png", ".pdf", ".jpg", ".jpeg", ".eps"}) {
    if (ending == other_format) arguments.refuse("plot", "would hold an SVG picture; end the name with .svg");
  }
  return path;
}

void require_distinct(const std::vector<std::pair<std::string, std::string>>& outputs) {
  std::map<fs::path, std::string> uses;
  for (const auto& [path, use] : outputs) {
    if (path.empty()) continue;
    std::error_code unreachable;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path), unreachable);
    const auto [earlier, is_new] = uses.emplace(unreachable ? fs::path(path) : resolved, use);
    if (!is_new)
      throw InputError(path + ": would hold both " + earlier->second + " and " + use +
                       "; give each its own path");
  }
}

}  // namespace chemlanes::cli
