#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "chemlanes/batch/diagnostics.hpp"
#include "chemlanes/batch/status.hpp"

// What a call reports, by the names that the package's classes give it.
namespace chemlanes::detail::python {

namespace py = pybind11;

inline py::dict to_dict(const Report& report) {
  py::dict fields;
  fields["advanced"] = report.advanced;
  fields["repaired"] = report.repaired;
  fields["skipped"] = report.skipped;
  fields["failed"] = report.failed;
  fields["steps"] = report.steps;
  return fields;
}

inline py::dict to_dict(const Statistics& statistics) {
  const auto ends = [](const Range& range) { return py::make_tuple(range.lowest, range.highest); };
  const auto worst = [](const WorstResidual& residual) {
    return py::make_tuple(residual.value, residual.cell);
  };
  py::list mass_fractions;
  for (const Range& range : statistics.mass_fractions) mass_fractions.append(ends(range));
  py::dict fields;
  fields["cells"] = statistics.cells;
  fields["cells_by_status"] = statistics.cells_by_status;
  fields["steps"] = statistics.steps;
  fields["rejections"] = statistics.rejections;
  fields["factorisations"] = statistics.factorisations;
  fields["cost_histogram"] = statistics.cost_histogram;
  fields["advanced"] = statistics.advanced;
  fields["temperature"] = ends(statistics.temperature);
  fields["mass_fractions"] = mass_fractions;
  fields["mean_heat_release_rate"] = statistics.mean_heat_release_rate;
  fields["element_residual"] = worst(statistics.element_residual);
  fields["energy_residual"] = worst(statistics.energy_residual);
  return fields;
}

inline py::dict to_dict(const Report& report, const Diagnostics& diagnostics) {
  py::dict fields = to_dict(report), zones;
  for (const auto& [label, statistics] : diagnostics.zones()) zones[py::int_(label)] = to_dict(statistics);
  fields["statistics"] = to_dict(diagnostics.total());
  fields["zones"] = zones;
  return fields;
}

}  // namespace chemlanes::detail::python
