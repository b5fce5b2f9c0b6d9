"""A study of tools/benchmark_studies.py, and Cantera's time for it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from support.cells import Array
from support.program import Mechanism

if TYPE_CHECKING:
    from support.peer import Integrator

UNTIL = 10
"""Both programs look for the greatest dT/dt over so many seconds."""
FLUSHES = 50
"""Cantera integrates a stirred reactor for so many residence times, with no test of its stability."""


@dataclass(frozen=True)
class Study:
    name: str
    mechanism: Mechanism
    kind: str
    composition: str
    rows: Array
    """Each cell's T and p, then its rate multipliers or its residence time."""

    def time_cantera(self, picks: Iterable[int], tolerances: tuple[float, float]) -> tuple[float, Array]:
        """The CPU time for these cells, and their delays or steady temperatures."""
        from support import peer, reactors

        gas = peer.load(self.mechanism)
        stirred = self.kind in ("isothermal", "adiabatic")
        reactor = reactors.Stirred(gas, self.kind == "isothermal", tolerances) if stirred else None
        integrator = reactor.integrator if reactor else peer.Integrator(gas, "constant-volume", tolerances)
        start, results = time.process_time(), []
        for temperature, pressure, *rest in self.rows[list(picks)]:
            gas.TPX = temperature, pressure, self.composition
            if reactor:
                results.append(reactor.settled(gas.TPY, rest[0], flushes=FLUSHES)[0])
                continue
            for reaction, multiplier in enumerate(rest):
                gas.set_multiplier(multiplier, reaction)
            integrator.start(gas.TPY)
            results.append(_delay(integrator, temperature + 400 if self.kind == "rise" else np.inf))
        return time.process_time() - start, np.array(results)


def _delay(integrator: "Integrator", level: float) -> float:
    """When T passes the level, or if there is none, the middle of Cantera's steepest step."""
    times, temperatures = [0.0], [integrator.gas.T]
    while times[-1] < UNTIL and temperatures[-1] < level:
        times.append(integrator.network.step())
        temperatures.append(integrator.gas.T)
    if np.isfinite(level):
        return float(np.interp(level, temperatures[-2:], times[-2:]))
    top = int(np.argmax(np.diff(temperatures) / np.diff(times)))
    return (times[top] + times[top + 1]) / 2
