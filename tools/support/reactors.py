"""Cantera's counterparts of the reactor whose volume moves, and of the stirred reactor."""

from collections.abc import Iterable, Sequence

import cantera as ct
import numpy as np

from .cells import State
from .peer import Integrator

Moment = tuple[float, State]


class Vessel:
    """A closed reactor. Its `compression` is rows of time and volume from time 0, or a pressure rise."""

    def __init__(
        self,
        gas: ct.Solution,
        start: State,
        reactor: str,
        tolerances: tuple[float, float],
        compression: Sequence[tuple[float, float]] | float = 0,
    ):
        self.gas, self.start = gas, start
        gas.TPY = start
        self.initial_volume = gas.volume_mass
        self.integrator = Integrator(gas, reactor, tolerances)
        self.rows = np.array(compression if isinstance(compression, Sequence) else [(0, 1)], dtype=float)
        self.piston = None
        if compression:
            self.piston = ct.Wall(self.integrator.vessel, ct.Reservoir(gas, clone=True), A=1)
        if self.piston and not isinstance(compression, Sequence):
            self.piston.velocity = _Drift(gas, compression)

    def _restart(self, moment: Moment) -> float:
        """Starts again from this moment, and returns when the piston's speed next jumps."""
        self.integrator.start(moment[1])
        self.integrator.network.initial_time = moment[0]
        times, volumes = self.rows.T
        row = int(np.searchsorted(times, moment[0], side="right"))
        if self.piston and len(times) > 1:
            slope = (
                (volumes[row] - volumes[row - 1]) / (times[row] - times[row - 1]) if row < len(times) else 0
            )
            self.piston.velocity = self.initial_volume * slope / volumes[0]
        return float(times[row]) if row < len(times) else np.inf

    def moments(self, times: Iterable[float], earlier: Moment | None = None) -> list[Moment]:
        """The states at these times, from the start or from an earlier moment."""
        now = earlier or (0.0, self.start)
        corner, found = self._restart(now), []
        for time in times:
            while corner < time:
                corner = self._restart((corner, self.integrator.state_at(corner)))
            found.append((time, self.integrator.state_at(time) if time > now[0] else now[1]))
        return found

    def steps(self, until: float) -> list[Moment]:
        """The state after each of Cantera's steps."""
        found = [(0.0, self.start)]
        while found[-1][0] < until:
            corner = self._restart(found[-1])
            while found[-1][0] < until and (time := self.integrator.network.step()) < corner:
                found.append((time, self.gas.TPY))
            if found[-1][0] < until:
                found += self.moments([corner], found[-1])
        return found


class _Drift:
    """How fast the volume of a kg of unreacted gas changes, as its pressure rises isentropically."""

    def __init__(self, gas: ct.Solution, rise: float):
        self.frozen = ct.Solution(thermo="ideal-gas", species=gas.species())
        self.frozen.TPY = gas.TPY
        self.entropy, self.pressure, self.rise = gas.entropy_mass, gas.P, rise

    def __call__(self, time: float) -> float:
        gas, ratio = self.frozen, 1 + self.rise * time
        gas.SP = self.entropy, self.pressure * ratio
        return float(-gas.volume_mass * gas.cv_mass / gas.cp_mass * self.rise / ratio)


class Stirred:
    """A stirred reactor at constant pressure, which holds a kg."""

    def __init__(self, gas: ct.Solution, fixed_temperature: bool, tolerances: tuple[float, float]):
        self.gas, self.fixed_temperature = gas, fixed_temperature
        self.inlet = ct.Reservoir(gas, clone=True)
        self.integrator = Integrator(gas, "constant-pressure", tolerances)
        vessel = self.integrator.vessel
        vessel.energy_enabled = not fixed_temperature
        outlet = ct.Reservoir(gas, clone=True)
        self.flows = [ct.MassFlowController(self.inlet, vessel), ct.MassFlowController(vessel, outlet)]

    def start(self, feed: State, residence_time: float, from_feed: bool = False) -> None:
        self.inlet.phase.TPY = self.gas.TPY = feed
        self.inlet.syncState()
        if not from_feed:
            self.gas.equilibrate("TP" if self.fixed_temperature else "HP")
        for flow in self.flows:
            flow.mass_flow_rate = 1 / residence_time
        self.integrator.start(self.gas.TPY)

    def settled(
        self, feed: State, residence_time: float, from_feed: bool = False, flushes: float = 1000
    ) -> State:
        """The state after so many residence times."""
        self.start(feed, residence_time, from_feed)
        return self.integrator.state_at(flushes * residence_time)

    def swing(self, feed: State, residence_time: float) -> float:
        """The widest range of a mass fraction, from 40 to 50 residence times."""
        self.start(feed, residence_time)
        fractions = [self.integrator.state_at(time)[2] for time in residence_time * np.linspace(40, 50, 200)]
        return float(np.ptp(fractions, axis=0).max())


def blow_out_time(gas: ct.Solution, feed: State, bracket: tuple[float, float]) -> float:
    """The shortest residence time in which an adiabatic reactor burns, to 0.02 %."""
    reactor = Stirred(gas, False, (1e-8, 1e-14))
    short, long = bracket
    while long > 1.0002 * short:
        middle = float(np.sqrt(short * long))
        burns = reactor.settled(feed, middle, flushes=10000)[0] > feed[0] + 500
        short, long = (short, middle) if burns else (middle, long)
    return long
