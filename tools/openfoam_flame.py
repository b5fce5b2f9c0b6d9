#!/usr/bin/env python3
"""Run reactingFoam's counterFlowFlame2D_GRI tutorial on the plug-in, and compare it with the stock solver.

The plug-in develops the flame. From that state both solvers go on for a few steps: at the tutorial's
tolerances for their speeds, and at tight ones for their agreement. Times are CPU times.
Exits with 1 if they disagree, or if the chemistry is less than 20 times as fast. tools/openfoam runs this.
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from support.foam_case import Case, foam_folder

ROOT = Path(__file__).resolve().parents[1]
TUTORIAL = "tutorials/combustion/reactingFoam/laminar/counterFlowFlame2D_GRI"
COLUMNS, SIZE_MM = 100, 20
LEAST_SPEED_UP = 20
AGREEMENT = 1e-4  # Of each field's peak.


@dataclass(frozen=True)
class Tolerances:
    relative: float
    absolute: float


LOOSE, TIGHT = Tolerances(1e-1, 1e-12), Tolerances(1e-6, 1e-14)  # The first are the tutorial's.


@dataclass(frozen=True)
class Run:
    case: Case
    log: str

    def times(self) -> list[float]:
        """At the end of each step."""
        return [float(time) for time in re.findall(r"^ExecutionTime = (\S+) s", self.log, re.M)]

    def seconds(self) -> float:
        """Without the first step, which has the start-up in it, and the last, which writes the fields."""
        return self.times()[-2] - self.times()[0]

    def plugin_seconds(self) -> float:
        return sum(map(float, re.findall(r"^chemlanes: .* (\S+) s of CPU time", self.log, re.M)[1:-1]))


def develop(folder: Path, end_time: float) -> None:
    case = Case(foam_folder() / TUTORIAL).copy(folder)
    case.run("blockMesh")
    # The two lines that select the plug-in.
    case.set("system/controlDict", f'libs ("{ROOT}/build/lib/libchemlanesFoam.so");')
    case.set("constant/chemistryProperties", "chemistryType { solver chemlanes; }")
    case.set("system/controlDict", f"endTime {end_time}; writeInterval {end_time}; writePrecision 15;")
    run = Run(case, case.run("reactingFoam"))
    if "exception trapping enabled" not in run.log:
        sys.exit("Floating-point traps were not on")
    print(
        f"The flame at {end_time} s, with floating-point traps on: {case.field('T').max():.0f} K at most, "
        f"after {len(run.times())} steps and {run.seconds():.0f} s, "
        f"{run.plugin_seconds():.0f} s of them in chemistry"
    )


def branch(flame: Case, solver: str, tolerances: Tolerances, steps: int, ranks: int = 1) -> Run:
    """Goes on from the flame, with its last time step."""
    case = flame.copy(flame.folder.with_name(f"{flame.folder.name}-{solver}-{tolerances.relative:g}-{ranks}"))
    limits = f"relTol {tolerances.relative}; absTol {tolerances.absolute}; maxSteps 1000000;"
    case.set("constant/chemistryProperties", f"chemistryType {{ solver {solver}; }}")
    case.set("constant/chemistryProperties", f"odeCoeffs {{ {limits} }}")
    time = (flame.latest() / "uniform/time").read_text()
    index, step = (re.findall(rf"^{key}\s+(\S+);", time, re.M)[0] for key in ("index", "deltaT"))
    case.set(
        "system/controlDict",
        f"startFrom latestTime; adjustTimeStep no; deltaT {step}; "
        f"endTime {float(flame.latest().name) + steps * float(step)}; "
        f"writeControl timeStep; writeInterval {int(index) + steps};",
    )
    if ranks > 1:
        case.set("system/decomposeParDict", f"numberOfSubdomains {ranks}; coeffs {{ n ({ranks} 1 1); }}")
        case.run("decomposePar", "-latestTime")
    run = Run(case, case.run("reactingFoam", ranks=ranks))
    if ranks > 1:
        case.run("reconstructPar", "-latestTime")
    if case.latest().name == flame.latest().name:
        sys.exit(f"{case.folder} has no result")
    return run


def tighten(flame: Case, whole: bool) -> Case:
    """A copy whose linear solvers hide no error of the chemistry; unless whole, of the middle row."""
    case = flame.copy(flame.folder.with_name("tight"))
    for name in ("p", "pFinal", "Yi", '"(U|h|k|epsilon)Final"'):
        case.set("system/fvSolution", f"solvers {{ {name} {{ tolerance 1e-12; relTol 0; }} }}")
    if not whole:
        case.set("system/controlDict", "startFrom latestTime;")
        case.set("system/topoSetDict", "FoamFile { format ascii; class dictionary; object topoSetDict; }")
        row = "name row; type cellSet; action new; source boxToCell; box (-1 0 -1) (1 5e-4 1);"
        case.set("system/topoSetDict", f"actions ({{ {row} }});")
        case.run("topoSet")
        case.run("subsetMesh", "row", "-overwrite")
    return case


def compare_speed(ours: Run, stock: Run) -> bool:
    steps = len(stock.times()) - 2
    # The stock solver does not time itself, but the rest of a step is the same work in both runs.
    stock_chemistry = stock.seconds() - (ours.seconds() - ours.plugin_seconds())
    speed_up = stock_chemistry / ours.plugin_seconds()
    print(f"Seconds per step at relTol {LOOSE.relative:g} and absTol {LOOSE.absolute:g}")
    for name, theirs, own in (
        ("chemistry", stock_chemistry, ours.plugin_seconds()),
        ("whole step", stock.seconds(), ours.seconds()),
    ):
        print(f"  {name:12}stock {theirs / steps:8.3f}   plug-in {own / steps:7.4f}{theirs / own:8.1f} times")
    return speed_up >= LEAST_SPEED_UP


def compare_fields(title: str, run: Case, reference: Case) -> float:
    def difference(name: str) -> float:
        expected = reference.field(name)
        return float(np.abs(run.field(name) - expected).max() / np.abs(expected).max())

    species = [name for name in run.species("constant/reactionsGRI") if reference.field(name).max() > 1e-8]
    worst = max(species, key=difference)
    print(f"{title}: the largest differences, over each field's peak")
    for name, note in (("T", ""), ("Qdot", ""), (worst, f", the worst of {len(species)} species above 1e-8")):
        print(f"  {name:12}{difference(name):.1e}{note}")
    return max(map(difference, ("T", "Qdot", worst)))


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
    add("--end-time", type=float, default=0.5, help="of the flame; by default the tutorial's 0.5 s")
    add("--steps", type=int, default=10, help="at the tutorial's tolerances; by default 10")
    add("--tight-steps", type=int, default=2, help="at tight tolerances; by default 2")
    add("--tight-whole", action="store_true", help="all cells at tight tolerances, not one row; far slower")
    add(
        "--folder",
        type=Path,
        default=ROOT / "build/openfoam",
        help="for the cases; by default build/openfoam",
    )
    add("--reuse", action="store_true", help="the flame that is already in that folder")
    arguments = parser.parse_args()
    if arguments.end_time <= 0 or arguments.steps < 3 or arguments.tight_steps < 1:
        parser.error("it takes an end time above 0, at least 3 steps, and at least 1 tight one")

    folder = arguments.folder.absolute()
    if arguments.reuse and not (folder / "flame").is_dir():
        parser.error(f"there is no flame in {folder}; leave out --reuse")
    flame = Case(folder / "flame")
    if not arguments.reuse:
        develop(flame.folder, arguments.end_time)
    draw(flame, folder / "flame.png")
    solvers = ("chemlanes", "ode")
    ours, stock = (branch(flame, solver, LOOSE, arguments.steps) for solver in solvers)
    checks = [compare_speed(ours, stock)]
    reference = branch(flame, "chemlanes", TIGHT, arguments.steps).case
    compare_fields("The plug-in, against itself at tight tolerances", ours.case, reference)
    compare_fields("The stock solver, against the same", stock.case, reference)

    flame = tighten(flame, arguments.tight_whole)
    ours, stock = (branch(flame, solver, TIGHT, arguments.tight_steps) for solver in solvers)
    two_ranks = branch(flame, "chemlanes", TIGHT, arguments.tight_steps, ranks=2)
    print(
        f"At relTol {TIGHT.relative:g} and absTol {TIGHT.absolute:g} the stock solver took "
        f"{stock.times()[-1]:.0f} s, and the plug-in {ours.times()[-1]:.1f} s"
    )
    checks.append(compare_fields("The plug-in against the stock solver", ours.case, stock.case) < AGREEMENT)
    checks.append(compare_fields("Two ranks against one", two_ranks.case, ours.case) < AGREEMENT)
    print("Passed" if all(checks) else "FAILED")
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
