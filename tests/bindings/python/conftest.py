"""What the tests share. They need Cantera, SciPy and h5py, and the package installed or on PYTHONPATH."""

import cantera as ct
import numpy as np
import pytest

import chemlanes


@pytest.fixture
def gas():
    """Hydrogen and air just before ignition, with every species present."""
    solution = ct.Solution("h2o2.yaml", transport_model=None)
    solution.TPX = (
        1200,
        2e5,
        "H2:2, O2:1, N2:3, AR:0.5, H2O:0.1, H:1e-3, O:1e-4, OH:1e-4, HO2:1e-5, H2O2:1e-5",
    )
    return solution


@pytest.fixture(scope="session")
def solver():
    return chemlanes.Solver("h2o2")


@pytest.fixture
def field(gas):
    """Cells of shape (2, 3, 4), all different."""
    random = np.random.default_rng(5)
    shape = (2, 3, 4)
    fractions = gas.Y * random.uniform(0.5, 1.5, (*shape, gas.n_species))
    return chemlanes.Cells(
        temperature=random.uniform(1100, 1600, shape),
        pressure=random.uniform(1e5, 5e5, shape),
        mass_fractions=fractions / fractions.sum(axis=-1, keepdims=True),
    )
