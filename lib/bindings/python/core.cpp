// chemlanes._core: the C++ classes for the Python package, which checks and shapes every argument first.
// Arrays come as addresses and strides, so one build serves every version of NumPy, CuPy, PyTorch and JAX.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "chemlanes/batch/arguments/members.hpp"
#include "chemlanes/batch/engines/engine.hpp"
#include "chemlanes/batch/solver.hpp"
#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/files/bundled.hpp"
#include "detail/arrays.hpp"
#include "detail/gil.hpp"
#include "detail/options.hpp"
#include "detail/reports.hpp"
#include "studies.hpp"

namespace chemlanes::detail::python {
namespace {

Cells take_cells(Arrays& arrays, const py::dict& settings) {
  Cells cells;
  batch::for_each_cell_array([&](const char* name, auto& array) { arrays.take(name, array); }, cells);
  batch::for_each_cell_setting([&](const char* name, auto& value) { take_setting(settings, name, value); },
                               cells);
  return cells;
}

/// Makes call(), or for a GPU call(stream) with the stream in which the arrays' library works.
template <class Call>
Report in_stream(const Solver& solver, const py::dict& settings, const Call& call) {
  const CudaStream stream{reinterpret_cast<void*>(settings["stream"].cast<std::uintptr_t>())};
  return without_gil([&] { return solver.runs_on_device() ? call(stream) : call(); });
}

py::dict advance(const Solver& solver, const py::dict& views, const py::dict& settings, double dt) {
  Arrays arrays(views);
  const Cells cells = take_cells(arrays, settings);
  bool diagnose = false;
  take_setting(settings, "diagnostics", diagnose);
  if (!diagnose)
    return to_dict(
        in_stream(solver, settings, [&](auto... stream) { return solver.advance(stream..., cells, dt); }));
  Diagnostics diagnostics(0);  // Python has each cell's status, and a failed cell keeps its state.
  const Report report = in_stream(
      solver, settings, [&](auto... stream) { return solver.advance(stream..., cells, dt, diagnostics); });
  return to_dict(report, diagnostics);
}

py::dict rates(const Solver& solver, const py::dict& views, const py::dict& settings) {
  Arrays arrays(views);
  const Cells cells = take_cells(arrays, settings);
  Rates outputs;
  batch::for_each_rates_array([&](const char* name, auto& array) { arrays.take(name, array); }, outputs);
  return to_dict(
      in_stream(solver, settings, [&](auto... stream) { return solver.rates(stream..., cells, outputs); }));
}

py::dict thermo(const Solver& solver, const py::dict& views, const py::dict& settings) {
  Arrays arrays(views);
  const Cells cells = take_cells(arrays, settings);
  Thermo outputs;
  batch::for_each_thermo_array(
      [&](const std::string& name, auto& array) { arrays.take("result." + name, array); }, outputs);
  return to_dict(
      in_stream(solver, settings, [&](auto... stream) { return solver.thermo(stream..., cells, outputs); }));
}

py::dict transport_properties(const Solver& solver, const py::dict& views, const py::dict& settings) {
  Arrays arrays(views);
  const Cells cells = take_cells(arrays, settings);
  Transport outputs;
  batch::for_each_transport_array(
      [&](const std::string& name, auto& array) { arrays.take("result." + name, array); }, outputs);
  return to_dict(in_stream(solver, settings,
                           [&](auto... stream) { return solver.transport(stream..., cells, outputs); }));
}

py::dict equilibrate(const Solver& solver, const py::dict& views, const py::dict& settings) {
  Arrays arrays(views);
  const Cells cells = take_cells(arrays, settings);
  return to_dict(
      in_stream(solver, settings, [&](auto... stream) { return solver.equilibrate(stream..., cells); }));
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
      .def("has_transport", &Mechanism::has_transport)
      .def("element_names", &Mechanism::element_names)
      .def("atomic_weights", &Mechanism::atomic_weights)
      .def("composition", &Mechanism::composition)
      .def("equations", &Mechanism::equations)
      .def("reactant_coefficients", &Mechanism::reactant_coefficients)
      .def("product_coefficients", &Mechanism::product_coefficients)
      .def("to_yaml", &to_yaml);
  module.def("load_mechanism", [](const std::string& name, const std::string& thermo_file,
                                  const std::string& transport_file, const std::string& phase,
                                  const std::vector<std::string>& folders, const std::string& bundled) {
    return without_gil([&] {
      return mechanism::load_mechanism(name, {phase, thermo_file, folders, transport_file}, bundled);
    });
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
        return without_gil([&] {
          if (batch::needs_kokkos(options)) device::start_kokkos();
          return Solver(mechanism, options);
        });
      }))
      .def("options", [](const Solver& solver) { return to_dict(solver.options()); })
      .def("advance", &advance)
      .def("rates", &rates)
      .def("thermo", &thermo)
      .def("transport", &transport_properties)
      .def("equilibrate", &equilibrate);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = CHEMLANES_VERSION;
  module.def("describe_tensor", &describe_tensor);
  register_fork_hooks();
  define_errors(module);
  define_mechanism(module);
  define_solver(module);
  define_studies(module);
}

}  // namespace chemlanes::detail::python
