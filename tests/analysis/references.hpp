#pragma once

#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include <cmath>
#include <string>
#include <vector>

#include "chemlanes/analysis/histories/compression.hpp"
#include "support/solver_fixture.hpp"

// Cantera's answers in tests/reference/data, which tools/make_references.py writes.
namespace chemlanes::testing {

using detail::analysis::States;
using Numbers = std::vector<double>;

struct StudyReference {
  explicit StudyReference(const std::string& name)
      : StudyReference(YAML::LoadFile("tests/reference/data/" + name + ".yaml")) {}
  explicit StudyReference(const YAML::Node& file)
      : mechanism(read_mechanism(file["mechanism"].as<std::string>())),
        cells(file["cells"].as<std::vector<YAML::Node>>()) {}

  Mechanism mechanism;
  std::vector<YAML::Node> cells;
};

/// So many copies of a reference's state.
inline States states_of(const YAML::Node& cell, int copies = 1) {
  const States one{{cell["temperature"].as<double>()},
                   {cell["pressure"].as<double>()},
                   {},
                   cell["mass-fractions"].as<Numbers>(),
                   {}};
  return one.pick(std::vector<std::int64_t>(copies, 0));
}

inline Options options_of(const YAML::Node& cell) {
  Options options;
  if (cell["reactor"].as<std::string>() == "constant-volume") options.reactor = Reactor::constant_volume;
  options.fixed_temperature = cell["fixed-temperature"].as<bool>(false);
  return options;
}

inline detail::analysis::Compression compression_of(const YAML::Node& cell) {
  return {cell["volume-times"].as<Numbers>(Numbers()), cell["volumes"].as<Numbers>(Numbers()),
          cell["pressure-rise"].as<double>(0)};
}

/// A solver for each type of lanes that runs studies. Small mechanisms test them all; a large one is left to
/// the packs and to a GPU.
inline std::vector<Solver> study_solvers(const Mechanism& mechanism, const Options& base) {
  start_kokkos();
  std::vector<Solver> solvers;
  for (const Options& options : every_lanes_type(base)) {
    if (options.lanes == Lanes::compiled) continue;
    const Solver solver(mechanism, options);
    if (mechanism.species_count() < 20 || options.lanes == Lanes::simd || solver.runs_on_device())
      solvers.push_back(solver);
  }
  return solvers;
}

/// The largest difference, in units of the default tolerances; NaN if any is.
inline double worst_units(const Numbers& found, const Numbers& expected) {
  double worst = found.size() == expected.size() ? 0 : NAN;
  for (std::size_t i = 0; i < found.size() && !std::isnan(worst); ++i)
    worst = std::max(std::abs(found[i] - expected[i]) / (1e-10 + 1e-6 * std::abs(expected[i])), worst);
  return worst;
}

}  // namespace chemlanes::testing
