#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "chemlanes/lanes/table_store.hpp"
#include "chemlanes/linear/sparse_product.hpp"

namespace chemlanes::detail::linear {

/// The terms of one row of a sparse matrix, before they are laid out.
template <class Term>
struct Row {
  int index = 0;
  std::vector<Term> terms;
};

/// Lays rows of Sources out as a SparseProduct of Terms.
template <class Term, class Source = Term>
class SparseProductBuilder {
 public:
  explicit SparseProductBuilder(TableContext& context) : context_(context) {}

  /// placed(row's index, source, t) gives the term that goes to position t.
  template <class Placed>
  void add_level(const std::vector<Row<Source>>& rows, const Placed& placed) {
    std::vector<Piece> pieces;
    std::vector<Segment> joins;
    cut(rows, pieces, joins);
    Level level{count_of(segments_), 0, 0};
    if (context_.target.parallel) {
      add_batches(pieces, placed);
    } else {
      add_rows(pieces, placed);
    }
    level.joins = count_of(segments_);
    segments_.insert(segments_.end(), joins.begin(), joins.end());
    level.last = count_of(segments_);
    levels_.push_back(level);
  }

  void add_level(const std::vector<Row<Source>>& rows) {
    add_level(rows, [](int /*row*/, const Term& term, int /*position*/) { return term; });
  }

  [[nodiscard]] SparseProduct<Term> finish() {
    TableStore& store = context_.store;
    terms_.resize(terms_.size() + batch_size);
    Table<Term> terms = store.add(terms_);
    terms.size -= batch_size;
    if (context_.target.parallel) marks_.emplace_back();
    return {store.add(levels_), store.add(segments_), terms, store.add(marks_),
            context_.workspace.take(partial_sums_)};
  }

 private:
  struct Piece {
    const Row<Source>* source;
    int first, last, row;
  };

  template <class Placed>
  void add_term(const Piece& piece, int t, const Placed& placed) {
    terms_.push_back(placed(piece.source->index, piece.source->terms[t], count_of(terms_)));
  }

  template <class Placed>
  void add_rows(std::vector<Piece>& pieces, const Placed& placed) {
    // With equal lengths together, a CPU predicts its loops. Sorting only so many terms at a time keeps rows
    // that read the same values close.
    constexpr int window = 4096;
    for (auto first = pieces.begin(), last = first; first != pieces.end(); first = last) {
      for (int terms = 0; last != pieces.end() && terms < window; ++last) terms += last->last - last->first;
      std::stable_sort(first, last,
                       [](const Piece& a, const Piece& b) { return a.last - a.first > b.last - b.first; });
    }
    for (const Piece& piece : pieces) {
      const int first = count_of(terms_);
      for (int t = piece.first; t < piece.last; ++t) add_term(piece, t, placed);
      segments_.push_back({first, count_of(terms_), piece.row});
    }
  }

  /// The rows keep their order, so that those which read the same values find them in a cache.
  template <class Placed>
  void add_batches(const std::vector<Piece>& pieces, const Placed& placed) {
    int total = 0;
    for (const Piece& piece : pieces) total += std::max(1, piece.last - piece.first);
    // Enough segments for the lanes, and short enough that neighbouring lanes read the same values.
    const int length = std::clamp(total / 32, batch_size, 24);
    int first = count_of(terms_);
    const auto mark = [&](int value) {
      const int t = count_of(terms_) - 1;
      marks_.resize(t / batch_size + 1);
      marks_.back().of[t % batch_size] = value;
    };
    for (const Piece& piece : pieces) {
      const int end = piece.row * (1 << Marks::row_shift) + Marks::ends_row;
      for (int t = piece.first; t < piece.last; ++t) {
        add_term(piece, t, placed);
        mark(Marks::has_term + (t + 1 == piece.last ? end : 0));
      }
      if (piece.first == piece.last) {
        terms_.emplace_back();
        mark(end);
      }
      if (count_of(terms_) - first < length && &piece != &pieces.back()) continue;
      terms_.resize(marks_.size() * batch_size);
      segments_.push_back({first, count_of(terms_), 0});
      first = count_of(terms_);
    }
  }

  /// A team waits for its longest row, so rows far beyond a lane's share of the level are cut.
  [[nodiscard]] std::size_t longest_piece(const std::vector<Row<Source>>& rows) const {
    std::size_t total = 0, longest = 1;
    for (const auto& row : rows) {
      total += row.terms.size();
      longest = std::max(longest, row.terms.size());
    }
    // The large levels are those of large mechanisms, whose cells have more lanes.
    const std::size_t share = std::max(std::clamp<std::size_t>(total / 64, 12, 48), total / 256);
    // Joining costs a barrier, which a small gain does not repay.
    return context_.target.parallel && longest > 2 * share ? share : longest;
  }

  void cut(const std::vector<Row<Source>>& rows, std::vector<Piece>& pieces, std::vector<Segment>& joins) {
    const auto limit = static_cast<int>(longest_piece(rows));
    int partial_sums = 0;
    for (const auto& row : rows) {
      const int length = count_of(row.terms);
      if (length <= limit) {
        pieces.push_back({&row, 0, length, row.index});
        continue;
      }
      const int first_partial = partial_sums;
      for (int first = 0; first < length; first += limit) {
        pieces.push_back({&row, first, std::min(first + limit, length), ~partial_sums++});
      }
      joins.push_back({first_partial, partial_sums, row.index});
    }
    partial_sums_ = std::max(partial_sums_, partial_sums);
  }

  TableContext& context_;
  std::vector<Level> levels_;
  std::vector<Segment> segments_;
  std::vector<Term> terms_;
  std::vector<Marks> marks_;
  int partial_sums_ = 0;
};

/// Lays out a sparse matrix. A team adds its rows up in the order that they have here.
/// If `float_weights` is given, it gets the weights in floats too.
inline SparseMatrix make_sparse_matrix(const std::vector<Row<MatrixEntry>>& rows, TableContext& context,
                                       Table<float>* float_weights = nullptr) {
  SparseProductBuilder<int, MatrixEntry> builder(context);
  std::vector<double> weights;
  builder.add_level(rows, [&](int /*row*/, const MatrixEntry& term, int t) {
    weights.resize(t);
    weights.push_back(term.weight);
    return term.index;
  });
  const SparseProduct<int> sum = builder.finish();
  weights.resize(sum.terms.size);
  if (float_weights) *float_weights = context.store.add(std::vector<float>(weights.begin(), weights.end()));
  return {sum, context.store.add(weights)};
}

/// Row i of the matrix has the terms rows[i].
inline SparseMatrix make_sparse_matrix(std::vector<std::vector<MatrixEntry>> rows, TableContext& context) {
  std::vector<Row<MatrixEntry>> level;
  level.reserve(rows.size());
  for (auto& terms : rows) level.push_back({count_of(level), std::move(terms)});
  return make_sparse_matrix(level, context);
}

}  // namespace chemlanes::detail::linear
