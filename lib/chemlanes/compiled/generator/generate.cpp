#include "chemlanes/compiled/generator/generate.hpp"

#include <fmt/format.h>

#include "chemlanes/compiled/generator/schedules.hpp"

namespace chemlanes::detail::compiled {
namespace {

/// How many of a thread's 255 registers may hold entries of the matrix.
constexpr int matrix_registers = 176;

/// With all its registers, a multiprocessor holds 256 threads. The smallest mechanisms need fewer registers,
/// and large ones more shared memory.
int threads_for(CodeShape shape) {
  if (shape.in_registers && shape.factor_groups <= 16) return 384;
  for (shape.threads = 256; shape.threads > 128 && shape.shared_doubles() < 2 * (shape.species + 2);)
    shape.threads -= 32;
  return shape.threads;
}

CodeShape shape_of(const Recording& recording, const KeptValues& kept, const LinearCode& linear,
                   bool single) {
  const reactor::ReactorTables& tables = recording.plan.tables;
  CodeShape shape{};
  shape.species = tables.species.size;
  shape.elements = tables.elements.count;
  shape.channels = count_of(recording.channels);
  shape.thermo_ranges = tables.kinetics.thermo.ranges_per_species;
  shape.has_nasa9_terms = tables.kinetics.thermo.has_nasa9_terms;
  shape.constant_pressure = tables.kinetics.constant_pressure;
  shape.holds_enthalpy = tables.holds_enthalpy;
  shape.fixed_temperature = tables.fixed_temperature;
  shape.single = single;
  shape.kept_values = kept.count;
  shape.factor_groups = linear.groups;
  shape.in_registers = linear.blocks.size() == 1;
  shape.shares_thermo = shape.species * shape.thermo_ranges <= 64;
  shape.threads = threads_for(shape);
  return shape;
}

std::string initialiser(const CodeShape& s) {
  return fmt::format("{{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}}", s.species, s.elements,
                     s.channels, s.thermo_ranges, s.has_nasa9_terms, s.constant_pressure, s.holds_enthalpy,
                     s.fixed_temperature, s.single, s.kept_values, s.factor_groups, s.in_registers,
                     s.shares_thermo, s.threads);
}

}  // namespace

GeneratedCode generate_code(const mechanism::Model& model, const reactor::ReactorSettings& settings,
                            InFloats in_floats, bool multiplied) {
  const bool single = in_floats != InFloats::nothing;
  Recording recording(model, settings, multiplied);
  const KeptValues kept = write_prepare(recording, single);
  const LinearCode linear = write_linear(recording, kept, in_floats, matrix_registers);
  const CodeShape shape = shape_of(recording, kept, linear, single);

  std::string source = fmt::format(
      "struct Code {{\n  using Matrix = {};\n  static CHEMLANES_INLINE constexpr CodeShape shape() {{ return "
      "{}; }}\n",
      single ? "float" : "double", initialiser(shape));
  // Each phase of a larger mechanism is a call, which keeps its registers and the time to compile it in hand.
  const auto add_function = [&](std::string_view result, std::string_view name, std::string_view parameters,
                                std::string_view body) {
    source += fmt::format(
        "\n  template <class Memory>\n  static {} {} {}(const Memory cell{}) {{\n"
        "    [[maybe_unused]] const Memory memory = cell.located();\n{}  }}\n",
        shape.in_registers ? "CHEMLANES_INLINE" : "CHEMLANES_CALLED", result, name, parameters, body);
  };
  const bool short_constants = in_floats >= InFloats::matrix_and_rate_constants;
  for (const bool with_losses : {false, true}) {
    add_function("double", with_losses ? "add_rates_and_losses" : "add_rates", ", const Gas<double> gas",
                 write_rates(recording, short_constants, with_losses));
  }
  add_function("double", "prepare", ", const Gas<double> gas, const double shift", kept.prepare);
  std::string factor;
  for (int i = 0; i < count_of(linear.blocks); ++i) {
    add_function("Pivots<Matrix>", fmt::format("factor_block{}", i), "", linear.blocks[i]);
    factor += fmt::format("    pivots.join(factor_block{}(memory));\n", i);
  }
  source += fmt::format(
      "\n  template <class Memory>\n  static CHEMLANES_INLINE Pivots<Matrix> factor(const Memory memory) {{\n"
      "    Pivots<Matrix> pivots{{1, 0}};\n{}    return pivots;\n  }}\n",
      factor);
  add_function("void", "solve", "", linear.solve);

  const auto add_product = [&](std::string_view name, const linear::SparseMatrix& matrix, int columns) {
    source += fmt::format(
        "\n  template <class Store>\n  static CHEMLANES_INLINE void multiply_{}(InterleavedVector values, "
        "const Store& store) {{\n{}  }}\n",
        name, write_product(matrix, columns));
  };
  add_product("moments", recording.plan.tables.elements.moments, shape.species);
  add_product("atoms", recording.plan.tables.elements.atoms, shape.elements);
  return {source + "};\n", shape};
}

}  // namespace chemlanes::detail::compiled
