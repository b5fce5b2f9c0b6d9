#include "chemlanes/compiled/generator/function_writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

namespace chemlanes::detail::compiled {
namespace {

struct Spelling {
  int operands;
  const char* text;
};

Spelling spelling(Operation operation, Arithmetic arithmetic) {
  const bool full = arithmetic == Arithmetic::doubles;
  switch (operation) {
    case Operation::negate:
      return {1, "-{}"};
    case Operation::add:
      return {2, "{} + {}"};
    case Operation::subtract:
      return {2, "{} - {}"};
    case Operation::multiply:
      return {2, "{} * {}"};
    case Operation::mul_add:
      return {3, "{} * {} + {}"};
    case Operation::reciprocal:
      return {1, "reciprocal({})"};
    case Operation::exponential2:
      return {1, full ? "exponential2({})" : "short_exponential2({})"};
    case Operation::logarithm2:
      return {1, full ? "logarithm2({})" : "short_logarithm2({})"};
    case Operation::abs:
      return {1, "magnitude({})"};
    case Operation::sqrt:
      return {1, "lanes::sqrt({})"};
    case Operation::min:
      return {2, "smaller({}, {})"};
    case Operation::max:
      return {2, "larger({}, {})"};
    case Operation::select:
      return {3, "{} ? {} : {}"};
    case Operation::less:
      return {2, "{} < {}"};
    case Operation::less_equal:
      return {2, "{} <= {}"};
    case Operation::equal:
      return {2, "{} == {}"};
    case Operation::both:
      return {2, "{} & {}"};
    case Operation::either:
      return {2, "{} | {}"};
    case Operation::invert:
      return {1, "!{}"};
    case Operation::input:
      break;
  }
  throw std::logic_error("a generated function needs an input that it was not given");
}

}  // namespace

std::string literal(double value, Arithmetic arithmetic) {
  const bool single = arithmetic == Arithmetic::floats;
  const double largest = single ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  if (!(std::abs(value) <= largest)) {
    const char* name = std::isnan(value) ? "not_a_number" : value > 0 ? "infinity" : "-infinity";
    return fmt::format("{}({})", single ? "float" : "double", name);
  }
  return single ? fmt::format("{:.8e}f", static_cast<float>(value)) : fmt::format("{:.16e}", value);
}

void FunctionWriter::provide(const Recorded& value, std::string expression) {
  if (!value.is_constant()) provided_.emplace(value.node(), std::move(expression));
}

Recorded FunctionWriter::input(std::string expression) {
  const Recorded value = graph_.input();
  provide(value, std::move(expression));
  return value;
}

Recorded FunctionWriter::hold(const Recorded& value) {
  if (value.is_constant()) return value;
  const Recorded held = graph_.input();
  held_[held.node()] = compute(value);
  return held;
}

void FunctionWriter::release_unused() {
  for (auto variable = variables_.begin(); variable != variables_.end();)
    variable =
        std::exchange(variable->second.is_used, false) ? std::next(variable) : variables_.erase(variable);
}

std::string FunctionWriter::compute(const Recorded& value, Arithmetic arithmetic) {
  if (value.is_constant()) return literal(value.constant(), arithmetic);
  if (const auto held = held_.find(value.node()); held != held_.end()) return held->second;
  if (const auto known = variables_.find(value.node()); known != variables_.end()) {
    known->second.is_used = true;
    return known->second.name;
  }
  const Node node = graph_[value];
  const auto provided = provided_.find(value.node());
  const std::string text = provided != provided_.end() ? provided->second : expression(node, arithmetic);
  const char* number = arithmetic == Arithmetic::floats ? "float" : "double";
  const std::string name = fmt::format("v{}", variable_count_++);
  write(fmt::format("const {} {} = {};", node.operation >= Operation::less ? "bool" : number, name, text));
  variables_[value.node()] = {name};
  return name;
}

std::string FunctionWriter::expression(const Node& node, Arithmetic arithmetic) {
  const Spelling form = spelling(node.operation, arithmetic);
  std::string names[3];
  for (int i = 0; i < form.operands; ++i) names[i] = compute(node.operands[i], arithmetic);
  const bool may_leave_range = node.operation == Operation::exponential2 &&
                               arithmetic == Arithmetic::short_doubles &&
                               !(graph_[node.operands[0]].bound < 1000);
  if (may_leave_range) names[0] = fmt::format("within_exponent_range({})", names[0]);
  return fmt::format(fmt::runtime(form.text), names[0], names[1], names[2]);
}

void FunctionWriter::write(std::string_view statement) { statements_ += fmt::format("    {}\n", statement); }

}  // namespace chemlanes::detail::compiled
