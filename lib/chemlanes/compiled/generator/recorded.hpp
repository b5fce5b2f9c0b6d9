#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "chemlanes/lanes/math.hpp"

// A number type that computes nothing, and notes what is done to it. The physics runs on it unchanged, and
// leaves a graph of its arithmetic in which the mechanism's tables have become constants.
namespace chemlanes::detail::compiled {

enum class Operation : std::uint8_t {
  input,
  negate,
  add,
  subtract,
  multiply,
  mul_add,
  reciprocal,
  exponential2,
  logarithm2,
  abs,
  sqrt,
  min,
  max,
  select,
  // These give masks.
  less,
  less_equal,
  equal,
  both,
  either,
  invert
};

class Graph;
struct RecordedMask;

/// A constant, or a node of a Graph. Arithmetic on constants alone is carried out.
class Recorded {
 public:
  Recorded(double constant = 0) : constant_(constant) {}  // NOLINT(google-explicit-constructor)
  Recorded(Graph& graph, int node) : graph_(&graph), node_(node) {}

  [[nodiscard]] bool is_constant() const { return graph_ == nullptr; }
  [[nodiscard]] bool is(double value) const { return is_constant() && constant_ == value; }
  [[nodiscard]] double constant() const { return constant_; }
  [[nodiscard]] Graph* graph() const { return graph_; }
  [[nodiscard]] int node() const { return node_; }  ///< -1 for a constant.

  /// Equal for the same constant or the same node.
  [[nodiscard]] std::pair<int, std::uint64_t> identity() const { return {node_, to_bits(constant_)}; }

 private:
  Graph* graph_ = nullptr;
  int node_ = -1;
  double constant_ = 0;
};

/// The outcome of a comparison. As a constant it is 0 or 1.
struct RecordedMask {
  Recorded value;

  RecordedMask(bool constant = false) : value(constant ? 1 : 0) {}  // NOLINT(google-explicit-constructor)
  explicit RecordedMask(const Recorded& node) : value(node) {}
};

struct Node {
  Operation operation;
  std::array<Recorded, 3> operands;  ///< Those that the operation does not have are the constant 0.
  bool signals;                      ///< A formula may make it NaN on purpose.
  double bound;                      ///< Its magnitude is no larger.
};

/// The operations that have been recorded. The same operation on the same operands is one node.
class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  /// A value that is known only when the generated code runs.
  [[nodiscard]] Recorded input(double bound = infinity);
  [[nodiscard]] Recorded record(Operation operation, const std::array<Recorded, 3>& operands);

  /// From now on, this comparison has a known outcome, so that only one of its branches is recorded.
  void assume(const RecordedMask& mask, bool outcome) { assumed_[mask.value.node()] = outcome; }

  [[nodiscard]] const Node& operator[](const Recorded& value) const { return nodes_[value.node()]; }

 private:
  using Identity = std::pair<int, std::uint64_t>;

  std::vector<Node> nodes_;
  std::map<std::tuple<Operation, Identity, Identity, Identity>, int> known_;
  std::map<int, bool> assumed_;
};

// The overloads below would otherwise hide those for doubles, which convert to a Recorded.
using lanes::abs, lanes::sqrt, lanes::min, lanes::max, lanes::exponential2, lanes::bounded_exponential2,
    lanes::logarithm2;
using lanes::any_of, lanes::all_of, lanes::select, lanes::mul_add, lanes::mul_sub;

inline bool any_of(const RecordedMask& mask) { return !mask.value.is(0); }
inline bool all_of(const RecordedMask& mask) { return mask.value.is(1); }

// These drop what a 0 or a 1 makes needless, which is most of a dual number's arithmetic.
Recorded operator-(const Recorded& a);
Recorded operator+(const Recorded& a, const Recorded& b);
Recorded operator-(const Recorded& a, const Recorded& b);
Recorded operator*(const Recorded& a, const Recorded& b);
Recorded operator/(const Recorded& a, const Recorded& b);
Recorded mul_add(const Recorded& a, const Recorded& b, const Recorded& c);
inline Recorded mul_sub(const Recorded& a, const Recorded& b, const Recorded& c) { return mul_add(-a, b, c); }

Recorded exponential2(const Recorded& x);
inline Recorded exponential2(const Recorded& x, Digits /*digits*/) { return exponential2(x); }
inline Recorded bounded_exponential2(const Recorded& x, Digits /*digits*/) { return exponential2(x); }
Recorded logarithm2(const Recorded& x);
Recorded abs(const Recorded& x);
Recorded sqrt(const Recorded& x);
Recorded min(const Recorded& a, const Recorded& b);
Recorded max(const Recorded& a, const Recorded& b);
Recorded select(const RecordedMask& mask, const Recorded& if_set, const Recorded& otherwise);

RecordedMask operator<(const Recorded& a, const Recorded& b);
RecordedMask operator<=(const Recorded& a, const Recorded& b);
RecordedMask operator==(const Recorded& a, const Recorded& b);
inline RecordedMask operator>(const Recorded& a, const Recorded& b) { return b < a; }
inline RecordedMask operator>=(const Recorded& a, const Recorded& b) { return b <= a; }

RecordedMask operator&&(const RecordedMask& a, const RecordedMask& b);
RecordedMask operator||(const RecordedMask& a, const RecordedMask& b);
RecordedMask operator!(const RecordedMask& a);

}  // namespace chemlanes::detail::compiled

/// Like a pack, a Recorded stands for cells that may differ, so the physics takes no branch on its value.
template <>
inline constexpr int chemlanes::detail::lanes::slot_count<chemlanes::detail::compiled::Recorded> = 2;
