#!/usr/bin/env python3
"""Write Cantera's answers for the tests to tests/reference/data, and its answer for the demo to inputs/."""

import argparse
import dataclasses
import textwrap
from collections.abc import Iterator, Mapping

import cantera as ct
import numpy as np

from support import delays, peer, samples, studies
from support.cells import Array, Cells
from support.delays import Case
from support.hard_cells import HARD_CELLS
from support.program import ROOT, Mechanism

Record = Mapping[str, str | float | Array]

# name: file, fuel, and the temperature and pressure of the fresh gas.
MECHANISMS = {
    "h2o2": ("mechanisms/h2o2.yaml", "H2", (1100, 1e5)),
    "gri30": ("mechanisms/gri30.yaml", "CH4", (1400, 1e5)),
    "dodecane": ("mechanisms/dodecane.yaml", "c12h26", (1100, 2e6)),
    "every-form": ("tests/kinetics/every-form.yaml", "H2", (1100, 2e5)),
}
IONS = "tests/reference/ions.yaml"
# mechanism: the moles, temperature and pressure of each mixture that is brought to equilibrium.
EQUILIBRIA = {
    "gri30": [
        ("CH4:1, O2:2, N2:7.52", 300, 101325),
        ("CH4:0.1, O2:2, N2:7.52, AR:0.1", 500, 1e7),
        ("C3H8:8, O2:5, N2:18.8", 800, 2e6),
        ("H2:2, O2:1", 5000, 1e4),
        ("CO2:1", 3000, 1e5),
        ("NH3:1", 600, 1e5),
    ],
    "ions": [("H2:2, O2:1, N2:3.76", 300, 1e5), ("H2:3, O2:1", 3500, 1e5), ("O2:1, N2:1", 4000, 1e4)],
}
# name: mechanism, fuel, and each mixture's equivalence ratio, temperature and pressure.
IGNITIONS = {
    "hydrogen": ("h2o2", "H2", [(1, 1200, 1e5), (0.5, 950, 1e5), (2, 1050, 2e6)]),
    "syngas": ("gri30", "H2:1, CO:1", [(1, 1100, 1e5), (0.6, 1020, 1e6)]),
    "methane": ("gri30", "CH4", [(1, 1500, 1e5), (0.6, 1100, 2e6)]),
    "dodecane": ("dodecane", "c12h26", [(1, 1200, 1e6), (0.7, 800, 4e6)]),
}
# None is close to 1, where a small error in the delay is a large one in the state.
DELAYS = (0.1, 0.3, 3, 10, 100, 1000, 10000)
# The temperature and pressure of an ignition in calls of a nanosecond. Hydrogen takes a million of them,
# and some of dodecane's radicals fall apart in far less than one.
NANOSECOND = {"h2o2": (970, 1e5), "dodecane": (1600, 1e5)}
# mechanism: mixtures for the `ignition` command, of which a small mechanism's first gets sensitivities.
DELAY_CASES = {
    "h2o2": [
        Case("H2", 1100, 1e5),
        Case("H2", 950, 1e5, 0.5, "constant-volume", "dpdt"),
        Case("H2", 1000, 1e5),
        Case("H2", 1500, 1e5, criterion="max:OH"),
        Case("H2", 900, 2e6, 2, "constant-density-enthalpy"),
    ],
    "gri30": [Case("CH4", 1400, 1e6), Case("CH4", 1000, 2e6, 0.5, "constant-volume")],
    "dodecane": [Case("c12h26", t, 2e6, reactor=r) for r in peer.REACTORS[:2] for t in (653, 820, 950)],
}


def spell(value: str | float | Array, digits: int) -> str:
    if isinstance(value, np.ndarray):
        return "[" + ", ".join(spell(item, digits) for item in value) + "]"
    return value if isinstance(value, str) else f"{value:.{digits}g}"


def file_of(name: str) -> str:
    if name == "ions":
        return IONS
    return MECHANISMS[name][0] if name in MECHANISMS else f"tests/hard-cells/{name}.yaml"


def write(name: str, mechanism: str | None, records: Iterator[Record], digits: int) -> None:
    lines = [f"# Written by tools/make_references.py with Cantera {ct.__version__}. Units are SI, with kmol."]
    if mechanism:
        lines.append(f"mechanism: {file_of(mechanism)}")
    lines.append("cells:")
    for record in records:
        for index, (key, value) in enumerate(record.items()):
            text = f"{'    ' if index else '  - '}{key}: {spell(value, digits)}"
            lines += textwrap.wrap(text, 110, subsequent_indent=" " * 6, break_on_hyphens=False)
    (ROOT / f"tests/reference/data/{name}.yaml").write_text("\n".join(lines) + "\n")


def load(name: str) -> ct.Solution:
    return peer.load(Mechanism(ROOT / file_of(name)))


def shortened(cells: Cells) -> Cells:
    """Nearby cells whose numbers are short, so that both codes start from exactly the same state."""
    round_off = np.vectorize(lambda value: float(f"{value:.7g}") if value > 1e-30 else 0.0)
    arrays = (cells.temperature, cells.pressure, cells.mass_fractions)
    return Cells(cells.species, *(round_off(array) for array in arrays))


def inputs(cells: Cells) -> list[Record]:
    return [dict(zip(("temperature", "pressure", "mass-fractions"), s, strict=True)) for s in cells.states()]


def reacting(gas: ct.Solution, name: str, count: int) -> Cells:
    """Stirred cells that are evenly spaced along Cantera's steps through a lean ignition."""
    _, fuel, conditions = MECHANISMS[name]
    _, history = samples.ignition(gas, samples.fresh(gas, fuel, 0.8, conditions))
    cells = samples.stirred(gas, history, np.random.default_rng(1), 20 * count)
    return shortened(cells.take(np.argsort(cells.temperature)[10::20]))


def rates(name: str) -> Iterator[Record]:
    gas = load(name)
    count = 8 if gas.n_species < 20 else 2
    random = shortened(samples.random_cells(gas.species_names, np.random.default_rng(1), count))
    # A fresh mixture has concentrations that are exactly zero.
    fresh = samples.fresh(gas, MECHANISMS[name][1], 1, MECHANISMS[name][2])
    cells = shortened(Cells.of(random.species, [*random.states(), *reacting(gas, name, 1).states(), fresh]))
    found = peer.rates(gas, cells)
    for index, cell in enumerate(inputs(cells)):
        yield {
            **cell,
            "production-rates": found.production[index],
            "gross-production-rates": spell(found.gross_production[index], 3),
            "heat-release-rate": found.heat_release[index],
            "gross-heat-release-rate": spell(found.gross_heat_release[index], 3),
            "chemical-time": found.chemical_time[index],
        }


def transport(name: str) -> Iterator[Record]:
    """Random states, of which two are outside the fits' range, then a fresh and a reacting gas."""
    gas = load(name)
    random = samples.random_cells(gas.species_names, np.random.default_rng(2), 4 if gas.n_species < 20 else 2)
    random.temperature[:2] = 200, 4000
    fresh = samples.fresh(gas, MECHANISMS[name][1], 1, (300, 1e5))
    cells = shortened(Cells.of(random.species, [*random.states(), fresh, *reacting(gas, name, 1).states()]))
    found = peer.transport(gas, cells)
    for index, cell in enumerate(inputs(cells)):
        yield {**cell, **{key.replace("_", "-"): values[index] for key, values in found.items()}}


def properties(name: str) -> Iterator[Record]:
    gas = load(name)
    random = samples.random_cells(gas.species_names, np.random.default_rng(2), 4 if gas.n_species < 20 else 1)
    fresh = samples.fresh(gas, MECHANISMS[name][1], 1, MECHANISMS[name][2])
    cells = shortened(Cells.of(random.species, [*random.states(), fresh]))
    for state, cell in zip(cells.states(), inputs(cells), strict=True):
        gas.TPY = state
        yield {
            **cell,
            "mass-fractions": gas.Y,  # Partial densities are made of these, so they must sum to one.
            "density": gas.density,
            "entropy": gas.entropy_mass,
            "sound-speed": gas.sound_speed,
            "species-cp": gas.partial_molar_cp / gas.molecular_weights,
            "mole-fractions": gas.X,
            "forward-rates": gas.forward_rates_of_progress,
            "reverse-rates": gas.reverse_rates_of_progress,
        }


def equilibria(name: str) -> Iterator[Record]:
    gas, states = load(name), []
    for moles, kelvin, pascal in EQUILIBRIA[name]:
        gas.TPX = kelvin, pascal, moles
        states.append(gas.TPY)
    cells = shortened(Cells.of(gas.species_names, states))
    for held in peer.HELD:
        for start, end in zip(inputs(cells), inputs(peer.equilibrium(gas, cells, held)), strict=True):
            fractions = np.asarray(end["mass-fractions"])
            end = {**end, "mass-fractions": spell(np.where(fractions > 1e-14, fractions, 0), 7)}
            yield {"held": held, **start, **{f"final-{key}": end[key] for key in end}}


def advanced(name: str) -> Iterator[Record]:
    gas = load(name)
    cells = reacting(gas, name, 8 if gas.n_species < 20 else 4)
    dt = np.resize([1e-7, 1e-6, 1e-5, 1e-3], len(cells))
    for reactor in peer.REACTORS:
        ends = peer.Integrator.tight(gas, reactor).advance(cells, dt)
        for start, end, time in zip(inputs(cells), inputs(ends), dt, strict=True):
            yield {"reactor": reactor, "dt": time, **start, **{f"final-{key}": end[key] for key in end}}


def ignitions(name: str) -> Iterator[Record]:
    mechanism, fuel, mixtures = IGNITIONS[name]
    gas = load(mechanism)
    states = [samples.fresh(gas, fuel, phi, (kelvin, pascal)) for phi, kelvin, pascal in mixtures]
    cells = shortened(Cells.of(gas.species_names, states))
    for index, (state, cell) in enumerate(zip(cells.states(), inputs(cells), strict=True)):
        reactor = peer.REACTORS[index]
        delay = float(f"{samples.ignition(gas, state, reactor)[0]:.3g}")
        times = delay * np.array(DELAYS)
        # One integration passes through all the times, so it cannot itself step over the ignition.
        integrator = peer.Integrator.tight(gas, reactor)
        integrator.start(state)
        ends = np.array([integrator.state_at(time)[0] for time in times])
        yield {"reactor": reactor, **cell, "delay": delay, "times": times, "final-temperatures": ends}


def short_calls(name: str) -> Iterator[Record]:
    """States along one ignition, after so many of 10,000 calls that together take two delays."""
    _, fuel, conditions = MECHANISMS[name]
    gas = load(name)
    cells = shortened(Cells.of(gas.species_names, [samples.fresh(gas, fuel, 1, conditions)]))
    (start,) = cells.states()
    dt = float(f"{samples.ignition(gas, start)[0] / 5000:.3g}")
    integrator = peer.Integrator(gas, "constant-pressure", (1e-13, 1e-24))
    integrator.start(start)
    for calls in (0, 2500, 4500, 5000, 5500, 7500, 10000):
        (state,) = inputs(Cells.of(gas.species_names, [integrator.state_at(calls * dt) if calls else start]))
        yield {"calls": calls, "dt": dt, **state}


def nanosecond_calls(name: str) -> Iterator[Record]:
    """A fresh gas, and the time in which it gets 400 K hotter."""
    gas = load(name)
    cells = shortened(
        Cells.of(gas.species_names, [samples.fresh(gas, MECHANISMS[name][1], 1, NANOSECOND[name])])
    )
    (start,), (cell,) = cells.states(), inputs(cells)
    integrator = peer.Integrator(gas, "constant-pressure", (1e-13, 1e-24))
    integrator.start(start)
    time, kelvin, target = 0.0, start[0], start[0] + 400
    while target > gas.T:
        time, kelvin = integrator.network.time, gas.T
        integrator.network.step()
    yield {**cell, "delay": np.interp(target, [kelvin, gas.T], [time, integrator.network.time])}


def cold_traces(name: str) -> Iterator[Record]:
    """Cold fresh gas with a trace of every species, as a flow solver's rounding leaves it."""
    gas, rng = load(name), np.random.default_rng(1)
    states, times = [], np.tile([1e-9, 1e-8, 1e-6, 1e-4], 3)
    for trace in np.repeat([1e-11, 1e-15, 1e-20], 4):
        kelvin, pascal, fractions = samples.fresh(gas, MECHANISMS[name][1], 1, (rng.uniform(280, 500), 1e5))
        states.append((kelvin, pascal, fractions + trace * rng.random(gas.n_species)))
    cells = shortened(Cells.of(gas.species_names, states))
    ends = peer.Integrator(gas, "constant-pressure", (1e-10, 1e-28)).advance(cells, times)
    for start, end, dt in zip(inputs(cells), inputs(ends), times, strict=True):
        yield {**start, "dt": dt, "final-mass-fractions": end["mass-fractions"]}


def peaks(name: str) -> Iterator[Record]:
    gas = load(name)
    for index, case in enumerate(DELAY_CASES[name]):
        record = {key: value for key, value in dataclasses.asdict(case).items() if value}
        record["delay"] = delays.delay(gas, case)
        if index == 0 and gas.n_reactions < 100:
            record["sensitivities"] = delays.sensitivities(gas, case, range(gas.n_reactions)).round(5)
        yield record


def hard_cells() -> Iterator[Record]:
    for cell in HARD_CELLS:
        start, end = inputs(cell.solve())
        yield {
            **{key: getattr(cell, key) for key in ("kind", "mechanism", "reactor", "dt", "calls")},
            **dict(zip(("rtol", "atol"), cell.tolerances, strict=True)),
            "energy-source": cell.energy_source,
            **start,
            **{f"final-{key}": end[key] for key in end},
        }


def demo() -> None:
    """The case of inputs/methane.yaml."""
    gas = load("gri30")
    phis, temperatures = np.linspace(0.6, 2, 8), np.linspace(1200, 1950, 16)
    states = [samples.fresh(gas, "CH4", phi, (kelvin, ct.one_atm)) for phi in phis for kelvin in temperatures]
    cells = Cells.of(gas.species_names, states)
    ends = peer.Integrator.tight(gas, "constant-pressure").advance(cells, np.full(len(cells), 1e-3))
    ends.write(ROOT / "inputs/methane-reference.h5", shape=(len(phis), len(temperatures)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", choices=["tests", "hard-cells", "studies", "transport", "properties", "demo"]
    )
    only = parser.parse_args().only
    if only in (None, "tests", "hard-cells"):
        write("hard-cells", None, hard_cells(), digits=11)
    if only in (None, "tests", "studies"):
        for name in studies.SHOTS:
            write(f"shots-{name}", name, studies.shots(load(name), name), digits=10)
        for name in studies.HISTORIES:
            write(f"histories-{name}", name, studies.histories(load(name), name), digits=11)
        for name in studies.FEEDS:
            write(f"stirred-{name}", name, studies.stirred(load(name), name), digits=10)
    if only in (None, "tests", "transport"):
        for name in ("h2o2", "gri30"):
            write(f"transport-{name}", name, transport(name), digits=9)
    if only in (None, "tests", "properties"):
        for name in ("gri30", "dodecane", "every-form"):
            write(f"properties-{name}", name, properties(name), digits=13)
        for name in EQUILIBRIA:
            write(f"equilibrium-{name}", name, equilibria(name), digits=10)
    if only in (None, "tests"):
        for name in MECHANISMS:
            write(f"rates-{name}", name, rates(name), digits=14)
            write(f"advanced-{name}", name, advanced(name), digits=9)
        for name, (mechanism, _, _) in IGNITIONS.items():
            write(f"ignition-{name}", mechanism, ignitions(name), digits=9)
        for name in ("h2o2", "gri30"):
            write(f"short-calls-{name}", name, short_calls(name), digits=10)
        for name in NANOSECOND:
            write(f"nanosecond-calls-{name}", name, nanosecond_calls(name), digits=10)
        write("cold-traces-gri30", "gri30", cold_traces("gri30"), digits=9)
        for name in DELAY_CASES:
            write(f"delays-{name}", name, peaks(name), digits=7)
    if only in (None, "demo"):
        demo()


if __name__ == "__main__":
    main()
