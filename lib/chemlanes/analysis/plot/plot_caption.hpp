#pragma once

#include <string>

namespace chemlanes::detail::analysis {

struct PlotCaption {
  std::string title, subtitle;
  std::string when_empty;  ///< The text to show if there is no point to draw.
};

}  // namespace chemlanes::detail::analysis
