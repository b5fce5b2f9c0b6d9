#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "chemlanes/batch/engines/engine.hpp"

namespace chemlanes::detail::batch {

/// Lends a GPU copies of those of one call's arrays that are on the host. It leaves any other array alone,
/// and on a CPU it does nothing.
class HostArrays {
 public:
  /// Copies the arrays of `data`, and points them at the copies.
  HostArrays(Engine& engine, const device::Space& space, CellData& data);

  /// The same for one more array of the same cells.
  template <class T>
  void copy_in(Strided<T>& array, Use use);

  /// Copies what the call has written back to the caller's arrays.
  void copy_back();

 private:
  /// One of the caller's arrays, whatever its type, and its copy.
  struct Copy {
    Strided<char> host;  ///< The caller's array, with its strides in bytes.
    std::size_t element_size;
    /// Whether its values fill a range of memory, which is then copied as it is. Otherwise they are gathered,
    /// column after column.
    bool is_contiguous;
    bool is_written;
    char* on_device;
  };

  [[nodiscard]] const Copy& copy_of(const Strided<char>& host, std::size_t element_size, bool is_written);
  [[nodiscard]] bool is_contiguous(const Strided<char>& host, std::size_t element_size) const;
  [[nodiscard]] std::size_t bytes_of(const Copy& copy) const;
  void move_values(const Copy& copy, bool gathers);

  Engine& engine_;
  const device::Space& space_;
  std::int64_t extents_[3];
  std::unique_lock<std::mutex> lock_;  ///< It holds the engine's staging memory, once there is a copy.
  std::vector<Copy> copies_;
};

}  // namespace chemlanes::detail::batch
