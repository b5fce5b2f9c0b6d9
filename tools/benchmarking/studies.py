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
        """Its cells in a second of CPU time, and their delays or steady temperatures.

        A cell that it loses has NaN, and does not count.
        """
        import cantera as ct

        from support import peer, reactors

        gas = peer.load(self.mechanism)
        stirred = self.kind in ("isothermal", "adiabatic")
        reactor = reactors.Stirred(gas, self.kind == "isothermal", tolerances) if stirred else None
        integrator = reactor.integrator if reactor else peer.Integrator(gas, "constant-volume", tolerances)
        integrator.network.max_steps = 10_000  # A reactor that it has lost would use a million.

        def solve(temperature: float, pressure: float, *rest: float) -> float:
            gas.TPX = temperature, pressure, self.composition
            if reactor:
                return reactor.settled(gas.TPY, rest[0], flushes=FLUSHES)[0]
            for reaction, multiplier in enumerate(rest):
                gas.set_multiplier(multiplier, reaction)
            integrator.start(gas.TPY)
            return _delay(integrator, temperature + 400 if self.kind == "rise" else np.inf)

        seconds, results = [], []
        for row in self.rows[list(picks)]:
            start = time.process_time()
            try:
                results.append(solve(*row))
                seconds.append(time.process_time() - start)
            except ct.CanteraError:
                results.append(np.nan)
        return len(seconds) / sum(seconds), np.array(results)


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
