// Generated code, run on the CPU, against the tables. The reference tests hold the tables to Cantera.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "compiled/variants.hpp"
#include "support/solver_fixture.hpp"

namespace chemlanes::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr int untouched = 99;

template <class T, class Value>
void bind(detail::batch::Strided<T>& array, std::vector<Value>& values, int cells) {
  if (values.empty()) return;
  array.data = values.data();
  array.columns = array.strides[0] = static_cast<std::int64_t>(values.size()) / cells;
  array.column_stride = 1;
}

class GeneratedCode : public ::testing::TestWithParam<int> {
 protected:
  /// Mixtures of all species, from cold to burning, each with a time that takes one step or many.
  [[nodiscard]] Batch random_cells(int count) {
    Batch batch;
    for (int cell = 0; cell < count; ++cell) {
      batch.add(mechanism_, log_uniform(300, 2600), log_uniform(1e3, 1e7),
                {{"H2", 0.02}, {"O2", 0.2}, {"N2", 0.7}});
      const auto first = batch.mass_fractions.end() - mechanism_.species_count();
      std::for_each(first, batch.mass_fractions.end(), [&](double& y) { y += log_uniform(1e-7, 1e-2); });
      const double sum = std::accumulate(first, batch.mass_fractions.end(), 0.0);
      std::for_each(first, batch.mass_fractions.end(), [&](double& y) { y /= sum; });
      batch.dt.push_back(log_uniform(1e-12, 1e-7));
    }
    return batch;
  }

  double log_uniform(double low, double high) {
    return low * std::pow(high / low, std::uniform_real_distribution<>()(random_));
  }

  /// All passes, as an engine launches them. A cell that is handed over keeps the status `untouched`.
  Batch advance_generated(Batch batch) {
    const detail::batch::CompiledPlan plan =
        detail::batch::plan_compiled(mechanism_, options_, detail::TableStore(), variant_.multiplied);
    const int cells = batch.size();
    batch.status.assign(cells, untouched);
    batch.steps.assign(cells, 0);
    detail::batch::CellData data;
    data.count = data.extents[0] = cells;
    bind(data.temperature, batch.temperature, cells);
    bind(data.new_temperature, batch.temperature, cells);
    bind(data.composition, batch.mass_fractions, cells);
    bind(data.new_composition, batch.mass_fractions, cells);
    bind(data.given, batch.pressure, cells);
    bind(data.dt, batch.dt, cells);
    bind(data.rate_multipliers, batch.rate_multipliers, cells);
    bind(data.species_sources, batch.species_sources, cells);
    bind(data.energy_source, batch.energy_source, cells);
    bind(data.status, batch.status, cells);
    bind(data.steps, batch.steps, cells);

    std::vector<double> shared(plan.shared_bytes_per_thread / 8),
        workspace(plan.workspace_bytes_per_thread / 8);
    std::vector<detail::batch::Deferred> deferred(cells);
    std::vector<int> order(cells), passed_on(cells);
    handed_over_.resize(cells);
    detail::batch::DeviceCounters counters{};
    using detail::batch::Pass;
    for (const Pass pass : {Pass::diagonal, Pass::quick, Pass::adaptive}) {
      const detail::batch::DeviceQueue queue{
          pass, 0, cells, deferred.data(), order.data(), passed_on.data(), handed_over_.data(), &counters};
      for (int i = 0; i < cells; ++i) {
        if (pass == Pass::diagonal) detail::batch::SortByStiffness{plan.problem, data, queue}(i);
        if (pass == Pass::adaptive) detail::batch::OrderByCost{queue}(i);
      }
      const GeneratedKernels& kernels = generated_kernels[GetParam()];
      (pass == Pass::diagonal ? kernels.diagonal : kernels.implicit)(
          {plan.problem, data, queue, workspace.data(), 0, 0}, shared.data());
    }
    ended_diagonally_ = cells - static_cast<int>(counters.passed_on);
    handed_over_.resize(counters.handed_over);
    return batch;
  }

  /// The cells that the generated code kept end where they do on the tables, in about as many steps.
  void expect_as_on_tables(const Batch& batch, double tolerances) {
    const Batch result = advance_generated(batch), expected = advance(mechanism_, options_, batch, 0);
    int steps = 0, expected_steps = 0;
    for (int cell = 0; cell < batch.size(); ++cell) {
      if (std::count(handed_over_.begin(), handed_over_.end(), cell) > 0) continue;
      SCOPED_TRACE(cell);
      EXPECT_EQ(result.status[cell], expected.status[cell]);
      const auto margin = [&](double value) { return tolerances * (options_.atol + options_.rtol * value); };
      EXPECT_NEAR(result.temperature[cell], expected.temperature[cell], margin(expected.temperature[cell]));
      for (int k = 0; k < batch.species(); ++k)
        EXPECT_NEAR(result.fraction(cell, k), expected.fraction(cell, k), margin(expected.fraction(cell, k)));
      steps += result.steps[cell];
      expected_steps += expected.steps[cell];
    }
    steps_over_tables_ = static_cast<double>(steps) / expected_steps;
  }

  const Variant& variant_ = variants[GetParam()];
  const Mechanism mechanism_ = read_mechanism(variant_.mechanism);
  Options options_ = variant_.options();
  std::mt19937 random_{1};
  std::vector<std::int64_t> handed_over_;
  double steps_over_tables_ = 0;
  int ended_diagonally_ = 0;
};

TEST_P(GeneratedCode, TakesTheStepsOfTheTablesToTheirResult) {
  expect_as_on_tables(random_cells(24), 1);
  EXPECT_THAT(handed_over_, IsEmpty());
  EXPECT_NEAR(steps_over_tables_, 1, 0.03);
}

TEST_P(GeneratedCode, EndsNonstiffCellsWithNoJacobianAsTheTablesDo) {
  Batch batch = random_cells(24);
  for (double& dt : batch.dt) dt = log_uniform(1e-18, 1e-12);
  expect_as_on_tables(batch, 0.01);
  EXPECT_GT(ended_diagonally_, 12);
  EXPECT_EQ(steps_over_tables_, 1);
}

TEST_P(GeneratedCode, TakesSourcesAndMultipliers) {
  Batch batch = random_cells(8);
  for (int cell = 0; cell < batch.size(); ++cell) {
    if (!variant_.fixed_temperature) batch.energy_source.push_back(1e4 / batch.dt[cell]);
    for (int k = 0; k < batch.species(); ++k) batch.species_sources.push_back(log_uniform(1, 1e3));
  }
  for (int i = 0; variant_.multiplied && i < mechanism_.reaction_count(); ++i) {
    options_.rate_multipliers.push_back(i == 1 ? 0 : log_uniform(0.5, 2));
    for (int cell = 0; cell < batch.size(); ++cell) batch.rate_multipliers.push_back(log_uniform(0.5, 2));
  }
  expect_as_on_tables(batch, 1);
  EXPECT_THAT(handed_over_, IsEmpty());
  EXPECT_NEAR(steps_over_tables_, 1, 0.03);
}

TEST_P(GeneratedCode, EndsALongIntervalRightOrHandsItOver) {
  Batch batch = random_cells(6);
  for (double& dt : batch.dt) dt = log_uniform(1e-3, 1e4);
  expect_as_on_tables(batch, 10);
}

TEST_P(GeneratedCode, LeavesACellAtAnExtremeTemperatureUnwritten) {
  Batch batch = random_cells(3);
  batch.temperature[1] = 5;
  const Batch result = advance_generated(batch);
  EXPECT_THAT(handed_over_, ElementsAre(1));
  EXPECT_THAT(result.status, ElementsAre(status::advanced, untouched, status::advanced));
  for (int k = 0; k < batch.species(); ++k) EXPECT_EQ(result.fraction(1, k), batch.fraction(1, k));
}

TEST_P(GeneratedCode, GivesACellTheSameBitsAfterOthers) {
  const Batch batch = random_cells(4);
  Batch alone = batch;
  std::fill(alone.dt.begin(), alone.dt.end() - 1, 0.0);
  const Batch first = advance_generated(batch), second = advance_generated(alone);
  for (int k = 0; k < batch.species(); ++k) EXPECT_EQ(first.fraction(3, k), second.fraction(3, k));
}

INSTANTIATE_TEST_SUITE_P(Variants, GeneratedCode, ::testing::Range(0, static_cast<int>(variants.size())),
                         [](const auto& tested) { return variants[tested.param].name; });

TEST(GeneratedSource, HoldsNoNameToleranceOrMultiplier) {
  const Mechanism mechanism = read_mechanism("mechanisms/h2o2.yaml");
  const auto plan = detail::batch::plan_compiled(mechanism, Options(), detail::TableStore(), true);
  Options other;
  other.rtol = 1e-5;
  other.atol = 1e-15;
  other.rate_multipliers.assign(mechanism.reaction_count(), 3);
  EXPECT_EQ(detail::batch::plan_compiled(mechanism, other, detail::TableStore()).source, plan.source);
  EXPECT_THAT(plan.source, Not(HasSubstr("H2")));
  EXPECT_THAT(plan.source, Not(HasSubstr(mechanism.phase())));
}

TEST(GeneratedSource, SolvesInFloatsOnlyForASmallMechanismAtALooseTolerance) {
  const auto solves_in_floats = [](const char* path, double rtol) {
    Options options;
    options.rtol = rtol;
    const auto plan = detail::batch::plan_compiled(read_mechanism(path), options, detail::TableStore());
    return plan.source.find("widen(group") == std::string::npos;
  };
  EXPECT_TRUE(solves_in_floats("mechanisms/h2o2.yaml", 1e-4));
  EXPECT_FALSE(solves_in_floats("mechanisms/h2o2.yaml", 9e-5));
  EXPECT_FALSE(solves_in_floats("mechanisms/gri30.yaml", 1e-2));
}

TEST(GeneratedSource, HasNoFloatsInDoublePrecision) {
  Options options;
  options.precision = Precision::double_precision;
  const auto plan =
      detail::batch::plan_compiled(read_mechanism("mechanisms/h2o2.yaml"), options, detail::TableStore());
  EXPECT_THAT(plan.source, Not(HasSubstr("float")));
  EXPECT_THAT(plan.source, Not(HasSubstr("short_")));
}

}  // namespace
}  // namespace chemlanes::testing
