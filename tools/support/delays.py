"""Cantera's ignition delays and their sensitivities, by the program's definitions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cantera as ct
import numpy as np

from . import samples
from .cells import Array, State
from .reactors import Moment, Vessel


@dataclass(frozen=True)
class Case:
    fuel: str
    temperature: float
    pressure: float
    phi: float = 1
    reactor: str = "constant-pressure"
    criterion: str = "dTdt"
    # By mole, in place of the fuel and air.
    composition: str = ""
    # Rows of time and volume, or the relative rise of pressure in a second. Both need constant-volume.
    volume: tuple[tuple[float, float], ...] = ()
    pressure_rise: float = 0

    def start(self, gas: ct.Solution) -> State:
        if not self.composition:
            return samples.fresh(gas, self.fuel, self.phi, (self.temperature, self.pressure))
        gas.TPX = self.temperature, self.pressure, self.composition
        return gas.TPY

    def vessel(self, gas: ct.Solution, tolerances: tuple[float, float]) -> Vessel:
        return Vessel(gas, self.start(gas), self.reactor, tolerances, self.volume or self.pressure_rise)


def _signal(gas: ct.Solution, criterion: str, moments: Sequence[Moment]) -> Array:
    kind, _, name = criterion.partition(":")
    if kind in ("max", "slope", "onset"):
        return np.array([state[2][gas.species_index(name)] for _, state in moments])
    return np.array([state[1] if kind == "dpdt" else state[0] for _, state in moments])


def _heights(times: Array, signal: Array, criterion: str) -> tuple[Array, Array]:
    if criterion.startswith("max:"):
        return times, signal
    return (times[1:] + times[:-1]) / 2, np.diff(signal) / np.diff(times)


def _locate(gas: ct.Solution, case: Case, criterion: str, steps: Sequence[Moment]) -> float:
    """Finds the event among Cantera's own steps, then fits a polynomial to even samples around it."""
    kind, _, argument = criterion.partition(":")
    signal = _signal(gas, criterion, steps)
    initial = signal[0]
    if kind == "rise":
        top = int(np.argmax(signal > initial + float(argument)))
    else:
        top = int(np.argmax(_heights(np.array([time for time, _ in steps]), signal, criterion)[1]))
    times = np.linspace(steps[top - 4][0], steps[top + 5][0], 41)
    signal = _signal(gas, criterion, case.vessel(gas, (1e-12, 1e-20)).moments(times, steps[top - 4]))

    def roots(curve: np.polynomial.Polynomial) -> list[float]:
        return [
            r.real for r in curve.roots().astype(complex) if r.imag == 0 and times[0] < r.real < times[-1]
        ]

    values = np.polynomial.Polynomial.fit(times, signal, 7)
    if kind == "rise":
        return float(min(roots(values - initial - float(argument))))
    heights = np.polynomial.Polynomial.fit(*_heights(times, signal, criterion), 6)
    peak = max(roots(heights.deriv()), key=heights)
    return float(peak - (values(peak) - initial) / values.deriv()(peak) if kind == "onset" else peak)


def delays(gas: ct.Solution, case: Case, criteria: Iterable[str], until: float = 10) -> list[float]:
    """The delays of one mixture by several criteria."""
    steps = case.vessel(gas, (1e-10, 1e-20)).steps(until)
    return [_locate(gas, case, criterion, steps) for criterion in criteria]


def delay(gas: ct.Solution, case: Case, until: float = 10) -> float:
    return delays(gas, case, [case.criterion], until)[0]


def sensitivities(gas: ct.Solution, case: Case, reactions: Iterable[int], until: float = 10) -> Array:
    """d ln(delay) / d ln(k), by brute force, with each reaction 2 % faster and slower."""
    factor, until = 1.02, min(until, 2 * delay(gas, case, until))
    values = []
    for reaction in reactions:
        perturbed = []
        for multiplier in (factor, 1 / factor):
            gas.set_multiplier(multiplier, reaction)
            perturbed.append(delay(gas, case, until))
        gas.set_multiplier(1, reaction)
        values.append(np.log(perturbed[0] / perturbed[1]) / (2 * np.log(factor)))
    return np.array(values)
