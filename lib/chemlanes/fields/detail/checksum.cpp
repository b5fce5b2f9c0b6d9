#include "chemlanes/fields/detail/checksum.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "chemlanes/fields/detail/tiles.hpp"

namespace chemlanes::detail {
namespace {

std::uint32_t checksum_of(const hdf5::Dataset& data, std::uint32_t sum,
                          const std::function<void()>& between_reads) {
  constexpr std::int64_t values_per_read = 1 << 16;
  const Shape &shape = data.shape(), chunk = data.chunk_shape();
  const Shape tile = chunk.empty() ? grow_tile(shape, Shape(shape.size(), 1), values_per_read) : chunk;
  std::vector<double> values;
  for_each_tile(whole(shape), tile, [&](const Box& part) {
    between_reads();
    if (chunk.empty()) {
      values.resize(element_count(part.extents));
      data.read(part, values.data());
      sum = checksum({reinterpret_cast<const char*>(values.data()), sizeof(double) * values.size()}, sum);
    } else {
      sum = checksum(data.read_stored_chunk(part.start), sum);
    }
  });
  return sum;
}

}  // namespace

std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // Given no pointer, zlib would begin anew.
  return crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::uint32_t checksum(const FieldLayout& layout, const std::function<void()>& between_reads) {
  std::uint32_t sum = checksum(describe_shape(layout.shape) + (layout.by_mole ? " by mole" : " by mass"));
  for (const std::string& name : layout.species) sum = checksum(name + "\n", sum);
  for_each_variable(layout, [&](const char* role, const Variable& variable) {
    const std::string meaning = fmt::format("{} {} {} {}", role, describe_shape(variable.data.shape()),
                                            variable.to_si.factor, variable.to_si.offset);
    sum = checksum_of(variable.data, checksum(meaning, sum), between_reads);
  });
  return sum;
}

}  // namespace chemlanes::detail
