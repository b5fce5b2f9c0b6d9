#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/distributed/detail/device.hpp"

namespace chemlanes::detail {

/// Whether the cells are in the memory of Kokkos' default space. Where that is the host's they are staged all
/// the same, so that a GPU's path is tested without one.
[[nodiscard]] inline bool is_staged(const Solver& solver) { return solver.options().lanes == Lanes::team; }

/// An array on the host, where MPI reaches it, with a copy where a solver's lanes run if that is elsewhere.
template <class T>
class Staged {
 public:
  explicit Staged(const Solver& solver) : has_copy_(is_staged(solver)) {}

  /// Never shrinks, and loses the values when it grows.
  void reserve(std::size_t size) {
    if (size <= capacity_) return;
    const std::size_t capacity = size + size / 4;  // Sizes creep from call to call.
    capacity_ = 0;
    host_ = std::vector<T>();
    copy_.reset();
    host_.resize(capacity);
    if (has_copy_) copy_ = device::allocate(capacity * sizeof(T));
    capacity_ = capacity;
  }

  [[nodiscard]] T* host() { return host_.data(); }
  [[nodiscard]] T* lanes() { return has_copy_ ? static_cast<T*>(copy_.get()) : host(); }

  void upload(std::size_t first, std::size_t count) {
    if (has_copy_) device::upload(lanes() + first, host() + first, count * sizeof(T));
  }
  void download(std::size_t first, std::size_t count) {
    if (has_copy_) device::download(host() + first, lanes() + first, count * sizeof(T));
  }

 private:
  bool has_copy_;
  std::size_t capacity_ = 0;
  std::vector<T> host_;
  std::shared_ptr<void> copy_;
};

}  // namespace chemlanes::detail
