#!/usr/bin/env python3
"""Hold the program's ignition delays, leading sensitivities and stirred reactors against Cantera's.

It fails if a delay is off by 0.1 %, one of the ten leading sensitivities by 2 %, a stirred state by 50
tolerance units, or the blow-out time by 1 %.
"""

import csv
import dataclasses
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from support import delays, peer, reactors
from support.cells import ATOL, RTOL
from support.delays import Case
from support.program import Mechanism, Program, argument_parser
from support.studies import RIGID, STROKE

DELAY_LIMIT, SENSITIVITY_LIMIT, STIRRED_LIMIT, BLOW_OUT_LIMIT = 1e-3, 0.02, 50, 0.01
LEADING = 10
HEPTANE = "nheptane-lu88.yaml"

# name: file in the corpus, fuel, pressure, the temperatures of the delays, that of the sensitivities and of
# the other criteria, and that before a compression.
FUELS = {
    "hydrogen": ("h2o2.yaml", "H2", 101325, (900, 950, 1000, 1200, 1600), 1000, 400),
    "methane": ("gri30.yaml", "CH4", 1e6, (1000, 1200, 1500, 1900), 1400, 480),
    "heptane": (HEPTANE, "nc7h16", 2e6, (650, 700, 750, 800, 850, 900, 950, 1000, 1200), 800, 320),
}
CRITERIA = ("dTdt", "dpdt", "max:OH", "slope:OH", "onset:OH", "rise:400")
Rows = list[dict[str, str]]


def call(
    program: Program, command: str, mechanism: Mechanism, options: Sequence[str], table: str = ""
) -> Rows:
    """The rows of the result, or of the table beside it."""
    with tempfile.TemporaryDirectory() as folder:
        program.call(command, *mechanism.arguments(), "-o", Path(folder, "out.csv"), *options)
        with Path(folder, f"out{table}.csv").open(newline="") as file:
            return list(csv.DictReader(file))


def ignite(program: Program, mechanism: Mechanism, case: Case, sensitivity: bool = False) -> Rows:
    options = ["--fuel", case.fuel, "-T", str(case.temperature), "-p", str(case.pressure)]
    options += ["--reactor", case.reactor, "--criterion", case.criterion]
    options += ["--pressure-rise", str(case.pressure_rise)] if case.pressure_rise else []
    if sensitivity:
        return call(program, "ignition", mechanism, [*options, "--sensitivity"], "-sensitivity")
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        csv.writer(file).writerows([("time", "volume"), *case.volume])
        file.flush()
        return call(
            program, "ignition", mechanism, options + (["--volume", file.name] if case.volume else [])
        )


def delay_error(
    program: Program, mechanism: Mechanism, cases: Sequence[Case], criteria: Sequence[str] = ("dTdt",)
) -> float:
    gas, errors = peer.load(mechanism), []
    for case in cases:
        variants = [dataclasses.replace(case, criterion=criterion) for criterion in criteria]
        found = np.array([float(ignite(program, mechanism, each)[0]["delay"] or "inf") for each in variants])
        # A drift goes on to compress the burnt gas, so there Cantera stops soon after the ignition.
        until = 3 * min(found[0], 10) if case.pressure_rise else 10
        errors.append(np.abs(found / delays.delays(gas, case, criteria, until) - 1).max())
    return float(np.max(errors))


def sensitivity_error(program: Program, mechanism: Mechanism, case: Case, every_reaction: bool) -> float:
    rows = ignite(program, mechanism, case, True)[: None if every_reaction else LEADING]
    found = np.array([float(row["sensitivity"]) for row in rows])
    expected = delays.sensitivities(peer.load(mechanism), case, [int(row["reaction"]) for row in rows])
    leading = np.argsort(-np.abs(expected))[:LEADING]
    return float(np.abs(found[leading] / expected[leading] - 1).max())


def check_fuel(program: Program, folder: Path, name: str, every_reaction: bool) -> bool:
    file, fuel, pressure, temperatures, chosen, cold = FUELS[name]
    mechanism = Mechanism(folder / file)
    plain = [Case(fuel, t, pressure, reactor=reactor) for reactor in peer.REACTORS[:2] for t in temperatures]
    shot = Case(fuel, chosen, pressure, reactor=RIGID)
    moving = [
        dataclasses.replace(shot, pressure_rise=20),
        Case(fuel, cold, 1e5, reactor=RIGID, volume=STROKE),
    ]
    errors = [
        delay_error(program, mechanism, plain),
        delay_error(program, mechanism, [shot], CRITERIA),
        delay_error(program, mechanism, moving, CRITERIA),
    ]
    sensitivity = sensitivity_error(program, mechanism, Case(fuel, chosen, pressure), every_reaction)
    print(
        f"{name:<9} worst errors: {len(plain)} delays {errors[0]:.1e}, every criterion {errors[1]:.1e}, "
        f"with a moving volume {errors[2]:.1e}, sensitivities {sensitivity:.1e}",
        flush=True,
    )
    return bool(np.max(errors) <= DELAY_LIMIT and sensitivity <= SENSITIVITY_LIMIT)


def sweep_error(program: Program, mechanism: Mechanism) -> float:
    """In tolerance units of the mass fractions, over a jet-stirred reactor's cool flame and beyond."""
    gas, composition = peer.load(mechanism), "nc7h16:0.1, o2:1.1, n2:98.8"
    options = ["--composition", composition, "-T", "550:1100:23", "-p", "10bar", "--residence-time", "1s"]
    reactor, errors = reactors.Stirred(gas, True, (1e-9, 1e-18)), []
    for row in call(program, "stirred", mechanism, [*options, "--fixed-temperature"]):
        masses = gas.molecular_weights * [float(row[f"X_{name}"] or "nan") for name in gas.species_names]
        gas.TPX = float(row["inlet_temperature"]), float(row["pressure"]), composition
        expected = reactor.settled(gas.TPY, 1)[2]
        errors.append(np.abs(masses / masses.sum() - expected) / (ATOL + RTOL * np.abs(expected)))
    return float(np.max(errors))


def blow_out_error(program: Program, mechanism: Mechanism) -> float:
    gas, case = peer.load(mechanism), Case("CH4", 300, 101325)
    expected = reactors.blow_out_time(gas, case.start(gas), (1e-5, 1e-3))
    times = f"{0.98 * expected}:{1.02 * expected}:201"
    rows = call(program, "stirred", mechanism, ["--fuel", case.fuel, "-T", "300", "--residence-time", times])
    burning = [float(row["residence_time"]) for row in rows if row["status"] == "0"]
    return abs(min(burning, default=np.inf) / expected - 1)


def check_stirred(program: Program, folder: Path) -> bool:
    sweep = sweep_error(program, Mechanism(folder / HEPTANE))
    blow_out = blow_out_error(program, Mechanism(folder / "gri30.yaml"))
    print(f"stirred   worst errors: heptane sweep {sweep:.2g} units, methane's blow-out time {blow_out:.1e}")
    return sweep <= STIRRED_LIMIT and blow_out <= BLOW_OUT_LIMIT


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds mechanisms/")
    parser.add_argument("--only", choices=[*FUELS, "stirred"])
    parser.add_argument(
        "--every-reaction", action="store_true", help="let Cantera rank them all, not only the program's ten"
    )
    arguments = parser.parse_args()
    program, folder = arguments.program, arguments.corpus / "mechanisms"
    passed = [
        check_fuel(program, folder, name, arguments.every_reaction)
        for name in FUELS
        if arguments.only in (None, name)
    ]
    if arguments.only in (None, "stirred"):
        passed.append(check_stirred(program, folder))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
