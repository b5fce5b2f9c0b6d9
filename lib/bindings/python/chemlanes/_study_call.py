"""One call of a compiled study."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _gpu
from ._arrays import Array, Layout, Values, cell_shape, parts_of, split_scale
from ._cantera import CanteraStates
from ._cells import Cells, state_of
from ._core import InputError
from ._libraries import library_of
from ._results import FailedCellsWarning, Status
from ._solver import Solver
from ._view import Shape

if TYPE_CHECKING:
    from ._cantera import Gas


class StudyCall:
    """Copies the cells, and what else differs from cell to cell, to flat arrays of one common shape."""

    def __init__(self, solver: Solver, cells: Cells | Gas, **by_cell: Values | None) -> None:
        mechanism = solver.mechanism
        if solver._species != mechanism.species_names:
            raise InputError("a study has the mechanism's species; make the Solver without `species`")
        if solver._on_gpu:
            _gpu.refuse_forked()
        if not isinstance(cells, Cells):
            cells = CanteraStates(cells, mechanism, solver._species).cells
        given = _state(cells, solver) | {name: each for name, each in by_cell.items() if each is not None}
        columns = {"mass_fractions": (len(solver._species),), "rate_multipliers": (mechanism.reaction_count,)}
        shapes = {name: cell_shape(values, name in columns) for name, values in given.items()}
        try:
            self.shape: Shape = np.broadcast_shapes(*shapes.values())
        except ValueError:
            listed = ", ".join(f"{name} {shape}" for name, shape in shapes.items())
            raise InputError(f"the cells' shapes do not broadcast: {listed}") from None
        self.arrays = {name: self._flat(name, each, columns.get(name, ())) for name, each in given.items()}
        self._solver = solver
        self._found: dict[str, bytearray] = {}

    def add_sequence(self, name: str, values: ArrayLike) -> Array:
        """For times or volumes, which all cells share."""
        sequence = np.array(values, dtype=float)
        if sequence.ndim != 1 or sequence.size == 0:
            raise InputError(f"{name} must be a sequence of numbers, but has the shape {sequence.shape}")
        self.arrays[name] = sequence
        return sequence

    def add_volume(self, volume: tuple[ArrayLike, ArrayLike] | None) -> None:
        if volume is None:
            return
        # An array of two rows could as well be a table of two points.
        if not isinstance(volume, tuple | list) or len(volume) != 2:
            raise InputError("volume must be a pair: the times, and the volumes")
        self.add_sequence("volume_times", volume[0])
        self.add_sequence("volumes", volume[1])

    def make(self, function: Callable[..., dict[str, bytearray]], *arguments: object) -> None:
        """For a study's function, whose caller a warning of failed cells points to."""
        self._found = function(self._solver._core, self.arrays, *arguments)
        failed = np.argwhere(self.status < 0)
        if len(failed):
            first = tuple(map(int, failed[0]))
            message = (
                f"{len(failed)} of {self.status.size} cells failed; "
                f"the first, at index {first}, has the status {Status(self.status[first]).name}"
            )
            warnings.warn(message, FailedCellsWarning, stacklevel=3)

    def result(self, name: str, *, before: Shape = (), after: Shape = ()) -> Array:
        return np.frombuffer(self._found[name]).reshape(before + self.shape + after)

    @property
    def status(self) -> NDArray[np.intc]:
        return np.frombuffer(self._found["status"], np.intc).reshape(self.shape)

    @property
    def steps(self) -> NDArray[np.int64]:
        return np.frombuffer(self._found["steps"], np.int64).reshape(self.shape)

    def _flat(self, name: str, values: Values, columns: Shape) -> Array:
        unscaled, scale = split_scale(values)
        library = library_of(parts_of(values, bool(columns)))
        with library.scope():
            array: Any = library.to_numpy(Layout(library, name, self.shape, columns).real(unscaled))
        return np.broadcast_to(array * scale, self.shape + columns).ravel()


def _state(cells: Cells, solver: Solver) -> dict[str, Values]:
    """The temperature, the mass fractions, and whichever of pressure and density is read."""
    state = state_of(cells)
    if "pressure" in state and "density" in state:
        holds_pressure = solver._options["reactor"] == "constant-pressure"
        reads_pressure = holds_pressure if cells.given == "auto" else cells.given == "pressure"
        del state["density" if reads_pressure else "pressure"]
    if set(state) - {"pressure", "density"} != {"temperature", "mass_fractions"} or len(state) != 3:
        raise InputError("a study takes cells with a temperature, mass fractions, and pressure or density")
    return state
