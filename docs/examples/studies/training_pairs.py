"""Makes pairs of a state and its change over one time step, to train a surrogate of the chemistry.

A network learns ((Y + dY)^0.1 - Y^0.1) / 0.1, a Box-Cox transform that gives a radical at 1e-15 about the
weight of a major species. Such labels need a far smaller atol than a flow solver does.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import chemlanes

Array = NDArray[np.float64]

POWER = 0.1
FLOOR = 1e-20
"""Smaller mass fractions count as this, since the transform is infinitely steep at zero."""
ATOL = FLOOR
"""The solver controls a fraction's relative error only down to atol."""


def transform(mass_fractions: Array) -> Array:
    return np.asarray(np.maximum(mass_fractions, FLOOR) ** POWER / POWER)


def sample_states(solver: chemlanes.Solver, fuel: str, mixtures: int) -> tuple[Array, Array]:
    """Temperatures and mass fractions along the ignitions of random mixtures in air at 1 atm."""
    random = np.random.default_rng(1)
    fresh = chemlanes.Cells(
        temperature=random.uniform(1100, 1800, mixtures),
        pressure=101325.0,
        mass_fractions=chemlanes.mixture(solver.mechanism, fuel=fuel, phi=random.uniform(0.5, 2, mixtures)),
    )
    history = chemlanes.histories(solver, fresh, np.geomspace(1e-8, 1e-1, 50))
    return history.temperature.ravel(), history.mass_fractions.reshape(history.temperature.size, -1)


def labels(solver: chemlanes.Solver, temperature: Array, mass_fractions: Array, dt: float) -> Array:
    advanced = mass_fractions.copy()
    cells = chemlanes.Cells(temperature=temperature.copy(), pressure=101325.0, mass_fractions=advanced)
    if solver.advance(cells, dt).failed:
        raise SystemExit("some cells failed, so their labels are wrong")
    return transform(advanced) - transform(mass_fractions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="the .npz file to write")
    parser.add_argument("--mechanism", default="gri30")
    parser.add_argument("--fuel", default="CH4")
    parser.add_argument("--mixtures", type=int, default=200, help="each gives 50 pairs")
    parser.add_argument("--dt", type=float, default=1e-6, help="in s")
    options = parser.parse_args()

    mechanism = chemlanes.Mechanism(options.mechanism)
    solver = chemlanes.Solver(mechanism, atol=ATOL, threads=0)
    temperature, mass_fractions = sample_states(solver, options.fuel, options.mixtures)
    np.savez(
        options.output,
        species=mechanism.species_names,
        temperature=temperature,
        mass_fractions=mass_fractions,
        labels=labels(solver, temperature, mass_fractions, options.dt),
    )

    # Some of the pairs again, far more exactly, show what each atol would cost the labels.
    some = temperature[::7], mass_fractions[::7], options.dt
    exact = labels(chemlanes.Solver(mechanism, rtol=1e-10, atol=1e-4 * ATOL, threads=0), *some)
    print(f"{temperature.size} pairs, whose labels have a standard deviation of {exact.std():.2g}")
    for atol in (1e-10, 1e-15, ATOL):
        error = np.abs(labels(chemlanes.Solver(mechanism, atol=atol, threads=0), *some) - exact)
        print(f"atol {atol:g}: the worst label is off by {error.max():.2g}")


if __name__ == "__main__":
    main()
