#pragma once

#include "chemlanes/lanes/floats.hpp"

// The inner loop of both factorisations: several pivots leave the rest of a dense matrix at once, so that an
// entry is loaded and stored once for all of their multiply-adds.
namespace chemlanes::detail::linear {

/// How many pivots a panel has.
inline constexpr int dense_panel = 4;

/// A row or a column that a panel updates. Two that cross meet at the sum of their offsets.
struct PanelLine {
  int offset;
  int factors[dense_panel];  ///< The places of its entries in the pivots' columns of L, or rows of U.
};

/// Updates the entries in which Lines lines, whose `factors` have been read, meet Width others.
template <class Lanes, int Lines, int Width, class Entries, class Entry>
CHEMLANES_INLINE void update_tile(Entries matrix, const PanelLine (&lines)[Lines],
                                  const Entry (&factors)[Lines][dense_panel],
                                  const PanelLine (&across)[Width]) {
  Entry values[Lines][Width];
  Loaded<Lanes, Entry> others[Width][dense_panel];
  CHEMLANES_UNROLL
  for (int j = 0; j < Width; ++j) {
    CHEMLANES_UNROLL
    for (int i = 0; i < Lines; ++i) values[i][j] = matrix[lines[i].offset + across[j].offset];
    CHEMLANES_UNROLL
    for (int m = 0; m < dense_panel; ++m) others[j][m] = matrix[across[j].factors[m]];
  }
  issue_loads();
  CHEMLANES_UNROLL
  for (int j = 0; j < Width; ++j) {
    CHEMLANES_UNROLL
    for (int m = 0; m < dense_panel; ++m) {
      CHEMLANES_UNROLL
      for (int i = 0; i < Lines; ++i) values[i][j] = mul_sub(factors[i][m], *others[j][m], values[i][j]);
    }
    CHEMLANES_UNROLL
    for (int i = 0; i < Lines; ++i) matrix[lines[i].offset + across[j].offset] = values[i][j];
  }
}

/// Subtracts a panel's products where line(i), for i < count, meets across(j), for j < length. The former
/// run along the memory: they are rows for one thread, and columns for a team. Ends in a barrier.
template <class Lanes, class Entry, class Entries, class Line, class Across>
CHEMLANES_INLINE void update_by_panel(const Lanes& lanes, Entries matrix, int count, const Line& line,
                                      int length, const Across& across) {
  // A tile fills a thread's registers. Where it overhangs an edge, it does the last line or entry twice.
  constexpr int lines = sizeof(Entry) <= 32 ? 2 : 1;
  constexpr int width = Lanes::parallel ? 16 / sizeof(Entry) : 1;
  // A team cuts the lines into pieces, so that all of its lanes have work.
  const int piece = Lanes::parallel ? 8 : length, pieces = Lanes::parallel ? (length + piece - 1) / piece : 1;
  lanes.for_each((count + lines - 1) / lines * pieces, [&](int task) CHEMLANES_BODY {
    PanelLine own[lines];
    Entry factors[lines][dense_panel];
    CHEMLANES_UNROLL
    for (int i = 0; i < lines; ++i) {
      const int wanted = task / pieces * lines + i;
      own[i] = line(wanted < count ? wanted : count - 1);
      CHEMLANES_UNROLL
      for (int m = 0; m < dense_panel; ++m) factors[i][m] = matrix[own[i].factors[m]];
    }
    const int first = task % pieces * piece, last = first + piece < length ? first + piece : length;
    CHEMLANES_KEEP_LOOP
    for (int start = first; start < last; start += width) {
      PanelLine others[width];
      CHEMLANES_UNROLL
      for (int j = 0; j < width; ++j) others[j] = across(start + j < last ? start + j : last - 1);
      update_tile<Lanes>(matrix, own, factors, others);
    }
  });
  lanes.sync();
}

}  // namespace chemlanes::detail::linear
