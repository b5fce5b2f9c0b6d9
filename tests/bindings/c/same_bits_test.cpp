// The C API gives the bits of the C++ call, whatever the layout of the arrays.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <thread>

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/chemlanes.h"
#include "support/solver_fixture.hpp"

namespace chemlanes {
namespace {

constexpr int count = 12, species = 10, reactions = 29;
constexpr double dt = 2e-5;
const char* const path = "mechanisms/h2o2.yaml";
using Values = std::vector<double>;
using Handle = std::unique_ptr<chemlanes_solver, void (*)(chemlanes_solver*)>;

template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

chemlanes_options default_options() {
  chemlanes_options options;
  EXPECT_EQ(chemlanes_options_init(&options, sizeof options), CHEMLANES_OK);
  return options;
}

Handle create(const chemlanes_options& options = default_options()) {
  chemlanes_mechanism* mechanism = nullptr;
  chemlanes_solver* solver = nullptr;
  EXPECT_EQ(chemlanes_mechanism_read(path, nullptr, &mechanism), CHEMLANES_OK);
  EXPECT_EQ(chemlanes_solver_create(mechanism, &options, &solver), CHEMLANES_OK) << chemlanes_last_error();
  chemlanes_mechanism_destroy(mechanism);
  return {solver, chemlanes_solver_destroy};
}

Solver cpp_solver(Options options = {}) {
  options.lanes = Lanes::simd;
  return Solver(read_mechanism(path), options);
}

/// Two equal sets of named arrays, of which one goes to each API.
class SameBits : public ::testing::Test {
 protected:
  /// Entry i is first + i step.
  template <class T, bool HasColumns>
  void add(ArrayRef<T, HasColumns>& cpp, chemlanes_array& c, double first = 0, double step = 0,
           int columns = HasColumns ? species : 1) {
    auto& pair = std::get<Pairs<std::remove_const_t<T>>>(arrays_)[&c];
    for (int i = 0; i < count * columns; ++i) pair.first.push_back(static_cast<T>(first + i * step));
    pair.second = pair.first;
    if constexpr (HasColumns) {
      cpp = {pair.first.data(), {count, columns}, {columns, 1}};
      c = chemlanes_by_cell(pair.second.data(), count, columns);
    } else if constexpr (std::is_integral_v<T>) {
      cpp = {pair.first.data(), count};
      c = chemlanes_per_cell_int(pair.second.data(), count);
    } else {
      cpp = {pair.first.data(), count};
      c = chemlanes_per_cell(pair.second.data(), count);
    }
  }

  void add_state() {
    add(cpp_.temperature, c_.temperature, 1100, 40);
    add(cpp_.pressure, c_.pressure, 1e5, 1e4);
    add(cpp_.mass_fractions, c_.mass_fractions, 0.099, 2e-5);
  }

  Values& expected(const chemlanes_array& c) { return std::get<Pairs<double>>(arrays_).at(&c).first; }

  void expect_same_arrays() const {
    for (const auto& [key, pair] : std::get<Pairs<double>>(arrays_)) EXPECT_EQ(pair.first, pair.second);
    for (const auto& [key, pair] : std::get<Pairs<int>>(arrays_)) EXPECT_EQ(pair.first, pair.second);
  }

  Report advance_both(const Options& options = {}, const chemlanes_options& c_options = default_options()) {
    const Report report = cpp_solver(options).advance(cpp_, dt);
    auto got = sized<chemlanes_report>();
    EXPECT_EQ(chemlanes_advance(create(c_options).get(), &c_, dt, &got), CHEMLANES_OK)
        << chemlanes_last_error();
    EXPECT_GT(report.advanced, 0);
    EXPECT_EQ(std::tie(got.advanced, got.repaired, got.skipped, got.failed, got.steps),
              std::tie(report.advanced, report.repaired, report.skipped, report.failed, report.steps));
    expect_same_arrays();
    return report;
  }

  Cells cpp_;
  chemlanes_cells c_ = sized<chemlanes_cells>();

 private:
  template <class T>
  using Pairs = std::map<const chemlanes_array*, std::pair<std::vector<T>, std::vector<T>>>;
  std::tuple<Pairs<double>, Pairs<int>> arrays_;
};

TEST_F(SameBits, EveryLayout) {
  add_state();
  const Values temperature = expected(c_.temperature), fractions = expected(c_.mass_fractions);
  advance_both();
  Values memory(2000);
  std::vector<double*> pointers;
  for (int k = 0; k < species; ++k) pointers.push_back(&memory[(k * 7 % species) * 100]);
  std::map<std::string, chemlanes_array> layouts{
      {"by column", chemlanes_by_column(memory.data(), count, species)},
      {"by pointers", chemlanes_by_pointers(pointers.data(), count, species)},
      {"backwards", {&memory[1999], nullptr, CHEMLANES_DOUBLE, 1, {count}, {-3}, species, -50, 0, {}}},
      {"scaled", {memory.data(), nullptr, CHEMLANES_DOUBLE, 1, {count}, {1}, species, count, 0.125, {}}},
      {"two axes", {memory.data(), nullptr, CHEMLANES_DOUBLE, 2, {4, 3}, {30, 10}, species, 1, 0, {}}},
      {"ghost cells",
       {&memory[26], nullptr, CHEMLANES_DOUBLE, 3, {3, 2, 2}, {1, 5, 20}, species, 80, 0, {}}}};
  for (const auto& item : layouts) {
    SCOPED_TRACE(item.first);
    const chemlanes_array& layout = item.second;
    const auto at = [&](int i) -> double& {
      double* value = layout.pointers
                          ? layout.pointers[i % species]
                          : static_cast<double*>(layout.data) + i % species * layout.column_stride;
      std::int64_t cell = i / species;
      for (int axis = 0; axis < layout.axes; cell /= layout.extents[axis++])
        value += cell % layout.extents[axis] * layout.strides[axis];
      return *value;
    };
    const double scale = layout.scale == 0 ? 1 : layout.scale;
    for (int i = 0; i < count * species; ++i) at(i) = fractions[i] / scale;
    Values new_temperature = temperature;
    chemlanes_cells cells = c_;
    cells.temperature.data = new_temperature.data();
    cells.mass_fractions = layout;
    for (chemlanes_array* array : {&cells.temperature, &cells.pressure}) {
      array->axes = layout.axes;
      std::copy_n(layout.extents, 3, array->extents);
      array->strides[1] = layout.extents[0];
      array->strides[2] = layout.extents[0] * layout.extents[1];
    }
    ASSERT_EQ(chemlanes_advance(create().get(), &cells, dt, nullptr), CHEMLANES_OK) << chemlanes_last_error();
    EXPECT_EQ(new_temperature, expected(c_.temperature));
    for (int i = 0; i < count * species; ++i) ASSERT_EQ(at(i) * scale, expected(c_.mass_fractions)[i]);
  }
}

TEST_F(SameBits, EveryPartOfAStep) {
  add_state();
  add(cpp_.density, c_.density, 0.3, 0.01);
  add(cpp_.enthalpy, c_.enthalpy, 2.5e7, 1e5);
  add(cpp_.dt, c_.dt, 1e-7, 1e-7);
  add(cpp_.mask, c_.mask, 0, 1);
  add(cpp_.step_size, c_.step_size, 1e-9, 1e-9);
  add(cpp_.rate_multipliers, c_.rate_multipliers, 0.5, 0.002, reactions);
  add(cpp_.species_sources, c_.species_sources, 1, 0.1);
  add(cpp_.energy_source, c_.energy_source, 1e8, 1e6);
  add(cpp_.status, c_.status);
  add(cpp_.steps, c_.steps);
  add(cpp_.mean_rates, c_.mean_rates);
  add(cpp_.heat_release_rate, c_.heat_release_rate);
  add(cpp_.chemical_time, c_.chemical_time);
  cpp_.given = Given::density;
  c_.given = CHEMLANES_GIVEN_DENSITY;
  c_.skip_value = cpp_.skip_value = 3;
  c_.sources_per_volume = cpp_.sources_per_volume = true;
  for (const bool keep_state : {true, false}) {
    c_.keep_state = cpp_.keep_state = keep_state;
    EXPECT_EQ(advance_both().skipped, 1);
  }
}

TEST_F(SameBits, PartialDensities) {
  add(cpp_.temperature, c_.temperature, 1100, 40);
  add(cpp_.partial_densities, c_.partial_densities, 0.02, 1e-5);
  add(cpp_.internal_energy, c_.internal_energy, 5e6, 1e4);
  advance_both();
}

TEST_F(SameBits, EveryOption) {
  add_state();
  Options options;
  chemlanes_options c = default_options();
  options.reactor = Reactor::constant_volume;
  c.reactor = CHEMLANES_CONSTANT_VOLUME;
  options.linear_solver = LinearSolver::dense;
  c.linear_solver = CHEMLANES_LINEAR_DENSE;
  c.rtol = options.rtol = 1e-4;
  c.min_temperature = options.min_temperature = 1150;
  c.fixed_temperature = options.fixed_temperature = true;
  const std::vector<const char*> names{"N2", "AR", "H2O2", "HO2", "H2O", "OH", "O2", "O", "H", "H2"};
  options.species.assign(names.begin(), names.end());
  c.species = names.data();
  options.species_atol.assign(species, 1e-5);
  c.species_atol = options.species_atol.data();
  c.species_count = c.species_atol_count = species;
  options.rate_multipliers.assign(reactions, 0.5);
  c.rate_multipliers = options.rate_multipliers.data();
  c.rate_multiplier_count = reactions;
  EXPECT_EQ(advance_both(options, c).skipped, 2);

  c.atol = 1e-9;
  c.max_steps = 77;
  c.repair_limit = 0.25;
  c.threads = 2;
  const Handle solver = create(c);
  auto got = sized<chemlanes_options>();
  ASSERT_EQ(chemlanes_solver_get_options(solver.get(), &got), CHEMLANES_OK);
  EXPECT_EQ(std::tie(got.atol, got.max_steps, got.repair_limit, got.threads, got.rate_multiplier_count),
            std::tie(c.atol, c.max_steps, c.repair_limit, c.threads, c.rate_multiplier_count));
  EXPECT_STREQ(got.species[2], "H2O2");
}

TEST_F(SameBits, RatesAndThermo) {
  add_state();
  Rates rates;
  auto c_rates = sized<chemlanes_rate_outputs>();
  add(rates.production_rates, c_rates.production_rates);
  add(rates.jacobian, c_rates.jacobian, 0, 0, (species + 1) * (species + 1));
  add(rates.forward_rates, c_rates.forward_rates, 0, 0, reactions);
  add(rates.reverse_rates, c_rates.reverse_rates, 0, 0, reactions);
  Thermo thermo;
  auto c_thermo = sized<chemlanes_thermo_outputs>();
  add(thermo.temperature, c_thermo.temperature);
  add(thermo.pressure, c_thermo.pressure);
  add(thermo.density, c_thermo.density);
  add(thermo.enthalpy, c_thermo.enthalpy);
  add(thermo.internal_energy, c_thermo.internal_energy);
  add(thermo.cp, c_thermo.cp);
  add(thermo.cv, c_thermo.cv);
  add(thermo.mean_molecular_weight, c_thermo.mean_molecular_weight);
  add(thermo.species_enthalpies, c_thermo.species_enthalpies);
  add(thermo.entropy, c_thermo.entropy);
  add(thermo.sound_speed, c_thermo.sound_speed);
  add(thermo.species_cp, c_thermo.species_cp);
  add(thermo.mole_fractions, c_thermo.mole_fractions);
  EXPECT_EQ(cpp_solver().rates(cpp_, rates).advanced, count);
  EXPECT_EQ(cpp_solver().thermo(cpp_, thermo).advanced, count);
  EXPECT_EQ(chemlanes_rates(create().get(), &c_, &c_rates, nullptr), CHEMLANES_OK);
  EXPECT_EQ(chemlanes_thermo(create().get(), &c_, &c_thermo, nullptr), CHEMLANES_OK);
  EXPECT_NE(expected(c_rates.jacobian)[0], 0);
  expect_same_arrays();
}

TEST_F(SameBits, TransportWithLewisNumbersOrWithout) {
  add_state();
  Transport outputs;
  auto c_outputs = sized<chemlanes_transport_outputs>();
  add(outputs.viscosity, c_outputs.viscosity);
  add(outputs.thermal_conductivity, c_outputs.thermal_conductivity);
  add(outputs.diffusion_coefficients, c_outputs.diffusion_coefficients);
  add(outputs.diffusion_coefficients_mole, c_outputs.diffusion_coefficients_mole);
  add(outputs.diffusion_coefficients_mass, c_outputs.diffusion_coefficients_mass);
  add(outputs.thermal_diffusion_coefficients, c_outputs.thermal_diffusion_coefficients);
  Options options;
  chemlanes_options c = default_options();
  for (const std::vector<double>& numbers : {std::vector<double>{}, std::vector<double>{0.7}}) {
    options.lewis_numbers = numbers;
    c.lewis_numbers = numbers.data();
    c.lewis_number_count = static_cast<std::int64_t>(numbers.size());
    EXPECT_EQ(cpp_solver(options).transport(cpp_, outputs).advanced, count);
    EXPECT_EQ(chemlanes_transport(create(c).get(), &c_, &c_outputs, nullptr), CHEMLANES_OK);
    expect_same_arrays();
  }
}

TEST_F(SameBits, Equilibrium) {
  add_state();
  add(cpp_.steps, c_.steps);
  EXPECT_EQ(cpp_solver().equilibrate(cpp_).advanced, count);
  EXPECT_EQ(chemlanes_equilibrate(create().get(), &c_, nullptr), CHEMLANES_OK);
  expect_same_arrays();
  c_.keep_state = 1;
  EXPECT_EQ(chemlanes_equilibrate(create().get(), &c_, nullptr), CHEMLANES_INPUT_ERROR);
}

TEST(CApi, EachThreadHasItsOwnLastError) {
  EXPECT_EQ(chemlanes_advance(nullptr, nullptr, dt, nullptr), CHEMLANES_INPUT_ERROR);
  std::thread([] {
    EXPECT_STREQ(chemlanes_last_error(), "");
    EXPECT_EQ(chemlanes_options_init(nullptr, 0), CHEMLANES_INPUT_ERROR);
  }).join();
  EXPECT_STREQ(chemlanes_last_error(), "chemlanes_advance: solver is a null pointer");
}

TEST(CApi, LeavesTheHostsKokkosRunning) {
  testing::start_kokkos();
  Options options;
  options.lanes = Lanes::team;
  chemlanes_options c = default_options();
  c.lanes = CHEMLANES_LANES_TEAM;
  if (Solver(read_mechanism(path), options).runs_on_device()) c.memory = CHEMLANES_MEMORY_DEVICE;
  const Handle solver = create(c);
  EXPECT_EQ(chemlanes_finalize(), CHEMLANES_OK);
  EXPECT_EQ(chemlanes_solver_get_options(solver.get(), &c), CHEMLANES_OK);
  EXPECT_NO_THROW(Solver(read_mechanism(path), options));
}

}  // namespace
}  // namespace chemlanes
