#pragma once

#include <cstddef>
#include <memory>

#include "chemlanes/distributed/detail/cell_copy.hpp"

// All that the balancer needs of Kokkos' default execution space. Each call returns when it is done.
namespace chemlanes::detail::device {

[[nodiscard]] bool is_running();
[[nodiscard]] std::shared_ptr<void> allocate(std::size_t bytes);
void upload(void* to_device, const void* from_host, std::size_t bytes);
void download(void* to_host, const void* from_device, std::size_t bytes);
void run(const CellCopy& copy);

}  // namespace chemlanes::detail::device
