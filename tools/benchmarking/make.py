"""Makes a field from its recipe, with Cantera. The order of the random draws is part of each recipe."""

import cantera as ct
import numpy as np

from support import peer, samples
from support.cells import Cells, State
from support.program import Mechanism

from .fields import RECIPES, Field, Recipe

SPARSE_ABOVE = 200
"""With more species, Cantera's dense solver takes too long."""


class Maker:
    """Has a method for each kind of field."""

    def __init__(self, recipe: Recipe, mechanism: Mechanism) -> None:
        self.recipe, self.gas, self.rng = recipe, peer.load(mechanism), np.random.default_rng(1)

    def ignition(self) -> list[State]:
        """States at even times along one stoichiometric ignition at constant volume."""
        start = self._mixture(self.recipe.temperature, 1)
        integrator = self.integrator("constant-volume", (1e-9, 1e-18))
        integrator.start(start)
        times = np.linspace(0, self.recipe.duration, self.recipe.cells)
        return [start, *map(integrator.state_at, times[1:])]

    def fresh(self) -> list[State]:
        """Mixtures without radicals."""
        return [
            self._mixture(self._temperature(), self.rng.uniform(0.5, 2)) for _ in range(self.recipe.cells)
        ]

    def stirred(self) -> list[State]:
        """States from twelve ignitions, each of which has taken in up to a tenth of another."""
        pool: list[State] = []
        for _ in range(12):
            pool += self._history(self._mixture(self._temperature(), self._log_uniform(0.4, 2.5)))
        states = []
        for _ in range(self.recipe.cells):
            share = self._log_uniform(1e-4, 0.1)
            host, guest = (pool[self.rng.integers(len(pool))] for _ in range(2))
            states.append(samples.blend(self.gas, host, guest, share))
        return states

    def flame(self) -> list[State]:
        """States at random places between the grid points of a lean premixed flame."""
        gas = ct.Solution(f"{self.recipe.gas.file}.yaml")  # Unlike self.gas, it has a transport model.
        samples.fresh(gas, self.recipe.gas.fuel, 0.9, (self.recipe.temperature, self.recipe.gas.pressure))
        flame = ct.FreeFlame(gas, width=0.03)
        flame.set_refine_criteria(ratio=3, slope=0.1, curve=0.2)
        flame.solve(loglevel=0, auto=True)
        profiles = np.vstack([flame.T, flame.Y[[gas.species_index(name) for name in self.gas.species_names]]])
        places = self.rng.uniform(0, len(flame.grid) - 1, self.recipe.cells)
        rows = np.transpose([np.interp(places, np.arange(len(profile)), profile) for profile in profiles])
        return [(row[0], self.recipe.gas.pressure, row[1:]) for row in rows]

    def cold(self) -> list[State]:
        """A tenth are a flame's states, and the rest its fresh gas with a trace of one of those."""
        flame = self.flame()
        fresh = self._mixture(self.recipe.temperature, 0.9)
        shares = [1 if i % 10 == 0 else self._log_uniform(1e-16, 1e-6) for i in range(len(flame))]
        return [samples.blend(self.gas, fresh, *guest) for guest in zip(flame, shares, strict=True)]

    def integrator(self, reactor: str, tolerances: tuple[float, float]) -> peer.Integrator:
        return peer.Integrator(self.gas, reactor, tolerances, sparse=self.gas.n_species > SPARSE_ABOVE)

    def _history(self, start: State) -> list[State]:
        """The state after each of Cantera's steps, which crowd where the gas reacts."""
        integrator = self.integrator("constant-pressure", (1e-6, 1e-14))
        integrator.vessel.volume = 1 / self.gas.density
        states = [start]
        while integrator.network.time < self.recipe.duration:
            integrator.network.step()
            states.append(self.gas.TPY)
        return states

    def _mixture(self, temperature: float, phi: float) -> State:
        return samples.fresh(self.gas, self.recipe.gas.fuel, phi, (temperature, self.recipe.gas.pressure))

    def _temperature(self) -> float:
        return self.recipe.temperature * self.rng.uniform(0.8, 1.2)

    def _log_uniform(self, low: float, high: float) -> float:
        return float(samples.log_uniform(self.rng, (low, high), 1)[0])


def make_field(name: str, mechanism: Mechanism) -> Field:
    recipe = RECIPES[name]
    maker = Maker(recipe, mechanism)
    cells = Cells.of(maker.gas.species_names, getattr(maker, recipe.kind)())
    fractions = cells.mass_fractions
    np.maximum(fractions, 0, out=fractions)
    fractions /= fractions.sum(axis=1, keepdims=True)
    reference = maker.integrator(recipe.reactor, (1e-11, 1e-18)).advance(
        cells, np.full(len(cells), recipe.dt)
    )
    return Field(name, mechanism, cells, reference)
