#!/usr/bin/env python3
"""Hold the plug-in against the stock solver on OpenFOAM's turbulent and multiphase tutorials.

spray: aachenBomb, with its reaction only in a file. sandia: SandiaD_LTS, against TDAC. dlr: DLR_A_LTS.
bubbles: bubbleColumnEvaporatingReacting. All but sandia, which takes most of an hour, are cut down as
docs/openfoam.md says, unless --whole. Times are CPU times.
Exits with 1 if the plug-in is off by 1 % or more. `tools/openfoam tutorials` runs this.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from support.foam_case import Case
from support.foam_runs import BUILD, PROPERTIES, Run, branch, copy_tutorial, difference, select_plugin

MESH, CONTROLS = "system/blockMeshDict", "system/controlDict"
LOOSE = "chemlanesCoeffs { relTol 1e-3; absTol 1e-8; }"


def compare_peaks(what: str, ours: float, stock: float) -> bool:
    print(f"  {what}: {ours:.6g} with the plug-in, {stock:.6g} with the stock solver")
    return abs(ours / stock - 1) < 0.01


def spray(folder: Path, whole: bool) -> bool:
    stock = copy_tutorial("lagrangian/sprayFoam/aachenBomb", folder / "spray-stock")
    if not whole:
        stock.replace(MESH, "(41 41 100)", "(11 11 30)")
        stock.replace(
            "constant/sprayCloudProperties", "parcelsPerSecond 20000000", "parcelsPerSecond 1000000"
        )
        stock.set(CONTROLS, "endTime 0.001; writeInterval 0.001;")
    stock.run("blockMesh")
    ours = stock.copy(folder / "spray")
    convert = ["convert", "chemkin/chem.inp", "--thermo", "chemkin/therm.dat", "--openfoam", "constant"]
    subprocess.run([BUILD / "bin/chemlanes", *convert], cwd=ours.folder, check=True, capture_output=True)
    ours.set(
        "constant/thermophysicalProperties",
        'chemistryReader foamChemistryReader; foamChemistryFile "<constant>/chemlanes.species"; '
        'foamChemistryThermoFile "<constant>/chemlanes.thermo";',
    )
    select_plugin(ours)
    ours.set(PROPERTIES, 'chemlanesCoeffs { mechanism "<constant>/chemlanes.yaml"; }')

    def peak(case: Case) -> float:
        return max(map(float, re.findall(r"^T gas min/max\s+\S+ (\S+)", case.run("sprayFoam"), re.M)))

    return compare_peaks("The peak temperature of the run", peak(ours), peak(stock))


def against_stock(flame: Case, steps: int) -> bool:
    """Each goes on from the flame. TDAC approximates, so the method `standard` judges the accuracy."""

    def go_on(name: str, entries: str, count: int) -> Run:
        case = branch(flame, name, entries, count)
        return Run(case, case.run("reactingFoam"))

    full = go_on("full", "chemistryType { solver ode; method standard; } odeCoeffs { relTol 1e-5; }", 1).case
    errors = {}
    for name, entries in {"plug-in": "", "loose": LOOSE, "TDAC": "chemistryType { solver ode; }"}.items():
        errors[name] = difference(go_on(f"{name}-once", entries, 1).case, full, "Qdot")
        print(f"  {name}: the heat release of one step is off by {errors[name]:.1e} of its peak", flush=True)
        if steps > 0:  # The first half of them fills TDAC's table.
            run = go_on(name, entries, steps)
            chemistry = "" if name == "TDAC" else f", {run.plugin_seconds(steps // 2):.3f} s of it chemistry"
            print(f"    A step takes {run.seconds(steps // 2):.3f} s{chemistry}", flush=True)
    return errors["plug-in"] < 0.01


def sandia(folder: Path, whole: bool) -> bool:
    """It is never cut down, since a flame that is still growing would be unfair to TDAC's table."""
    case = copy_tutorial("combustion/reactingFoam/RAS/SandiaD_LTS", folder / "sandia")
    case.run("blockMesh")
    case.run("setFields")
    select_plugin(case)
    case.set(PROPERTIES, LOOSE)
    for end, chemistry in ((1500, "off"), (5000, "on")):
        case.set(PROPERTIES, f"chemistry {chemistry};")
        case.set(CONTROLS, f"endTime {end}; writeInterval 100; purgeWrite 1;")
        case.run("reactingFoam")
    case.set(PROPERTIES, "#remove chemlanesCoeffs")
    return against_stock(case, 400)


def dlr(folder: Path, whole: bool) -> bool:
    case = copy_tutorial("combustion/reactingFoam/RAS/DLR_A_LTS", folder / "dlr")
    case.run("blockMesh")
    case.run("setFields")
    select_plugin(case)
    case.set(CONTROLS, "" if whole else "endTime 5; writeInterval 5;")
    case.run("reactingFoam")
    return against_stock(case, 200 if whole else 0)


def bubbles(folder: Path, whole: bool) -> bool:
    name = "multiphase/reactingTwoPhaseEulerFoam/RAS/bubbleColumnEvaporatingReacting"
    stock = copy_tutorial(name, folder / "bubbles-stock")
    stock.set(CONTROLS, "" if whole else "endTime 0.05; writeInterval 0.05;")
    stock.run("blockMesh")
    stock.run("setFields")
    ours = stock.copy(folder / "bubbles")
    select_plugin(ours, f"{PROPERTIES}.gas")
    for case in (ours, stock):
        case.run("reactingTwoPhaseEulerFoam")
    print(f"  CO2 differs by at most {difference(ours, stock, 'CO2.gas'):.1e} of its peak")
    return compare_peaks("The peak of CO2", ours.field("CO2.gas").max(), stock.field("CO2.gas").max())


def main() -> int:
    tutorials = {function.__name__: function for function in (spray, sandia, dlr, bubbles)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default all")
    parser.add_argument(
        "--whole", action="store_true", help="the tutorials' own meshes and ends; takes hours"
    )
    parser.add_argument("--folder", type=Path, default=BUILD / "openfoam", help="by default build/openfoam")
    arguments = parser.parse_args()
    if not set(arguments.names) <= set(tutorials):
        parser.error(f"the tutorials are {', '.join(tutorials)}")
    checks = []
    for name in arguments.names or tutorials:
        print(name, flush=True)
        checks.append(tutorials[name](arguments.folder.absolute(), arguments.whole))
    print("Passed" if all(checks) else "FAILED")
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
