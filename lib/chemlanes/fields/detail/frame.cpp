#include "chemlanes/fields/detail/frame.hpp"

#include <algorithm>
#include <utility>

namespace chemlanes::detail {
namespace {

std::vector<ByteSpan> gaps_of(const Frame& frame) {
  std::vector<ByteSpan> arrays = frame.arrays, gaps;
  arrays.push_back({frame.file_size, 0});
  std::sort(arrays.begin(), arrays.end(),
            [](ByteSpan left, ByteSpan right) { return left.first < right.first; });
  std::int64_t next = 0;
  for (const ByteSpan array : arrays) {
    if (array.first > next) gaps.push_back({next, array.first - next});
    next = array.first + array.size;
  }
  return gaps;
}

}  // namespace

Frame read_frame(const PlainFile& file, std::vector<ByteSpan> arrays) {
  Frame frame{file.size(), std::move(arrays), {}};
  for (const ByteSpan gap : gaps_of(frame)) frame.bytes += file.read(gap);
  return frame;
}

void restore_frame(const PlainFile& file, const Frame& frame) {
  file.resize(frame.file_size);
  std::string_view rest = frame.bytes;
  for (const ByteSpan gap : gaps_of(frame)) {
    file.write(gap.first, rest.substr(0, gap.size));
    rest.remove_prefix(gap.size);
  }
}

}  // namespace chemlanes::detail
