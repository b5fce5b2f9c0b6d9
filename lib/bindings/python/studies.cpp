// The studies work on copies of their cells. Arrays go both ways as flat buffers, which the package shapes.
#include "studies.hpp"

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "chemlanes/analysis/histories/histories.hpp"
#include "chemlanes/analysis/ignition/criterion_text.hpp"
#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "chemlanes/analysis/stirred/stirred.hpp"
#include "detail/gil.hpp"

namespace chemlanes::detail::python {
namespace {

using namespace analysis;
using py::literals::operator""_a;

/// The values of a flat and contiguous float64 array, or none if `arrays` has no such name.
std::vector<double> take(const py::dict& arrays, const char* name) {
  if (!arrays.contains(name)) return {};
  const py::buffer_info buffer = arrays[name].cast<py::buffer>().request();
  const auto* first = static_cast<const double*>(buffer.ptr);
  return {first, first + buffer.size};
}

template <class T>
py::bytearray bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), sizeof(T) * values.size()};
}

States take_states(const py::dict& arrays) {
  return {take(arrays, "temperature"), take(arrays, "pressure"), take(arrays, "density"),
          take(arrays, "mass_fractions"), take(arrays, "rate_multipliers")};
}

Compression take_compression(const py::dict& arrays, double pressure_rise) {
  return {take(arrays, "volume_times"), take(arrays, "volumes"), pressure_rise};
}

/// Lets Ctrl-C end a long study between two batches.
void check_signals(std::int64_t /*done*/, std::int64_t /*all*/) {
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

py::bytearray compose(const Mechanism& mechanism, const std::string& text) {
  return bytes_of(Composition(mechanism, parse_composition(text, mechanism, "composition")).mass_fractions);
}

py::bytearray premix(const Mechanism& mechanism, const std::string& fuel, const std::string& oxidizer,
                     const py::dict& arrays) {
  const Premixer premixer(mechanism, {parse_composition(fuel, mechanism, "fuel"), "fuel"},
                          {parse_composition(oxidizer, mechanism, "oxidizer"), "oxidizer"});
  std::vector<double> rows;
  for (const double phi : take(arrays, "phi")) {
    const std::vector<double> row = premixer.mass_fractions(phi);
    rows.insert(rows.end(), row.begin(), row.end());
  }
  return bytes_of(rows);
}

py::dict ignition_delays(const Solver& solver, const py::dict& arrays, double pressure_rise,
                         const std::string& criterion, double until, bool with_sensitivities) {
  const States states = take_states(arrays);
  const IgnitionSearch search{parse_criterion(criterion, solver.mechanism(), "criterion"), until,
                              take_compression(arrays, pressure_rise)};
  const std::vector<Ignition> found =
      without_gil([&] { return find_ignitions(solver, states, search, check_signals); });
  Sensitivities sensitivities;
  if (with_sensitivities)
    sensitivities =
        without_gil([&] { return find_sensitivities(solver, states, search, found, check_signals); });
  std::vector<double> delays;
  std::vector<int> status;
  std::vector<std::int64_t> steps;
  for (std::size_t cell = 0; cell < found.size(); ++cell) {
    delays.push_back(found[cell].delay.value_or(NAN));
    status.push_back(found[cell].status);
    steps.push_back(found[cell].steps + (with_sensitivities ? sensitivities.steps[cell] : 0));
  }
  return py::dict("delay"_a = bytes_of(delays), "sensitivities"_a = bytes_of(sensitivities.values),
                  "status"_a = bytes_of(status), "steps"_a = bytes_of(steps));
}

py::dict histories(const Solver& solver, const py::dict& arrays, double pressure_rise) {
  const States states = take_states(arrays);
  const std::vector<double> times = take(arrays, "times");
  const Compression compression = take_compression(arrays, pressure_rise);
  const Histories found =
      without_gil([&] { return histories_at(solver, states, times, compression, check_signals); });
  return py::dict("temperature"_a = bytes_of(found.temperature), "pressure"_a = bytes_of(found.pressure),
                  "density"_a = bytes_of(found.density), "mass_fractions"_a = bytes_of(found.mass_fractions),
                  "status"_a = bytes_of(found.status), "steps"_a = bytes_of(found.steps));
}

py::dict stirred_states(const Solver& solver, const py::dict& arrays, bool from_feed) {
  const States feeds = take_states(arrays);
  const std::vector<double> times = take(arrays, "residence_time");
  const StirredStart start = from_feed ? StirredStart::feed : StirredStart::equilibrium;
  const StirredStates found =
      without_gil([&] { return find_stirred_states(solver, feeds, times, start, check_signals); });
  return py::dict("temperature"_a = bytes_of(found.temperature),
                  "mass_fractions"_a = bytes_of(found.mass_fractions), "status"_a = bytes_of(found.status),
                  "steps"_a = bytes_of(found.steps));
}

}  // namespace

void define_studies(py::module_& module) {
  module.def("compose", &compose).def("premix", &premix);
  module.def("ignition_delays", &ignition_delays)
      .def("histories", &histories)
      .def("stirred_states", &stirred_states);
}

}  // namespace chemlanes::detail::python
