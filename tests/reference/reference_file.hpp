#pragma once

#include <yaml-cpp/yaml.h>

#include <string>
#include <vector>

#include "support/solver_fixture.hpp"

namespace chemlanes::testing {

using Numbers = std::vector<double>;

/// One file of data/, which tools/make_references.py writes.
struct Reference {
  explicit Reference(const std::string& name)
      : Reference(YAML::LoadFile("tests/reference/data/" + name + ".yaml")) {}
  explicit Reference(const YAML::Node& file)
      : mechanism(read_mechanism(file["mechanism"].as<std::string>())),
        cells(file["cells"].as<std::vector<YAML::Node>>()) {}

  Mechanism mechanism;
  std::vector<YAML::Node> cells;
};

inline Batch batch_of(const std::vector<YAML::Node>& cells) {
  Batch batch;
  for (const YAML::Node& cell : cells) {
    batch.temperature.push_back(cell["temperature"].as<double>());
    batch.pressure.push_back(cell["pressure"].as<double>());
    for (const double fraction : cell["mass-fractions"].as<Numbers>())
      batch.mass_fractions.push_back(fraction);
    if (cell["dt"]) batch.dt.push_back(cell["dt"].as<double>());
  }
  return batch;
}

}  // namespace chemlanes::testing
