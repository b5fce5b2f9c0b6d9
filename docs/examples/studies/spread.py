"""How far the uncertainty of a mechanism's rates spreads an ignition delay."""

import argparse

import numpy as np
from numpy.typing import NDArray

import chemlanes

Array = NDArray[np.float64]


def sample_multipliers(samples: int, reactions: int, factor: float) -> Array:
    """Log-normal, with 95 % of each rate within `factor` of its own. A real study has one for each."""
    return np.exp(np.random.default_rng(1).normal(0, np.log(factor) / 2, (samples, reactions)))


def fresh_mixture(mechanism: chemlanes.Mechanism, fuel: str, temperature: float) -> chemlanes.Cells:
    fractions = chemlanes.mixture(mechanism, fuel=fuel, phi=1)
    return chemlanes.Cells(temperature=temperature, pressure=1e6, mass_fractions=fractions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mechanism", default="gri30")
    parser.add_argument("--fuel", default="CH4", help="it is mixed with air at 10 bar")
    parser.add_argument("--temperature", type=float, default=1400, help="in K")
    parser.add_argument("--samples", type=int, default=2000)
    parser.add_argument("--factor", type=float, default=2, help="the uncertainty of every rate")
    parser.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    parser.add_argument("--output", help="a .npz file for the multipliers and the delays")
    options = parser.parse_args()

    solver = chemlanes.Solver(options.mechanism, reactor="constant-volume", threads=0, device=options.device)
    cell = fresh_mixture(solver.mechanism, options.fuel, options.temperature)
    nominal = chemlanes.ignition_delays(solver, cell, sensitivities=True)
    assert nominal.sensitivities is not None

    # One state and many rows of multipliers make as many cells.
    multipliers = sample_multipliers(options.samples, solver.mechanism.reaction_count, options.factor)
    delays = chemlanes.ignition_delays(solver, cell, rate_multipliers=multipliers).delay
    if np.isnan(delays).any():
        raise SystemExit(f"{np.isnan(delays).sum()} of the perturbed mixtures did not ignite")

    low, median, high = 1e6 * np.percentile(delays, [2.5, 50, 97.5])
    print(f"delay: {1e6 * nominal.delay:.4g} us; perturbed {median:.4g}, 95 % in {low:.4g} to {high:.4g}")
    # To first order, each reaction adds its sensitivity squared to the variance of ln(delay).
    variances = (nominal.sensitivities * np.log(options.factor) / 2) ** 2
    print(f"deviation of ln(delay): {np.log(delays).std():.3f}; to first order {variances.sum() ** 0.5:.3f}")
    for reaction in np.argsort(-variances)[:5]:
        print(f"  {variances[reaction] / variances.sum():4.0%} of the variance from reaction {reaction}")
    if options.output:
        np.savez(options.output, multipliers=multipliers, delays=delays)


if __name__ == "__main__":
    main()
