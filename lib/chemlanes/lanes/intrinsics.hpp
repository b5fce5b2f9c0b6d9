#pragma once

#include <cstddef>
#include <cstdint>

#include "chemlanes/lanes/portability.hpp"

// Every vendor intrinsic of the kernels, each with its portable form.
namespace chemlanes::detail::lanes {

CHEMLANES_INLINE std::uint64_t to_bits(double value) {
#ifdef CHEMLANES_ON_CUDA_OR_HIP
  return static_cast<std::uint64_t>(__double_as_longlong(value));
#else
  std::uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof bits);
  return bits;
#endif
}

CHEMLANES_INLINE double from_bits(std::uint64_t bits) {
#ifdef CHEMLANES_ON_CUDA_OR_HIP
  return __longlong_as_double(static_cast<long long>(bits));
#else
  double value = 0;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
#endif
}

/// Tells a GPU's compiler that something is in global memory, which it reads faster than an unknown address.
template <class T>
CHEMLANES_INLINE T* in_global_memory(T* address) {
#ifdef CHEMLANES_ON_CUDA
  __builtin_assume(__isGlobal(address));
#endif
  return address;
}

/// The same for shared memory.
template <class T>
CHEMLANES_INLINE T* in_shared_memory(T* address) {
#ifdef CHEMLANES_ON_CUDA
  __builtin_assume(__isShared(address));
#endif
  return address;
}

/// Tells it about an entry of a table. A generated kernel has some of its tables in shared memory.
template <class T>
CHEMLANES_INLINE const T* in_table(const T* address) {
#ifdef CHEMLANES_GENERATED
  return static_cast<const T*>(__builtin_assume_aligned(address, alignof(T)));
#else
  return in_global_memory(address);
#endif
}

/// The address of element i, worked out anew. A GPU's compiler would otherwise find every array's address
/// ahead of the outermost loop, and spill them all.
template <int Stride, class Number>
CHEMLANES_INLINE Number* fresh_address(Number* first, int i) {
#ifdef CHEMLANES_ON_CUDA
  Number* address = nullptr;
  asm volatile("mad.wide.s32 %0, %1, %2, %3;"
               : "=l"(address)
               : "r"(i), "n"(Stride * int{sizeof(Number)}), "l"(first));
  return address;
#else
  return first + static_cast<std::ptrdiff_t>(i) * Stride;
#endif
}

/// The member's rank in its team, read anew for the same reason.
template <class Member>
CHEMLANES_INLINE int fresh_rank([[maybe_unused]] const Member& member) {
#ifdef CHEMLANES_ON_CUDA
  int rank = 0;
  asm volatile("mov.u32 %0, %%tid.y;" : "=r"(rank));
  return rank;
#else
  return member.team_rank();
#endif
}

/// Stands between a batch of loads and their first use. A GPU's compiler otherwise saves registers by putting
/// each load next to its use, and the thread then waits for them one at a time. No load moves past this
/// instruction, which does nothing but count an event for a profiler.
CHEMLANES_INLINE void issue_loads() {
#ifdef CHEMLANES_ON_CUDA
  asm volatile("pmevent 0;" : : : "memory");
#endif
}

/// Reads from global memory, and tells a GPU's caches to drop the value before any other.
template <class Number>
CHEMLANES_INLINE Number load_streaming(const Number& value) {
#ifdef CHEMLANES_ON_CUDA
  return __ldcs(&value);
#else
  return value;
#endif
}

/// On a GPU, the member's own barrier first asks whether its block has other teams, which ours never has.
template <class Member>
CHEMLANES_INLINE void team_barrier([[maybe_unused]] const Member& member) {
#ifdef CHEMLANES_ON_CUDA_OR_HIP
  __syncthreads();
#else
  member.team_barrier();
#endif
}

/// A warp is a group of threads that exchange values without memory; every lane must make every call. This is
/// the portable form, a warp of one lane.
struct SoloWarp {
  static constexpr int warp_size = 1;

  /// The value of lane `source`, which is taken modulo the warp's size.
  template <class T>
  [[nodiscard]] CHEMLANES_INLINE T shuffle(const T& value, int /*source*/) const {
    return value;
  }
  /// A bit for each lane whose flag is set.
  [[nodiscard]] CHEMLANES_INLINE std::uint32_t ballot(bool flag) const { return flag ? 1 : 0; }
  /// A bit for each lane that has this lane's key.
  [[nodiscard]] CHEMLANES_INLINE std::uint32_t match(std::int64_t /*key*/) const { return 1; }
};

#ifdef CHEMLANES_ON_CUDA
struct CudaWarp {
  static constexpr int warp_size = 32;
  static constexpr unsigned all = 0xffffffff;

  template <class T>
  [[nodiscard]] CHEMLANES_INLINE T shuffle(T value, int source) const {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
    CHEMLANES_UNROLL
    for (unsigned& word : words) word = __shfl_sync(all, word, source);
    memcpy(&value, words, sizeof(T));
    return value;
  }
  [[nodiscard]] CHEMLANES_INLINE std::uint32_t ballot(bool flag) const { return __ballot_sync(all, flag); }
  [[nodiscard]] CHEMLANES_INLINE std::uint32_t match(std::int64_t key) const {
#if __CUDA_ARCH__ >= 700
    return __match_any_sync(all, key);
#else
    std::uint32_t peers = 0;
    for (int lane = 0; lane < warp_size; ++lane) peers |= (shuffle(key, lane) == key ? 1U : 0U) << lane;
    return peers;
#endif
  }
};
/// The warp of the code that is being compiled.
using NativeWarp = CudaWarp;
#else
using NativeWarp = SoloWarp;
#endif

/// The position of the lowest bit that is set. There must be one.
CHEMLANES_INLINE int lowest_bit(std::uint32_t bits) {
#ifdef CHEMLANES_ON_CUDA
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return __builtin_ctz(bits);
#endif
}

/// Asks a CPU to fetch something into its L2 cache. A GPU has other threads to run while it waits.
CHEMLANES_INLINE void prefetch([[maybe_unused]] const void* address) {
#ifndef CHEMLANES_ON_DEVICE
  __builtin_prefetch(address, 0, 2);
#endif
}

}  // namespace chemlanes::detail::lanes
