"""Seeded states for the checks and the benchmark."""

from collections.abc import Sequence

import cantera as ct
import numpy as np

from .cells import Array, Cells, State
from .peer import Integrator

Range = tuple[float, float]


def log_uniform(rng: np.random.Generator, limits: Range, count: int) -> Array:
    return np.exp(rng.uniform(np.log(limits[0]), np.log(limits[1]), count))


def random_cells(species: Sequence[str], rng: np.random.Generator, count: int) -> Cells:
    """Every species is present, over four decades, so that every reaction runs."""
    fractions = log_uniform(rng, (1e-4, 1), count * len(species)).reshape(count, -1)
    fractions /= fractions.sum(axis=1, keepdims=True)
    return Cells(species, rng.uniform(500, 2800, count), log_uniform(rng, (1e3, 1e7), count), fractions)


def sparse_cells(species: Sequence[str], rng: np.random.Generator, count: int) -> Cells:
    """From 300 to 5,000 K. Every other cell has two species at most, and so as a rule lacks an element."""
    cells = random_cells(species, rng, count)
    for row in cells.mass_fractions[::2]:
        row[rng.permutation(len(species))[2:]] = 0
        row /= row.sum()
    return Cells(species, np.geomspace(300, 5000, count), cells.pressure, cells.mass_fractions)


def fresh(gas: ct.Solution, fuel: str, phi: float, conditions: tuple[float, float]) -> State:
    """Fuel and air without radicals, at a temperature and pressure."""
    gas.TP = conditions
    gas.set_equivalence_ratio(phi, fuel, "O2:1, N2:3.76")
    return gas.TPY


def ignition(gas: ct.Solution, start: State, reactor: str = "constant-pressure") -> tuple[float, Cells]:
    """The time to rise by 400 K, and the state after each of Cantera's steps, up to three times that."""
    integrator = Integrator(gas, reactor, (1e-6, 1e-14))
    integrator.start(start)
    time, delay, states = 0.0, np.inf, []
    while time < 3 * delay:
        time = integrator.network.step()
        gas.Y = gas.Y  # The setter zeroes the negative fractions.
        states.append(gas.TPY)
        if states[-1][0] > start[0] + 400:
            delay = min(delay, time)
        elif time > 100:
            raise ValueError(f"the mixture does not ignite from {start[0]:g} K")
    return delay, Cells.of(gas.species_names, states)


def stirred(gas: ct.Solution, pool: Cells, rng: np.random.Generator, count: int) -> Cells:
    """Cells of the pool that have each taken in up to a tenth of another, as in a transport step."""
    hosts, guests = (pool.take(rng.integers(len(pool), size=count)).states() for _ in range(2))
    mixes = zip(hosts, guests, log_uniform(rng, (1e-4, 0.1), count), strict=True)
    return Cells.of(pool.species, [blend(gas, *mix) for mix in mixes])


def blend(gas: ct.Solution, host: State, guest: State, share: float) -> State:
    """The adiabatic mixture in which the guest has that share of the mass, at the host's pressure."""
    gas.TPY = guest
    guest_enthalpy = gas.enthalpy_mass
    gas.TPY = host
    enthalpy = gas.enthalpy_mass + share * (guest_enthalpy - gas.enthalpy_mass)
    gas.HPY = enthalpy, host[1], host[2] + share * (guest[2] - host[2])
    return gas.TPY
