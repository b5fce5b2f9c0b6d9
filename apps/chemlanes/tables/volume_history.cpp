#include "tables/volume_history.hpp"

#include "tables/table.hpp"

namespace chemlanes::cli {

analysis::Compression read_volume_history(const std::string& path) {
  // Only the ratios of the volumes count, so their unit does not.
  const ColumnKind time_kind{{"time", "t"}, Measure::time}, volume_kind{{"volume", "v"}, std::nullopt};
  Table table(path, {time_kind, volume_kind});
  const Table::Column time = table.require(time_kind), volume = table.require(volume_kind);
  table.learn_decimal_mark({time, volume});
  analysis::Compression history;
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    history.times.push_back(table.required_number(row, time, Bound::none));
    history.volumes.push_back(table.required_number(row, volume, Bound::above_zero));
    if (row > 0 && history.times[row] <= history.times[row - 1])
      table.refuse(
          row, time,
          "is not later than the row before; the times must rise, so sort them or write more digits");
  }
  return history;
}

}  // namespace chemlanes::cli
