"""Advances a field of hydrogen and air, in NumPy's arrays."""

import numpy as np

import chemlanes

solver = chemlanes.Solver("h2o2", reactor="constant-pressure")

temperature = np.tile([1000.0, 1100.0, 1200.0, 1300.0], (3, 1))
mass_fractions = np.zeros((*temperature.shape, len(solver.mechanism.species_names)))
for name, fraction in {"H2": 0.0285, "O2": 0.2265, "N2": 0.745}.items():
    mass_fractions[..., solver.mechanism.species_index(name)] = fraction

cells = chemlanes.Cells(temperature=temperature, pressure=101325.0, mass_fractions=mass_fractions)
report = solver.advance(cells, dt=1e-4)  # Changes the two arrays in place.

from_cantera = np.array([1000.001, 1941.292, 2419.523, 2546.099])
print(f"{temperature[0]} K, Cantera {from_cantera} K")
if report.failed or not np.allclose(temperature, from_cantera, rtol=0, atol=0.05):
    raise SystemExit("The temperature is wrong.")
