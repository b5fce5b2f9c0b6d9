"""Cantera's objects. Whoever has one has imported Cantera, so this module never does."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from ._cells import Cells
from ._core import InputError
from ._results import Report, Status

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    import cantera

    from ._mechanism import Mechanism

    Gas: TypeAlias = cantera.Solution | cantera.SolutionArray[Any]


def phase_of(value: Any) -> cantera.ThermoPhase | None:
    """The phase of a Solution or a SolutionArray, and None for anything else."""
    module = sys.modules.get("cantera")
    if module is None:
        return None
    phase: cantera.ThermoPhase = value._phase if isinstance(value, module.SolutionArray) else value
    return phase if isinstance(phase, module.ThermoPhase) else None


def yaml_of(phase: cantera.ThermoPhase) -> str:
    """As it is now, with its changes in memory and its multipliers."""
    try:
        return phase.write_yaml(precision=17, skip_user_defined=True, header=False)
    except RuntimeError as error:
        raise InputError(
            f"Cantera cannot write this Solution as YAML, which is how it is read: {error}"
        ) from None


class CanteraStates:
    """A copy of the states of a Solution or a SolutionArray, which lend none of their memory."""

    def __init__(self, gas: Any, mechanism: Mechanism, columns: Sequence[str]) -> None:
        if phase_of(gas) is None:
            raise TypeError(
                f"expected Cells, or Cantera's SolutionArray or Solution, not {type(gas).__name__}"
            )
        self._gas = gas
        self._order = _positions(gas.species_names, mechanism, columns)
        temperature, pressure, fractions = gas.TPY  # Its density may be molar.
        self._temperature, self._pressure = np.array(temperature), np.array(pressure)
        self._fractions = fractions[..., self._order]
        self.cells = Cells(
            temperature=self._temperature, pressure=self._pressure, mass_fractions=self._fractions
        )

    def store(self, report: Report) -> None:
        """Hands back the cells that were advanced. Cantera would normalise the others."""
        changed = np.isin(report.status, (Status.ADVANCED, Status.REPAIRED))
        state = self._temperature, self._pressure, self._fractions[..., np.argsort(self._order)]
        if changed.all():
            self._gas.TPY = state
        elif changed.any():
            self._gas[changed].TPY = tuple(values[changed] for values in state)


def _positions(names: list[str], mechanism: Mechanism, columns: Sequence[str]) -> list[int]:
    """Where Cantera has each of the solver's columns."""
    known = mechanism.species_names
    wanted = [known[mechanism.species_index(name)] if name.strip() else name for name in columns]
    if odd := sorted(set(names) ^ set(wanted)):
        raise InputError(
            f"Cantera's species must be the solver's, but only one of the two has {odd[0]!r}; "
            "make the solver from the same Solution"
        )
    position = {name: index for index, name in enumerate(names)}
    return [position[name] for name in wanted]
