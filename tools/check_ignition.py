#!/usr/bin/env python3
"""Hold the program's ignition delays and leading sensitivities against Cantera's.

It fails if a delay is off by 0.1 %, or one of the ten leading sensitivities by 2 %.
"""

import csv
import sys
import tempfile
from pathlib import Path

import numpy as np

from support import delays, peer
from support.delays import Case
from support.program import Mechanism, Program, argument_parser

DELAY_LIMIT, SENSITIVITY_LIMIT = 1e-3, 0.02
LEADING = 10

# name: file in the corpus, fuel, pressure, the temperatures of the delays, and that of the sensitivities.
FUELS = {
    "hydrogen": ("h2o2.yaml", "H2", 101325, (900, 950, 1000, 1200, 1600), 1000),
    "methane": ("gri30.yaml", "CH4", 1e6, (1000, 1200, 1500, 1900), 1400),
    "heptane": ("nheptane-lu88.yaml", "nc7h16", 2e6, (650, 700, 750, 800, 850, 900, 950, 1000, 1200), 800),
}


def table(program: Program, mechanism: Mechanism, case: Case, sensitivity: bool) -> list[dict[str, str]]:
    """The rows of the delays, or of the sensitivities."""
    options = ["--fuel", case.fuel, "-T", str(case.temperature), "-p", str(case.pressure)]
    options += ["--reactor", case.reactor, *(["--sensitivity"] if sensitivity else [])]
    with tempfile.TemporaryDirectory() as folder:
        program.call("ignition", *mechanism.arguments(), "-o", Path(folder, "out.csv"), *options)
        with Path(folder, "out-sensitivity.csv" if sensitivity else "out.csv").open(newline="") as file:
            return list(csv.DictReader(file))


def delay_error(program: Program, mechanism: Mechanism, cases: list[Case]) -> float:
    gas = peer.load(mechanism)
    found = np.array([float(table(program, mechanism, case, False)[0]["delay"] or "inf") for case in cases])
    return float(np.abs(found / [delays.delay(gas, case) for case in cases] - 1).max())


def sensitivity_error(program: Program, mechanism: Mechanism, case: Case, every_reaction: bool) -> float:
    rows = table(program, mechanism, case, True)[: None if every_reaction else LEADING]
    found = np.array([float(row["sensitivity"]) for row in rows])
    expected = delays.sensitivities(peer.load(mechanism), case, [int(row["reaction"]) for row in rows])
    leading = np.argsort(-np.abs(expected))[:LEADING]
    return float(np.abs(found[leading] / expected[leading] - 1).max())


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds mechanisms/")
    parser.add_argument("--only", choices=FUELS)
    parser.add_argument(
        "--every-reaction", action="store_true", help="let Cantera rank them all, not only the program's ten"
    )
    arguments = parser.parse_args()
    passed = True
    for name, (file, fuel, pressure, temperatures, chosen) in FUELS.items():
        if arguments.only not in (None, name):
            continue
        mechanism = Mechanism(arguments.corpus / "mechanisms" / file)
        cases = [
            Case(fuel, t, pressure, reactor=reactor) for reactor in peer.REACTORS[:2] for t in temperatures
        ]
        delay = delay_error(arguments.program, mechanism, cases)
        case = Case(fuel, chosen, pressure)
        sensitivity = sensitivity_error(arguments.program, mechanism, case, arguments.every_reaction)
        print(f"{name:<9} worst errors: {len(cases)} delays {delay:.1e}, sensitivities {sensitivity:.1e}")
        passed = passed and delay <= DELAY_LIMIT and sensitivity <= SENSITIVITY_LIMIT
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
