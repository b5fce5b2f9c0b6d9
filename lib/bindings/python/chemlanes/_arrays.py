"""Turns what the caller gives into arrays that the compiled module can refer to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import InputError

Array: TypeAlias = NDArray[np.float64]
Shape: TypeAlias = tuple[int, ...]

MAX_AXES = 3


@dataclass(frozen=True, eq=False)
class Scaled:
    """An array in other units: its values times `to_si` are in SI units."""

    values: ArrayLike
    to_si: float


Values: TypeAlias = ArrayLike | Scaled
Output: TypeAlias = Array | Sequence[Array] | Scaled


def split_scale(values: Values) -> tuple[ArrayLike, float]:
    return (values.values, float(values.to_si)) if isinstance(values, Scaled) else (values, 1.0)


def is_array_per_column(values: object) -> TypeGuard[Sequence[NDArray[Any]]]:
    return isinstance(values, list | tuple) and any(isinstance(item, np.ndarray) for item in values)


def cell_shape(values: Values, has_columns: bool) -> Shape:
    unscaled, _ = split_scale(values)
    if has_columns and is_array_per_column(unscaled):
        return max((np.shape(column) for column in unscaled), key=len)
    return np.shape(unscaled)[: -1 if has_columns else None]


@dataclass(frozen=True)
class Layout:
    """What a call expects of one array."""

    name: str
    cells: Shape
    columns: Shape = ()
    """Empty, or the number of species or reactions."""

    def for_reading(self, values: ArrayLike) -> Array:
        """A read-only array, which is a copy if need be."""
        if self.columns and is_array_per_column(values):
            single = Layout(self.name, self.cells)
            columns = [single.for_reading(column) for column in values]
            self._check_count(len(columns))
            return np.stack(columns, axis=-1)
        try:
            array = np.asarray(values).astype(np.float64, casting="same_kind", copy=False)
        except (TypeError, ValueError) as error:
            raise InputError(f"{self.name} must be an array of real numbers: {error}") from None
        try:
            whole = np.broadcast_to(np.require(array, requirements="A"), self.cells + self.columns)
        except ValueError:
            raise self._wrong_shape(array.shape) from None
        if self.columns and array.shape[-1:] != self.columns:
            raise self._wrong_shape(array.shape)
        return self.folded(whole)

    def for_writing(self, values: ArrayLike) -> Array | list[Array]:
        """The caller's own memory. Whether a read-only array will do is for the solver to say."""
        if self.columns and is_array_per_column(values):
            return self._own_columns(values)
        return self._own(values)

    def _own_columns(self, values: Sequence[NDArray[Any]]) -> list[Array]:
        self._check_count(len(values))
        columns = [Layout(f"{self.name}[{k}]", self.cells)._own(column) for k, column in enumerate(values)]
        if columns[0].size == 0:
            return columns
        strides = {tuple(np.compress(np.greater(column.shape, 1), column.strides)) for column in columns}
        if len(strides) > 1:
            raise InputError(f"the arrays of {self.name} have different strides; lay them all out alike")
        if len({column.ctypes.data for column in columns}) < len(columns):
            raise InputError(f"{self.name} has the same array twice; give each species its own")
        return columns

    def _own(self, values: object) -> Array:
        if not isinstance(values, np.ndarray):
            raise self._not_in_place(f"is of type {type(values).__name__}", "a NumPy array")
        if values.dtype != np.float64:
            raise self._not_in_place(f"has dtype {values.dtype}", "float64")
        if not values.flags.aligned:
            raise self._not_in_place("is not aligned", "aligned to 8 bytes")
        if values.shape != self.cells + self.columns:
            raise self._wrong_shape(values.shape)
        folded = self.folded(np.asarray(values))
        if values.size > 0 and not np.may_share_memory(folded, values):
            raise self._not_in_place(
                f"has {len(self.cells)} axes of cells", "contiguous in all but the last two"
            )
        return folded

    def folded(self, array: NDArray[Any]) -> NDArray[Any]:
        """With the first axes joined, so that the solver can take them."""
        extra = len(self.cells) - MAX_AXES
        if extra <= 0:
            return array
        return array.reshape(math.prod(array.shape[: extra + 1]), *array.shape[extra + 1 :])

    def _check_count(self, count: int) -> None:
        if (count,) != self.columns:
            raise InputError(f"{self.name} is a list of {count} arrays, but must have {self.columns[0]}")

    def _not_in_place(self, fault: str, expected: str) -> InputError:
        return InputError(f"{self.name} {fault}, but must be {expected}, as this call works in place")

    def _wrong_shape(self, shape: Shape) -> InputError:
        message = f"{self.name} has shape {shape}, but must have {self.cells + self.columns}"
        if self.columns and shape[:1] == self.columns and shape[-1:] != self.columns:
            message += "; np.moveaxis(array, 0, -1) puts the first axis last, without a copy"
        return InputError(message)
