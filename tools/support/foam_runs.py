"""Runs an OpenFOAM case on the plug-in or on a stock solver, and compares times and fields."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from support.foam_case import Case, foam_folder

BUILD = Path(__file__).resolve().parents[2] / "build"
PROPERTIES = "constant/chemistryProperties"


@dataclass(frozen=True)
class Run:
    case: Case
    log: str

    def times(self) -> list[float]:
        """CPU time at the end of each step."""
        return [float(time) for time in re.findall(r"^ExecutionTime = (\S+) s", self.log, re.M)]

    def seconds(self, skipped: int = 1) -> float:
        """For one step, without the first few, which start up, and the last, which writes the fields."""
        times = self.times()[skipped - 1 : -1]
        return (times[-1] - times[0]) / (len(times) - 1)

    def plugin_seconds(self, skipped: int = 1) -> float:
        """The chemistry's part of that."""
        times = re.findall(r"^chemlanes: .* (\S+) s of CPU time", self.log, re.M)[skipped:-1]
        return sum(map(float, times)) / len(times)


def copy_tutorial(name: str, folder: Path) -> Case:
    """It loads the plug-in, but does not yet select it."""
    case = Case(foam_folder() / "tutorials" / name).copy(folder)
    if (folder / "0.orig").is_dir():
        shutil.copytree(folder / "0.orig", folder / "0")
    case.set("system/controlDict", f'libs ("{BUILD}/lib/libchemlanesFoam.so");')
    case.set("system/controlDict", "writeFormat ascii; writePrecision 15;")
    return case


def select_plugin(case: Case, properties: str = PROPERTIES) -> None:
    case.set(properties, "chemistryType { solver chemlanes; }")


def branch(start: Case, name: str, chemistry: str, steps: int) -> Case:
    """A copy with these entries in chemistryProperties, which goes on with the last time step."""
    case = start.copy(start.folder.with_name(f"{start.folder.name}-{name}"))
    case.set(PROPERTIES, chemistry)
    time = (start.latest() / "uniform/time").read_text()
    index, step = (re.findall(rf"^{key}\s+(\S+);", time, re.M)[0] for key in ("index", "deltaT"))
    case.set(
        "system/controlDict",
        f"startFrom latestTime; adjustTimeStep no; deltaT {step}; "
        f"endTime {float(start.latest().name) + steps * float(step)}; "
        f"writeControl timeStep; writeInterval {int(index) + steps};",
    )
    return case


def difference(case: Case, reference: Case, name: str) -> float:
    """The largest in a field, over that field's peak."""
    expected = reference.field(name)
    return float(np.abs(case.field(name) - expected).max() / np.abs(expected).max())


def differences(case: Case, reference: Case) -> tuple[float, float, float]:
    """In T, in the heat release, and in the worst of the species that reach 1e-8."""
    species = [name for name in reference.species() if reference.field(name).max() > 1e-8]
    worst = max(difference(case, reference, name) for name in species)
    return difference(case, reference, "T"), difference(case, reference, "Qdot"), worst


def describe(errors: tuple[float, float, float]) -> str:
    return "T {:.1e}   heat release {:.1e}   worst species {:.1e}".format(*errors)
