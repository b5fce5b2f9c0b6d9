"""Fresh mixtures, as the program's `mix` makes them."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array
from ._mechanism import Mechanism

Moles: TypeAlias = str | Mapping[str, float]


def mixture(
    mechanism: Mechanism,
    composition: Moles | None = None,
    *,
    fuel: Moles | None = None,
    oxidizer: Moles | None = None,
    phi: ArrayLike | None = None,
) -> Array:
    """The mass fractions of a composition such as "H2:4,O2:2,AR:94", or of a fuel and an oxidizer.

    All are by mole. The oxidizer is by default air, and phi is 1. The result has the axes of phi, and then
    that of the species.
    """
    if composition is not None and fuel is None and oxidizer is None and phi is None:
        return np.frombuffer(_core.compose(mechanism._core, _text(composition)))
    if composition is not None or fuel is None:
        raise TypeError("give either a composition, or a fuel and perhaps its oxidizer and phi")
    ratios = np.asarray(1.0 if phi is None else phi, dtype=float)
    if not np.all(np.isfinite(ratios) & (ratios >= 0)):
        raise _core.InputError("phi must be finite, and not negative")
    air = "O2:1,N2:3.76" if oxidizer is None else _text(oxidizer)
    rows = _core.premix(mechanism._core, _text(fuel), air, {"phi": ratios.ravel()})
    return np.frombuffer(rows).reshape(*ratios.shape, len(mechanism.species_names))


def _text(moles: Moles) -> str:
    if isinstance(moles, str):
        return moles
    return ",".join(f"{name}:{float(amount)!r}" for name, amount in moles.items())
