#include "chemlanes/distributed/detail/prediction.hpp"

#include <utility>

namespace chemlanes::detail {

void Prediction::begin(CellData& cells) {
  if (cells.count != count_) resize(cells.count);
  callers_steps_ = cells.steps;
  cells.steps = {steps_.lanes(), nullptr, {1, cells.extents[0], cells.extents[0] * cells.extents[1]}};
}

void Prediction::end(const CellData& cells) {
  if (count_ == 0) return;
  steps_.download(0, count_);
  if (!callers_steps_) return;
  CellData only_steps;
  only_steps.steps = callers_steps_;
  packer_.describe(only_steps);
  packer_.unpack(cells, reinterpret_cast<char*>(steps_.lanes()));  // Ours are a parcel of that one array.
}

/// After regridding, the old costs are stretched over the new cells, which keeps the rank's cost per cell.
/// Without old costs, all cells count alike.
void Prediction::resize(std::int64_t count) {
  spare_.reserve(count);
  for (std::int64_t cell = 0; cell < count; ++cell) {
    const double place = (static_cast<double>(cell) + 0.5) / static_cast<double>(count);
    spare_.host()[cell] =
        count_ > 0 ? steps_.host()[static_cast<std::int64_t>(place * static_cast<double>(count_))] : 1;
  }
  std::swap(steps_, spare_);
  count_ = count;
}

}  // namespace chemlanes::detail
