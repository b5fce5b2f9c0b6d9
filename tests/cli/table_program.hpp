#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "cli/program.hpp"

namespace chemlanes::test {

/// For the commands that write CSV.
class TableProgram : public Program {
 protected:
  [[nodiscard]] std::string text(const std::string& name = "out.csv") const {
    return bytes_of(folder.path(name));
  }

  /// The rows below the header. No field may hold a comma.
  [[nodiscard]] std::vector<Texts> rows(const std::string& name = "out.csv") const {
    std::vector<Texts> table;
    std::istringstream lines(text(name).substr(text(name).find('\n') + 1));
    for (std::string line; std::getline(lines, line);) {
      std::istringstream fields(line + ",");
      table.emplace_back();
      for (std::string field; std::getline(fields, field, ',');) table.back().push_back(field);
    }
    return table;
  }

  [[nodiscard]] double number(std::size_t row, std::size_t column) const {
    return std::stod(rows().at(row).at(column));
  }

  /// One of Cantera's answers, from tests/reference/data.
  static YAML::Node reference(const std::string& name, int cell) {
    return YAML::LoadFile("tests/reference/data/" + name + ".yaml")["cells"][cell];
  }
};

}  // namespace chemlanes::test
