// chemlanes._core: the C++ classes for the Python package, which checks and shapes every argument first.
// Arrays come through the buffer protocol, so one build serves every version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "chemlanes/batch/solver.hpp"
#include "chemlanes/error.hpp"
#include "detail/buffers.hpp"
#include "detail/options.hpp"
#include "detail/reports.hpp"

namespace chemlanes::detail::python {
namespace {

Cells take_cells(Buffers& buffers, const py::dict& settings) {
  Cells cells;
  buffers.take("temperature", cells.temperature);
  buffers.take("pressure", cells.pressure);
  buffers.take("density", cells.density);
  buffers.take("mass_fractions", cells.mass_fractions);
  buffers.take("partial_densities", cells.partial_densities);
  buffers.take("enthalpy", cells.enthalpy);
  buffers.take("internal_energy", cells.internal_energy);
  buffers.take("dt", cells.dt);
  buffers.take("mask", cells.mask);
  buffers.take("step_size", cells.step_size);
  buffers.take("rate_multipliers", cells.rate_multipliers);
  buffers.take("species_sources", cells.species_sources);
  buffers.take("energy_source", cells.energy_source);
  buffers.take("status", cells.status);
  buffers.take("steps", cells.steps);
  buffers.take("mean_rates", cells.mean_rates);
  buffers.take("heat_release_rate", cells.heat_release_rate);
  buffers.take("chemical_time", cells.chemical_time);
  buffers.take("zone", cells.zone);
  take_setting(settings, "given", cells.given);
  take_setting(settings, "keep_state", cells.keep_state);
  take_setting(settings, "sources_per_volume", cells.sources_per_volume);
  return cells;
}

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

py::dict advance(const Solver& solver, const py::dict& arrays, const py::dict& settings, double dt) {
  Buffers buffers(arrays);
  const Cells cells = take_cells(buffers, settings);
  bool diagnose = false;
  take_setting(settings, "diagnostics", diagnose);
  if (!diagnose) return to_dict(without_gil([&] { return solver.advance(cells, dt); }));
  Diagnostics diagnostics(0);  // Python has each cell's status, and a failed cell keeps its state.
  const Report report = without_gil([&] { return solver.advance(cells, dt, diagnostics); });
  return to_dict(report, diagnostics);
}

py::dict rates(const Solver& solver, const py::dict& arrays, const py::dict& settings) {
  Buffers buffers(arrays);
  const Cells cells = take_cells(buffers, settings);
  Rates outputs;
  buffers.take("production_rates", outputs.production_rates);
  buffers.take("jacobian", outputs.jacobian);
  return to_dict(without_gil([&] { return solver.rates(cells, outputs); }));
}

py::dict thermo(const Solver& solver, const py::dict& arrays, const py::dict& settings) {
  Buffers buffers(arrays);
  const Cells cells = take_cells(buffers, settings);
  Thermo outputs;
  buffers.take("thermo.temperature", outputs.temperature);
  buffers.take("thermo.pressure", outputs.pressure);
  buffers.take("thermo.density", outputs.density);
  buffers.take("thermo.enthalpy", outputs.enthalpy);
  buffers.take("thermo.internal_energy", outputs.internal_energy);
  buffers.take("thermo.cp", outputs.cp);
  buffers.take("thermo.cv", outputs.cv);
  buffers.take("thermo.mean_molecular_weight", outputs.mean_molecular_weight);
  buffers.take("thermo.species_enthalpies", outputs.species_enthalpies);
  return to_dict(without_gil([&] { return solver.thermo(cells, outputs); }));
}

void define_errors(py::module_& module) {
  const auto input_error = py::register_local_exception<InputError>(module, "InputError", PyExc_ValueError);
  input_error.attr("__module__") = "chemlanes";
  input_error.attr("__doc__") = "A file, option or argument is wrong. No cell was changed.";
  py::register_local_exception<SystemError>(module, "SystemError", PyExc_OSError);
}

void define_mechanism(py::module_& module) {
  py::class_<Mechanism>(module, "Mechanism")
      .def("name", &Mechanism::name)
      .def("phase", &Mechanism::phase)
      .def("reaction_count", &Mechanism::reaction_count)
      .def("species_names", &Mechanism::species_names)
      .def("molecular_weights", &Mechanism::molecular_weights)
      .def("species_index", &Mechanism::species_index)
      .def("content_hash", &Mechanism::content_hash)
      .def("warnings", &Mechanism::warnings)
      .def("to_yaml", &to_yaml);
  module.def("read_mechanism", [](const std::string& path, const std::string& phase,
                                  const std::string& thermo_file, const std::vector<std::string>& folders) {
    return without_gil([&] { return read_mechanism(path, {phase, thermo_file, folders}); });
  });
  module.def("parse_mechanism",
             [](const std::string& text, const std::string& phase, const std::vector<std::string>& folders) {
               return without_gil([&] { return parse_mechanism(text, {phase, "", folders}); });
             });
}

void define_solver(py::module_& module) {
  py::class_<Solver>(module, "Solver")
      .def(py::init([](const Mechanism& mechanism, const py::dict& settings) {
        const Options options = take_options(settings);
        return without_gil([&] { return Solver(mechanism, options); });
      }))
      .def("options", [](const Solver& solver) { return to_dict(solver.options()); })
      .def("advance", &advance)
      .def("rates", &rates)
      .def("thermo", &thermo);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = CHEMLANES_VERSION;
  define_errors(module);
  define_mechanism(module);
  define_solver(module);
}

}  // namespace chemlanes::detail::python
