"""One call of the compiled solver."""

import warnings
from collections.abc import Callable
from dataclasses import fields
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Array, Layout, Shape, Values, cell_shape, split_scale
from ._cells import Cells
from ._core import InputError
from ._results import FailedCellsWarning, Report, Statistics, Status

COMPOSITIONS = ("mass_fractions", "partial_densities")
STATE = tuple(field.name for field in fields(Cells) if field.name != "given")


class Call:
    """Gathers the arrays of a call, all of the cells' shape, and makes it."""

    def __init__(self, cells: Cells, species: int, in_place: bool = False) -> None:
        state = {name: values for name in STATE if (values := getattr(cells, name)) is not None}
        self.shape = _common_shape(state, in_place)
        self.settings: dict[str, object] = {"given": cells.given}
        self._arrays: dict[str, tuple[NDArray[Any] | list[NDArray[Any]], float]] = {}
        for name, values in state.items():
            # A number cannot take a result, but the solver may have none to put there.
            may_change = in_place and not np.isscalar(split_scale(values)[0])
            take = self.write if may_change else self.read
            take(name, values, (species,) if name in COMPOSITIONS else ())
        self._status = self._whole_numbers("status", 0)
        self._cost = self._whole_numbers("steps", 0)

    def read(self, name: str, values: Values | None, columns: Shape = ()) -> None:
        if values is not None:
            self._require(name, values, columns)

    def write(self, name: str, values: Values | None, columns: Shape = ()) -> None:
        if values is not None:
            unscaled, scale = split_scale(values)
            self._arrays[name] = Layout(name, self.shape, columns).for_writing(unscaled), scale

    def new(self, name: str, columns: Shape = ()) -> Array:
        """An array for the solver to fill."""
        array = np.zeros(self.shape + columns)
        self.write(name, array, columns)
        return array

    def mask(self, mask: ArrayLike | None) -> None:
        if mask is not None:
            self._whole_numbers("mask", Layout("mask", self.shape).for_reading(mask) != 0)

    def zone(self, zone: ArrayLike | None) -> None:
        if zone is not None:
            labels, limits = Layout("zone", self.shape).for_reading(zone), np.iinfo(np.intc)
            if np.any(labels != np.clip(labels, limits.min, limits.max).round()):
                raise InputError("zone must have whole numbers that fit in 32 bits")
            self._whole_numbers("zone", labels)

    def time_step(self, dt: Values) -> float:
        """The dt of all cells, unless each has its own."""
        if isinstance(dt, Real):
            return float(dt)
        self._require("dt", dt)
        return 0.0

    def make(self, function: Callable[..., dict[str, Any]], *arguments: float) -> Report:
        try:
            totals = function(self._arrays, self.settings, *arguments)
        except InputError as error:
            if "is constant" not in str(error):
                raise
            raise InputError(f"{error}; give a writable array, not a read-only one or a number") from None
        if "statistics" in totals:
            totals["statistics"] = Statistics(**totals["statistics"])
            totals["zones"] = {label: Statistics(**zone) for label, zone in totals["zones"].items()}
        return Report(**totals, status=self._status, cost=self._cost)

    def _require(self, name: str, values: Values, columns: Shape = ()) -> None:
        unscaled, scale = split_scale(values)
        self._arrays[name] = Layout(name, self.shape, columns).for_reading(unscaled), scale

    def _whole_numbers(self, name: str, values: ArrayLike) -> NDArray[np.intc]:
        array = np.empty(self.shape, np.intc)
        folded = Layout(name, self.shape).folded(array)
        folded[...] = values
        self._arrays[name] = folded, 1.0
        return array


def _common_shape(state: dict[str, Values], in_place: bool) -> Shape:
    shapes = {name: cell_shape(values, name in COMPOSITIONS) for name, values in state.items()}
    if not in_place:
        try:
            return np.broadcast_shapes(*shapes.values())
        except ValueError:
            pass  # The array that differs from the temperature will be named.
    return shapes.get("temperature") or max(shapes.values(), key=len, default=())


def warn_of_failures(report: Report) -> None:
    """For a method of Solver, whose caller the warning points to."""
    if report.failed:
        first = tuple(map(int, np.argwhere(report.status < 0)[0]))
        message = (
            f"{report.failed} of {report.status.size} cells failed; "
            f"the first, at index {first}, has the status {Status(report.status[first]).name}"
        )
        warnings.warn(message, FailedCellsWarning, stacklevel=3)
