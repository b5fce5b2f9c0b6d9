#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "chemlanes/compiled/generator/schedules.hpp"

// The matrix is never stored. A block of its columns is formed in registers, eliminated against the earlier
// columns of L, and written once, as its part of the factors. Rows and columns count in the order of
// elimination.
namespace chemlanes::detail::compiled {
namespace {

/// How many loads of the earlier factors a block has under way.
constexpr int groups_ahead = 12;

using Entry = std::pair<int, int>;  ///< A row and a column.

/// Where the entries of the factors lie, in groups that one instruction loads.
struct Factors {
  int group_size;
  int groups = 0;
  std::map<Entry, int> places;
};

/// Stores entries that will be read together, as soon as they fill a group.
class FactorWriter {
 public:
  FactorWriter(Factors& factors, FunctionWriter& function) : factors_(factors), function_(function) {}

  void add(Entry entry, const Recorded& value) {
    if (names_.empty()) group_ = factors_.groups++;
    factors_.places[entry] = group_ * factors_.group_size + count_of(names_);
    names_.push_back(function_.compute(value));
    if (count_of(names_) == factors_.group_size) flush();
  }

  void flush() {
    if (names_.empty()) return;
    function_.write(fmt::format("memory.store_factors({}, {{{{{}}}}});", group_, fmt::join(names_, ", ")));
    names_.clear();
  }

 private:
  Factors& factors_;
  FunctionWriter& function_;
  int group_ = 0;
  std::vector<std::string> names_;
};

/// Reads entries in a known order, with the loads of the next groups under way.
class FactorReader {
 public:
  FactorReader(const Factors& factors, FunctionWriter& function, const std::vector<Entry>& order, int ahead)
      : factors_(factors), function_(function), ahead_(ahead) {
    for (const Entry& entry : order) {
      const int group = factors.places.at(entry) / factors.group_size;
      if (turns_.emplace(group, count_of(groups_)).second) groups_.push_back(group);
    }
  }

  /// The entry as an expression.
  std::string read(Entry entry) {
    const int place = factors_.places.at(entry), group = place / factors_.group_size;
    for (; loaded_ < std::min(turns_.at(group) + ahead_, count_of(groups_)); ++loaded_)
      function_.write(fmt::format("const auto group{0} = memory.load_factors({0});", groups_[loaded_]));
    return fmt::format("group{}.of[{}]", group, place % factors_.group_size);
  }

 private:
  const Factors& factors_;
  FunctionWriter& function_;
  int ahead_, loaded_ = 0;
  std::vector<int> groups_;
  std::map<int, int> turns_;
};

class LinearSchedule {
 public:
  LinearSchedule(Recording& recording, const KeptValues& kept, InFloats in_floats)
      : recording_(recording),
        kept_(kept),
        single_(in_floats != InFloats::nothing),
        small_solves_in_floats_(in_floats == InFloats::also_small_solves),
        species_(recording.kinetics.species),
        size_(species_ + 2),
        rank_(size_),
        above_(size_),
        below_(recording.ordering.below),
        factors_{single_ ? 4 : 2, 0, {}} {
    const linear::Ordering& ordering = recording.ordering;
    for (int i = 0; i < size_; ++i) rank_[ordering.unknowns[i]] = i;
    for (int k = 0; k < species_; ++k) {
      for (const int column : ordering.right[k]) above_[column].insert(k);
    }
    below_.insert(below_.end(), {{species_ + 1}, {}});
    above_.back().insert(species_);
  }

  LinearCode write(int block_registers) {
    LinearCode code;
    const int most = block_registers / (single_ ? 1 : 2);
    // The last blocks are filled first: they read most of L again, and the last two columns need every
    // channel.
    std::vector<int> ends;
    for (int first = size_; first > 0;) {
      ends.insert(ends.begin(), first);
      int entries = column_size(--first);
      while (first > 0 && entries + column_size(first - 1) <= most) entries += column_size(--first);
    }
    for (int i = 0; i < count_of(ends); ++i)
      code.blocks.push_back(write_block(i > 0 ? ends[i - 1] : 0, ends[i]));
    code.solve = write_solve(small_solves_in_floats_ && ends.size() == 1);
    code.groups = factors_.groups;
    return code;
  }

 private:
  using Block = std::map<Entry, Recorded>;

  [[nodiscard]] int column_size(int j) const { return count_of(above_[j]) + 1 + count_of(below_[j]); }

  [[nodiscard]] double weight(int i) const {
    return i < species_ ? recording_.plan.tables.species[recording_.ordering.unknowns[i]].weight : 0;
  }

  /// Reactions conserve mass, so a species' column times the molecular weights adds up to the shift times its
  /// own weight. In floats those sums go through the elimination as one more row, which then shows how much
  /// of each pivot is rounding error.
  [[nodiscard]] int mass_row() const { return size_; }
  [[nodiscard]] bool checks_mass(int column) const { return single_ && column < species_; }

  [[nodiscard]] Block assemble(FunctionWriter& function, int first, int last) {
    Block block;
    const auto add_terms = [&](int channel) {
      bool any = false;
      for (const kinetics::JacobianTerm& term : recording_.terms_by_channel[channel]) {
        const int column = rank_[term.column];
        if (column < first || column >= last) continue;
        Recorded& entry = block[{rank_[term.row], column}];
        entry = function.hold(mul_add(term.weight, recording_.source_of(term), entry));
        any = true;
      }
      return any;
    };
    int channels = 0;
    for (const Recording::Visit& visit : recording_.visits) {
      if (add_terms(visit.channel) && ++channels % 8 == 0) function.release_unused();
    }
    add_terms(-1);
    for (int j = first; j < last && checks_mass(j); ++j)
      block[{mass_row(), j}] = weight(j) * recording_.shift;
    return block;
  }

  /// The columns of the block that pivot k updates.
  [[nodiscard]] std::vector<int> columns_after(int k, int first, int last) const {
    std::vector<int> columns;
    for (int j = first; j < last; ++j) {
      if (above_[j].count(k) > 0) columns.push_back(j);
    }
    return columns;
  }

  /// The entries of L's column k by which it updates these columns.
  [[nodiscard]] std::vector<Entry> multipliers_for(int k, const std::vector<int>& columns) const {
    std::vector<Entry> entries;
    if (columns.empty()) return entries;
    for (const int i : below_[k]) entries.emplace_back(i, k);
    if (checks_mass(columns.front())) entries.emplace_back(mass_row(), k);
    return entries;
  }

  /// The share of pivot k by which its column has lost mass.
  [[nodiscard]] Recorded mass_error(Block& block, int k) const {
    const Recorded pivot = block[{k, k}];
    Recorded sum = mul_add(-1 / weight(k), block[{mass_row(), k}], pivot);
    for (const int i : below_[k]) sum = mul_add(weight(i) / weight(k), block[{i, k}], sum);
    return abs(sum) / max(abs(pivot), recording_.shift);
  }

  /// The pivot's sign, or 0 if it is too small to do without a swap of rows. A shorter step cures that, since
  /// the pivots tend to the shift, and the last two to one.
  [[nodiscard]] Recorded pivot_sign(const Recorded& pivot, int k) const {
    const Recorded least = (single_ ? 1e-2 : 1e-4) * (k < species_ ? recording_.shift : Recorded(1.0));
    return select(pivot > least, 1.0, select(pivot < -least, -1.0, 0.0));
  }

  std::string write_block(int first, int last) {
    FunctionWriter function(recording_.graph, single_ ? Arithmetic::floats : Arithmetic::doubles);
    for (const auto& [value, place] : kept_.places) function.provide(value, place);
    recording_.provide_multipliers(function);
    Block block = assemble(function, first, last);

    std::vector<Entry> earlier;
    for (int k = 0; k < first; ++k) {
      for (const Entry& entry : multipliers_for(k, columns_after(k, first, last))) earlier.push_back(entry);
    }
    FactorReader reader(factors_, function, earlier, groups_ahead);
    FactorWriter lower(factors_, function), upper(factors_, function), mass(factors_, function);
    Recorded sign = 1.0, error = 0.0;
    for (int k = 0; k < last; ++k) {
      if (k >= first) {
        if (checks_mass(k)) function.compute(error = error + mass_error(block, k));
        function.compute(sign = sign * pivot_sign(block[{k, k}], k));
        const Recorded inverse = 1.0 / block[{k, k}];
        upper.add({k, k}, inverse);
        for (const int i : below_[k]) lower.add({i, k}, block[{i, k}] = block[{i, k}] * inverse);
        if (checks_mass(k)) block[{mass_row(), k}] = block[{mass_row(), k}] * inverse;
        if (checks_mass(last)) mass.add({mass_row(), k}, block[{mass_row(), k}]);
      }
      const std::vector<int> columns = columns_after(k, first, last);
      for (const int j : columns) upper.add({k, j}, block[{k, j}]);
      for (const Entry& entry : multipliers_for(k, columns)) {
        const Recorded multiplier = k >= first ? block[entry] : function.input(reader.read(entry));
        for (const int j : columns) {
          if (entry.first == mass_row() && !checks_mass(j)) continue;
          Recorded& updated = block[{entry.first, j}];
          function.compute(updated = mul_sub(multiplier, block[{k, j}], updated));
        }
      }
    }
    for (FactorWriter* writer : {&lower, &upper, &mass}) writer->flush();
    const std::string sign_name = function.compute(sign);
    function.write(fmt::format("return {{{}, {}}};", sign_name, function.compute(error)));
    return function.body();
  }

  /// The unknowns stay in registers, and the factors stream past them.
  std::string write_solve(bool in_floats) {
    std::vector<Entry> order;
    for (int j = 0; j < size_; ++j) {
      for (const int i : below_[j]) order.emplace_back(i, j);
    }
    // U goes in the reverse of the order in which it was written: each block row by row, its pivot last.
    const auto lower_size = static_cast<std::ptrdiff_t>(order.size());
    for (const auto& [entry, place] : factors_.places) {
      if (entry.first <= entry.second) order.push_back(entry);
    }
    std::sort(order.begin() + lower_size, order.end(),
              [&](const Entry& a, const Entry& b) { return factors_.places[a] > factors_.places[b]; });

    FunctionWriter function(recording_.graph, in_floats ? Arithmetic::floats : Arithmetic::doubles);
    const std::vector<int>& unknowns = recording_.ordering.unknowns;
    std::vector<Recorded> x;
    const char* const convert = in_floats ? "static_cast<float>" : "widen";
    for (const int unknown : unknowns)
      x.push_back(function.input(fmt::format("{}(memory.right({}))", convert, unknown)));
    FactorReader reader(factors_, function, order, std::clamp((208 - 2 * size_) / 4, 8, 32));
    for (const auto& [i, j] : order) {
      const Recorded entry = function.input(fmt::format("{}({})", convert, reader.read({i, j})));
      const std::string name = function.compute(x[i] = i == j ? entry * x[i] : mul_sub(entry, x[j], x[i]));
      if (i == j) function.write(fmt::format("memory.right({}) = {};", unknowns[i], name));
    }
    return function.body();
  }

  Recording& recording_;
  const KeptValues& kept_;
  bool single_, small_solves_in_floats_;
  int species_, size_;
  std::vector<int> rank_;
  std::vector<std::set<int>> above_;     ///< The rows of each column of U, without the diagonal.
  std::vector<std::vector<int>> below_;  ///< The rows of each column of L.
  Factors factors_;
};

}  // namespace

LinearCode write_linear(Recording& recording, const KeptValues& kept, InFloats in_floats,
                        int block_registers) {
  return LinearSchedule(recording, kept, in_floats).write(block_registers);
}

}  // namespace chemlanes::detail::compiled
