"""One call of the compiled solver."""

import warnings
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Layout, Values, cell_shape, parts_of, split_scale
from ._cells import COMPOSITIONS, Cells, state_of
from ._core import InputError
from ._libraries import library_of
from ._results import FailedCellsWarning, Report, Statistics, Status
from ._view import Shape, View


class Call:
    """Gathers the arrays of a call, all of the cells' shape and in the cells' memory, and makes it."""

    def __init__(self, cells: Cells, species: int, in_place: bool = False) -> None:
        self.state = state_of(cells)
        self.shape = _common_shape(self.state, in_place)
        self.library = library_of(part for values in self.state.values() for part in parts_of(values))
        given = (
            "pressure-and-density" if _fix_temperature(self.state) and cells.given == "auto" else cells.given
        )
        self.settings: dict[str, object] = {"given": given, "stream": self.library.stream or 0}
        self._species = species
        self._views: dict[str, tuple[View | list[View], float]] = {}

    def columns_of(self, name: str) -> Shape:
        """For a part of the state."""
        return (self._species,) if name in COMPOSITIONS else ()

    def layout(self, name: str, columns: Shape = ()) -> Layout:
        return Layout(self.library, name, self.shape, columns)

    def take_state(self, in_place: bool = False) -> None:
        for name, values in self.state.items():
            # A number cannot take a result, but the solver may have none to put there.
            take = self.write if in_place and not is_number(values) else self.read
            take(name, values, self.columns_of(name))

    def read(self, name: str, values: Values | None, columns: Shape = ()) -> None:
        if values is not None:
            self._require(name, values, columns)

    def write(self, name: str, values: Values | None, columns: Shape = ()) -> None:
        if values is not None:
            unscaled, scale = split_scale(values)
            self._views[name] = self.layout(name, columns).for_writing(unscaled), scale

    def new(self, name: str, columns: Shape = (), dtype: str = "float64") -> Any:
        """An array for the solver to fill."""
        array = self.library.zeros(self.shape + columns, dtype)
        self._views[name] = self.layout(name, columns).of_new(array), 1.0
        return array

    def copy(self, name: str, values: Values, columns: Shape = ()) -> Any:
        """A float64 copy of the values, in their own units, for the solver to change."""
        layout, (unscaled, scale) = self.layout(name, columns), split_scale(values)
        array = self.library.copy(layout.real(unscaled), layout.shape)
        self._views[name] = layout.of_new(array), scale
        return array

    def mask(self, mask: ArrayLike | None) -> None:
        if mask is not None:
            self._whole_numbers("mask", self.layout("mask").real(mask) != 0)

    def zone(self, zone: ArrayLike | None) -> None:
        if zone is not None:
            labels, limits = self.layout("zone").real(zone), np.iinfo(np.int32)
            if (labels != labels.clip(limits.min, limits.max).round()).any():
                raise InputError("zone must have whole numbers that fit in 32 bits")
            self._whole_numbers("zone", labels)

    def time_step(self, dt: Values) -> float:
        """The dt of all cells, unless each has its own."""
        if isinstance(dt, Real):
            return float(dt)
        self._require("dt", dt)
        return 0.0

    def make(self, function: Callable[..., dict[str, Any]], *arguments: float) -> Report:
        status, cost = self.new("status", dtype="int32"), self.new("steps", dtype="int32")
        try:
            totals = function(self._views, self.settings, *arguments)
        except InputError as error:
            if "is constant" not in str(error):
                raise
            raise InputError(
                f"{error}; give a writable array, not a read-only one or a number, or else out='new'"
            ) from None
        if "statistics" in totals:
            totals["statistics"] = Statistics(**totals["statistics"])
            totals["zones"] = {label: Statistics(**zone) for label, zone in totals["zones"].items()}
        return Report(**totals, status=status, cost=cost)

    def warn_of_failures(self, report: Report) -> None:
        """For a method of Solver, whose caller the warning points to."""
        if report.failed:
            status = self.library.to_numpy(report.status)
            first = tuple(map(int, np.argwhere(status < 0)[0]))
            message = (
                f"{report.failed} of {status.size} cells failed; "
                f"the first, at index {first}, has the status {Status(status[first]).name}"
            )
            warnings.warn(message, FailedCellsWarning, stacklevel=3)

    def _require(self, name: str, values: Values, columns: Shape = ()) -> None:
        unscaled, scale = split_scale(values)
        self._views[name] = self.layout(name, columns).for_reading(unscaled), scale

    def _whole_numbers(self, name: str, values: Any) -> None:
        array = self.library.copy(self.library.convert(values, "int32"), self.shape)
        self._views[name] = self.layout(name).of_new(array), 1.0


def is_number(values: Values) -> bool:
    return np.isscalar(split_scale(values)[0])


def _fix_temperature(state: dict[str, Values]) -> bool:
    """Whether the temperature is missing, and the gas law gives it."""
    has_density = "density" in state or "partial_densities" in state
    return "temperature" not in state and "pressure" in state and has_density


def _common_shape(state: dict[str, Values], in_place: bool) -> Shape:
    shapes = {name: cell_shape(values, name in COMPOSITIONS) for name, values in state.items()}
    if not in_place:
        try:
            return np.broadcast_shapes(*shapes.values())
        except ValueError:
            pass  # The array that differs from the temperature will be named.
    return shapes.get("temperature") or max(shapes.values(), key=len, default=())
