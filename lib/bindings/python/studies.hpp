#pragma once

#include <pybind11/pybind11.h>

namespace chemlanes::detail::python {

/// Adds the functions behind the package's mixtures, ignition delays, histories and stirred reactors.
void define_studies(pybind11::module_& module);

}  // namespace chemlanes::detail::python
