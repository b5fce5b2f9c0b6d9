#!/usr/bin/env python3
"""Run reactingFoam's counterFlowFlame2D_GRI tutorial on the plug-in, and compare it with the stock solvers.

The plug-in develops the flame, and each check goes on from there for a few steps. Times are CPU times.
speed: against the fastest stock solver that is as accurate. agreement: with the stock solver, both at tight
tolerances. balance: two ranks, one of which has the flame, with and without load balancing.
Exits with 1 if fields disagree, or if balancing gains less than 1.5 times. tools/openfoam runs this.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from support.foam_case import Case
from support.foam_runs import BUILD, Run, branch, copy_tutorial, describe, differences, select_plugin

TUTORIAL = "combustion/reactingFoam/laminar/counterFlowFlame2D_GRI"
COLUMNS, SIZE_MM = 100, 20
TIGHT = "odeCoeffs { relTol 1e-6; absTol 1e-14; maxSteps 1000000; }"
AGREEMENT = 1e-4  # Of each field's peak.
LEAST_GAIN = 1.5
# Each is a solver, its relTol and its absTol. The first is the tutorial's choice.
STOCK = (
    "seulex:0.1:1e-12 seulex:0.1:1e-8 seulex:1e-2:1e-12 seulex:1e-3:1e-10 seulex:1e-3:1e-12 "
    "Rosenbrock23:0.1:1e-8 Rosenbrock23:1e-2:1e-10 Rosenbrock34:1e-2:1e-10 rodas34:1e-2:1e-10"
)


def develop(folder: Path, end_time: float, rows: int) -> None:
    case = copy_tutorial(TUTORIAL, folder)
    case.replace("system/blockMeshDict", f"({COLUMNS} 40 1)", f"({COLUMNS} {rows} 1)")
    case.run("blockMesh")
    select_plugin(case)
    case.set("system/controlDict", f"endTime {end_time}; writeInterval {end_time};")
    run = Run(case, case.run("reactingFoam"))
    if "exception trapping enabled" not in run.log:
        sys.exit("Floating-point traps were not on")
    print(f"The flame at {end_time} s: {case.field('T').max():.0f} K at most, after {len(run.times())} steps")
    # From here on the linear solvers must hide no error of the chemistry.
    for name in ("p", "pFinal", "Yi", '"(U|h|k|epsilon)Final"'):
        case.set("system/fvSolution", f"solvers {{ {name} {{ tolerance 1e-12; relTol 0; }} }}")


def go_on(flame: Case, name: str, chemistry: str, steps: int) -> Run:
    case = branch(flame, name, chemistry, steps)
    return Run(case, case.run("reactingFoam"))


def compare_speed(flame: Case, choices: list[str], steps: int) -> bool:
    """A stock solver counts as accurate if its errors in T and in the species are at most 3 times ours."""
    reference = go_on(flame, "reference", TIGHT, steps).case

    def measure(name: str, chemistry: str) -> tuple[Run, np.ndarray]:
        run = go_on(flame, name.replace(":", "-"), chemistry, steps)
        errors = differences(run.case, reference)
        print(f"  {name:26}{run.seconds():8.3f} s   {describe(errors)}", flush=True)
        return run, np.array(errors)[[0, 2]]

    print("Seconds per step, and the largest differences from the plug-in at tight tolerances, over the peak")
    ours, own_errors = measure("plug-in", "")
    accurate = {}
    for choice in choices:
        entries = "chemistryType {{ solver ode; }} odeCoeffs {{ solver {}; relTol {}; absTol {}; }}"
        try:
            run, errors = measure(choice, entries.format(*choice.split(":")))
        except SystemExit as failure:
            print(f"  {choice:26}{failure}")
            continue
        if (errors <= 3 * own_errors).all():
            accurate[choice] = run.seconds()
    if not accurate:
        print("No stock solver is as accurate")
        return False
    best, seconds = min(accurate.items(), key=lambda item: item[1])
    # A stock solver does not time itself, but the rest of a step is the same work in both runs.
    chemistry = seconds - (ours.seconds() - ours.plugin_seconds())
    print(
        f"Against {best}, the whole step is {seconds / ours.seconds():.1f} times as fast, "
        f"and the chemistry {chemistry / ours.plugin_seconds():.1f} times"
    )
    return True


def middle_row(flame: Case) -> Case:
    case = flame.copy(flame.folder.with_name("row"))
    height = 1e-3 * SIZE_MM * COLUMNS / flame.field("T").size
    case.set("system/controlDict", "startFrom latestTime;")
    case.set("system/topoSetDict", "FoamFile { format ascii; class dictionary; object topoSetDict; }")
    row = f"name row; type cellSet; action new; source boxToCell; box (-1 -1e-9 -1) (1 {0.9 * height} 1);"
    case.set("system/topoSetDict", f"actions ({{ {row} }});")
    case.run("topoSet")
    case.run("subsetMesh", "row", "-overwrite")
    return case


def compare_tightly(flame: Case, steps: int) -> bool:
    ours = go_on(flame, "tight", TIGHT, steps)
    stock = go_on(flame, "tight-stock", f"chemistryType {{ solver ode; }} {TIGHT}", steps)
    errors = differences(ours.case, stock.case)
    print(f"The plug-in from seulex, both at tight tolerances: {describe(errors)}")
    return max(errors) < AGREEMENT


def on_two_ranks(flame: Case, balanced: str, steps: int) -> Run:
    """The first rank, whose times are logged, has the hotter half of the cells."""
    entries = f"chemlanesCoeffs {{ relTol 1e-6; absTol 1e-10; loadBalancing {balanced}; }}"
    case = branch(flame, f"balancing-{balanced}", entries, steps)
    temperature = flame.field("T")
    ranks = " ".join(map(str, (temperature <= np.median(temperature)).astype(int)))
    case.set("constant/ranks", f"FoamFile {{ format ascii; class labelList; object ranks; }} ({ranks})")
    case.set("system/decomposeParDict", 'numberOfSubdomains 2; method manual; coeffs { dataFile "ranks"; }')
    case.run("decomposePar", "-latestTime")
    run = Run(case, case.run("reactingFoam", ranks=2))
    case.run("reconstructPar", "-latestTime")
    if case.latest().name == flame.latest().name:
        sys.exit(f"{case.folder} has no result")
    return run


def compare_balancing(flame: Case, steps: int) -> bool:
    plain, balanced = (on_two_ranks(flame, balanced, steps) for balanced in ("false", "true"))
    before, after = plain.plugin_seconds(), balanced.plugin_seconds()
    errors = differences(balanced.case, plain.case)
    print(
        f"Chemistry on two ranks: {before:.3f} s a step, balanced {after:.3f} s: {before / after:.2f} times"
    )
    print(f"  They differ by {describe(errors)}")
    return before / after >= LEAST_GAIN and max(errors) == 0


def draw(flame: Case, path: Path) -> None:
    figure = Figure(figsize=(9, 3), layout="constrained")
    panels = (
        ("T", 1, "Temperature, K"),
        ("Qdot", 1e-6, "Heat release, MW/m³"),
        ("NO", 1e6, "NO, ppm by mass"),
    )
    for axes, (name, scale, title) in zip(figure.subplots(1, 3, sharey=True), panels, strict=True):
        values = scale * flame.field(name).reshape(-1, COLUMNS)
        figure.colorbar(axes.imshow(values, cmap="inferno", origin="lower", extent=(0, SIZE_MM, 0, SIZE_MM)))
        axes.set(title=title, xlabel="methane →        mm        ← air", yticks=range(0, SIZE_MM + 1, 5))
    figure.savefig(path, dpi=100)
    print(f"The picture is {path}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--only", choices=("speed", "agreement", "balance"), help="by default all three")
    add("--end-time", type=float, default=0.5, help="of the flame; by default the tutorial's 0.5 s")
    add("--rows", type=int, default=40, help="of 100 cells each; by default the tutorial's 40")
    add("--stock", default=STOCK, help=f"the solvers to try, each as NAME:RELTOL:ABSTOL; by default {STOCK}")
    add("--steps", type=int, default=10, help="for the speeds; by default 10")
    add("--tight-steps", type=int, default=2, help="at tight tolerances; by default 2")
    add("--tight-whole", action="store_true", help="all cells at tight tolerances, not one row; far slower")
    add("--folder", type=Path, default=BUILD / "openfoam", help="for the cases; by default build/openfoam")
    add("--reuse", action="store_true", help="the flame that is already in that folder")
    arguments = parser.parse_args()
    if arguments.end_time <= 0 or arguments.steps < 3 or min(arguments.tight_steps, arguments.rows) < 1:
        parser.error("it takes an end time above 0, a row, at least 3 steps, and at least 1 tight one")

    folder = arguments.folder.absolute()
    if arguments.reuse and not (folder / "flame").is_dir():
        parser.error(f"there is no flame in {folder}; leave out --reuse")
    flame = Case(folder / "flame")
    if not arguments.reuse:
        develop(flame.folder, arguments.end_time, arguments.rows)
    draw(flame, folder / "flame.png")
    checks = []
    if arguments.only in (None, "speed"):
        checks.append(compare_speed(flame, arguments.stock.split(), arguments.steps))
    if arguments.only in (None, "agreement"):
        checks.append(
            compare_tightly(flame if arguments.tight_whole else middle_row(flame), arguments.tight_steps)
        )
    if arguments.only in (None, "balance"):
        checks.append(compare_balancing(flame, arguments.steps))
    print("Passed" if all(checks) else "FAILED")
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
