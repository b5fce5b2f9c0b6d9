"""Advances the stiff chemistry of many cells at once, in NumPy's arrays or Cantera's.

For example:

    solver = chemlanes.Solver("gri30")
    cells = chemlanes.Cells(temperature=T, pressure=101325.0, mass_fractions=Y)
    report = solver.advance(cells, dt=1e-6)  # changes T and Y in place
"""

from . import _interpreter  # noqa: F401  # First, since the other modules fail obscurely in the wrong Python.
from ._arrays import Scaled
from ._cells import Cells
from ._core import InputError
from ._core import version as __version__
from ._keywords import Options
from ._mechanism import Mechanism
from ._mixtures import mixture
from ._results import FailedCellsWarning, Rates, Report, Statistics, Status, Thermo, Transport
from ._solver import Solver
from ._studies import (
    Histories,
    Ignitions,
    StirredStates,
    StirredStatus,
    histories,
    ignition_delays,
    stirred_states,
)

__all__ = [
    "Cells",
    "FailedCellsWarning",
    "Histories",
    "Ignitions",
    "InputError",
    "Mechanism",
    "Options",
    "Rates",
    "Report",
    "Scaled",
    "Solver",
    "Statistics",
    "Status",
    "StirredStates",
    "StirredStatus",
    "Thermo",
    "Transport",
    "__version__",
    "histories",
    "ignition_delays",
    "mixture",
    "stirred_states",
]
