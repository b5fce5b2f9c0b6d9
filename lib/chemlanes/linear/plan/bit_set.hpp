#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "chemlanes/lanes/table_store.hpp"

namespace chemlanes::detail::linear {

/// A set of the numbers below a size that is known only at run time.
class BitSet {
 public:
  explicit BitSet(int size) : words_((size + 63) / 64) {}

  void set(int i) { words_[i / 64] |= std::uint64_t{1} << (i % 64); }
  void reset(int i) { words_[i / 64] &= ~(std::uint64_t{1} << (i % 64)); }
  void join(const BitSet& other) {
    for (std::size_t w = 0; w < words_.size(); ++w) words_[w] |= other.words_[w];
  }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const std::uint64_t word : words_) total += __builtin_popcountll(word);
    return total;
  }
  [[nodiscard]] int count_missing_from(const BitSet& other) const {
    int total = 0;
    for (std::size_t w = 0; w < words_.size(); ++w)
      total += __builtin_popcountll(words_[w] & ~other.words_[w]);
    return total;
  }
  [[nodiscard]] std::vector<int> members() const {
    std::vector<int> found;
    for (int w = 0; w < count_of(words_); ++w) {
      for (std::uint64_t word = words_[w]; word != 0; word &= word - 1)
        found.push_back(64 * w + __builtin_ctzll(word));
    }
    return found;
  }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace chemlanes::detail::linear
