#include "chemlanes/batch/engines/host_arrays.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>
#include <utility>

#include "chemlanes/batch/arguments/check_options.hpp"

namespace chemlanes::detail::batch {
namespace {

bool is_same_memory(const Strided<char>& a, const Strided<char>& b) {
  return a.data == b.data && a.pointers == b.pointers && a.columns == b.columns &&
         a.column_stride == b.column_stride && std::equal(a.strides, a.strides + 3, b.strides);
}

}  // namespace

HostArrays::HostArrays(Engine& engine, const device::Space& space, CellData& data)
    : engine_(engine), space_(space), extents_{data.extents[0], data.extents[1], 0} {
  if (data.count > 0) extents_[2] = data.count / (extents_[0] * extents_[1]);
  data.for_each_array([this](auto& array, Use use) { copy_in(array, use); });
}

template <class T>
void HostArrays::copy_in(Strided<T>& array, Use use) {
  const device::DeviceRuntime* const device = engine_.runtime();
  if (!device || !array || extents_[2] == 0 || device->holds(&array({}, 0))) return;
  constexpr std::int64_t size = sizeof(T);
  const Strided<char> host{reinterpret_cast<char*>(const_cast<std::remove_const_t<T>*>(array.data)),
                           static_cast<char* const*>(static_cast<const void*>(array.pointers)),
                           {size * array.strides[0], size * array.strides[1], size * array.strides[2]},
                           size * array.column_stride,
                           array.columns};
  const Copy& copy = copy_of(host, size, use != Use::in);
  array.data = reinterpret_cast<T*>(copy.on_device);
  if (copy.is_contiguous) return;
  array.pointers = nullptr;
  array.strides[0] = 1;
  array.strides[1] = extents_[0];
  array.strides[2] = extents_[0] * extents_[1];
  array.column_stride = array.strides[2] * extents_[2];
}

template void HostArrays::copy_in(Strided<double>&, Use);
template void HostArrays::copy_in(Strided<const double>&, Use);
template void HostArrays::copy_in(Strided<int>&, Use);
template void HostArrays::copy_in(Strided<const int>&, Use);

/// The state as it arrives and as it leaves are, as a rule, the same memory, and share one copy. An output is
/// copied in too, since a call may leave some of its values alone.
const HostArrays::Copy& HostArrays::copy_of(const Strided<char>& host, std::size_t element_size,
                                            bool is_written) {
  for (Copy& earlier : copies_) {
    if (!is_same_memory(earlier.host, host)) continue;
    earlier.is_written |= is_written;
    return earlier;
  }
  StagingMemory& staging = engine_.staging();
  if (!lock_) {
    lock_ = std::unique_lock(staging.mutex);
    if (space_.instance) space_.fence(space_.instance);
  }
  if (staging.on_device.size() == copies_.size())
    staging.on_device.emplace_back(engine_.runtime(), "chemlanes::host_array");
  Copy copy{host, element_size, is_contiguous(host, element_size), is_written, nullptr};
  copy.on_device = staging.on_device[copies_.size()].reserve(static_cast<std::int64_t>(bytes_of(copy)));
  if (!copy.is_contiguous) move_values(copy, true);
  engine_.runtime()->upload(space_, copy.on_device, copy.is_contiguous ? host.data : staging.gathered.data(),
                            bytes_of(copy));
  return copies_.emplace_back(copy);
}

void HostArrays::copy_back() {
  for (const Copy& copy : copies_) {
    if (!copy.is_written) continue;
    char* const target = copy.is_contiguous ? copy.host.data : engine_.staging().gathered.data();
    engine_.runtime()->download(space_, target, copy.on_device, bytes_of(copy));
    if (!copy.is_contiguous) move_values(copy, false);
  }
}

bool HostArrays::is_contiguous(const Strided<char>& host, std::size_t element_size) const {
  // A column that is left alone may be another of the call's arrays, and must not be copied back.
  if (host.pointers || (host.columns > 1 && engine_.problem().has_ignored_columns)) return false;
  std::array<std::pair<std::int64_t, std::int64_t>, 4> axes{{{host.strides[0], extents_[0]},
                                                             {host.strides[1], extents_[1]},
                                                             {host.strides[2], extents_[2]},
                                                             {host.column_stride, host.columns}}};
  std::sort(axes.begin(), axes.end());
  auto filled = static_cast<std::int64_t>(element_size);
  for (const auto& [stride, extent] : axes) {
    if (extent > 1 && stride != filled) return false;
    filled *= extent;
  }
  return true;
}

std::size_t HostArrays::bytes_of(const Copy& copy) const {
  return copy.element_size * copy.host.columns * extents_[0] * extents_[1] * extents_[2];
}

void HostArrays::move_values(const Copy& copy, bool gathers) {
  std::vector<char>& gathered = engine_.staging().gathered;
  if (gathered.size() < bytes_of(copy)) gathered.resize(bytes_of(copy));
  const std::vector<std::string>& names = engine_.options().species;
  const bool has_names = count_of(names) == copy.host.columns && names.size() > 1;
  for (std::int64_t column = 0; column < copy.host.columns; ++column) {
    if (!gathers && has_names && is_left_alone(names[column])) continue;
    char* packed = gathered.data() + bytes_of(copy) / copy.host.columns * column;
    for (std::int64_t row = 0; row < extents_[1] * extents_[2]; ++row) {
      char* const first = &copy.host({{0, row % extents_[1], row / extents_[1]}}, column);
      for (std::int64_t i = 0; i < extents_[0]; ++i, packed += copy.element_size) {
        char* const value = first + i * copy.host.strides[0];
        std::memcpy(gathers ? packed : value, gathers ? value : packed, copy.element_size);
      }
    }
  }
}

}  // namespace chemlanes::detail::batch
