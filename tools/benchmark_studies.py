#!/usr/bin/env python3
"""Time perturbed ignitions and stirred sweeps: on one core beside Cantera, or with --gpu on a GPU.

It prints a table of docs/performance.md. It needs benchmark_studies, which is built by
`cmake --build build --target benchmark_studies`. With --gpu it needs no Cantera.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import support  # noqa: F401  # It must come before NumPy.

# isort: split
import numpy as np

from benchmarking.page import figure, table
from benchmarking.studies import Study
from support.program import ROOT, Mechanism

METHANE = "CH4:1, O2:2, N2:7.52"
GRI_REACTIONS = 325


def studies(ignitions: int, reactors: int) -> Iterator[Study]:
    gri30, dodecane = Mechanism.bundled("gri30"), Mechanism.bundled("dodecane")
    multipliers = np.random.default_rng(1).lognormal(0, 0.3, (ignitions, GRI_REACTIONS))
    shots = np.column_stack([np.tile([1400, 1e6], (ignitions, 1)), multipliers])
    yield Study("Perturbed ignitions, `dTdt`", gri30, "dTdt", METHANE, shots)
    yield Study("Perturbed ignitions, `rise:400`", gri30, "rise", METHANE, shots)
    feeds = np.column_stack(np.broadcast_arrays(np.linspace(550, 1100, reactors), 1e6, 1.0))
    yield Study("Jet-stirred sweep", dodecane, "isothermal", "c12h26:0.1, o2:1.85, n2:98.05", feeds)
    feeds = np.column_stack(np.broadcast_arrays(300.0, 101325.0, np.geomspace(1e-4, 1, reactors)))
    yield Study("Adiabatic sweep", gri30, "adiabatic", METHANE, feeds)


def solve(program: Path, study: Study, device: str) -> dict[str, Any]:
    command = [str(program), str(study.mechanism.path), study.kind, study.composition, device]
    found = dict(json.loads(subprocess.check_output(command, input=study.rows.tobytes())))
    if not all(found["results"]):
        raise SystemExit(f"{study.name}: {found['results'].count(0)} cells have no result")
    return found


def row_of(program: Path, study: Study, on_gpu: bool) -> list[str]:
    found, cells = solve(program, study, "gpu" if on_gpu else "cpu"), len(study.rows)
    speed = cells / found["seconds"]
    row = [study.name, f"{cells:,}", figure(found["steps"] / cells), figure(speed)]
    if on_gpu:
        return row
    picks = np.linspace(0, cells - 1, 12).astype(int)
    for tolerances in ((1e-6, 1e-10), (1e-9, 1e-15)):
        theirs, results = study.time_cantera(picks, tolerances)
        lost = f" (loses {np.isnan(results).sum()} of {len(picks)})" if np.isnan(results).any() else ""
        row += [figure(theirs) + lost, figure(speed / theirs, 2)]
    if np.nanmax(np.abs(np.array(found["results"])[picks] / results - 1)) > 1e-3:
        raise SystemExit(f"{study.name}: the results are not Cantera's")
    return row


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/benchmark_studies")
    parser.add_argument("--gpu", action="store_true")
    parser.add_argument("--ignitions", type=int, default=2000, help="how many mixtures (2000)")
    parser.add_argument("--reactors", type=int, default=256, help="how many in each sweep (256)")
    args = parser.parse_args()
    if not args.program.is_file():
        parser.error(f"{args.program} does not exist; run `cmake --build build --target benchmark_studies`")
    header = ["Study", "Cells", "Steps per cell", "Cells/s"]
    if not args.gpu:
        header += ["Cantera at our tolerances, cells/s", "Times that", "At its own, cells/s", "Times that"]
    chosen = studies(args.ignitions, args.reactors)
    print(table(header, [row_of(args.program, study, args.gpu) for study in chosen]))


if __name__ == "__main__":
    main()
