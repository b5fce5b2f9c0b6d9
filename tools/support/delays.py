"""Cantera's ignition delays and their sensitivities, by the program's definitions."""

from collections.abc import Iterable
from dataclasses import dataclass

import cantera as ct
import numpy as np

from . import samples
from .cells import Array
from .peer import Integrator


@dataclass(frozen=True)
class Case:
    fuel: str
    temperature: float
    pressure: float
    phi: float = 1
    reactor: str = "constant-pressure"
    criterion: str = "dTdt"


def _signal(gas: ct.Solution, criterion: str) -> float:
    if criterion.startswith("max:"):
        return float(gas.Y[gas.species_index(criterion.removeprefix("max:"))])
    return float(gas.T if criterion == "dTdt" else gas.P)


def _heights(times: Array, signal: Array, criterion: str) -> tuple[Array, Array]:
    if criterion.startswith("max:"):
        return times, signal
    return (times[1:] + times[:-1]) / 2, np.diff(signal) / np.diff(times)


def delay(gas: ct.Solution, case: Case, until: float = 10) -> float:
    """Finds the peak among Cantera's own steps, then fits a polynomial to even samples around it."""
    integrator = Integrator(gas, case.reactor, (1e-10, 1e-20))
    start = samples.fresh(gas, case.fuel, case.phi, (case.temperature, case.pressure))
    integrator.start(start)
    steps = [(0.0, start)]
    signal = [_signal(gas, case.criterion)]
    while steps[-1][0] < until:
        steps.append((integrator.network.step(), gas.TPY))
        signal.append(_signal(gas, case.criterion))
    _, heights = _heights(np.array([time for time, _ in steps]), np.array(signal), case.criterion)
    top = int(np.argmax(heights))
    (first, state), (last, _) = steps[top - 4], steps[top + 5]

    integrator = Integrator(gas, case.reactor, (1e-12, 1e-20))
    integrator.start(state)
    times, signal = np.linspace(0, last - first, 41), [_signal(gas, case.criterion)]
    for time in times[1:]:
        integrator.network.advance(time)
        signal.append(_signal(gas, case.criterion))
    curve = np.polynomial.Polynomial.fit(*_heights(times, np.array(signal), case.criterion), 6)
    roots = curve.deriv().roots().astype(complex)
    return first + float(max((r.real for r in roots if r.imag == 0 and 0 < r.real < times[-1]), key=curve))


def sensitivities(gas: ct.Solution, case: Case, reactions: Iterable[int]) -> Array:
    """d ln(delay) / d ln(k), by brute force, with each reaction 2 % faster and slower."""
    factor, until = 1.02, 2 * delay(gas, case)
    values = []
    for reaction in reactions:
        delays = []
        for multiplier in (factor, 1 / factor):
            gas.set_multiplier(multiplier, reaction)
            delays.append(delay(gas, case, until))
        gas.set_multiplier(1, reaction)
        values.append(np.log(delays[0] / delays[1]) / (2 * np.log(factor)))
    return np.array(values)
