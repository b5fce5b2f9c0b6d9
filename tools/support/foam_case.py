"""Copies, edits, runs and reads an OpenFOAM case."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def foam_folder() -> Path:
    if "WM_PROJECT_DIR" not in os.environ:
        sys.exit("OpenFOAM's environment is not active; run tools/openfoam")
    return Path(os.environ["WM_PROJECT_DIR"])


def foam_environment(folder: Path) -> dict[str, str]:
    """With floating-point traps on."""
    path = f"{foam_folder() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return dict(os.environ, PATH=path, PWD=str(folder.resolve()), FOAM_SIGFPE="true")


def launcher(ranks: int) -> list[str]:
    """conda-forge's programs do not find their MPI layer by themselves."""
    preload = [f"LD_PRELOAD={path}" for path in foam_folder().glob("lib/mpich*/libPstream.so")]
    return ["mpiexec", "-n", str(ranks), "env", *preload]


@dataclass(frozen=True)
class Case:
    folder: Path

    def copy(self, target: Path) -> "Case":
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(self.folder, target, copy_function=shutil.copyfile)
        return Case(target)

    def set(self, file: str, entries: str) -> None:
        """A later entry replaces an earlier one, and a later dictionary is merged into it."""
        with (self.folder / file).open("a") as stream:
            print(entries, file=stream)

    def replace(self, file: str, old: str, new: str) -> None:
        text = (self.folder / file).read_text()
        if old not in text:
            sys.exit(f"{self.folder / file} lacks '{old}'; the tutorial has changed")
        (self.folder / file).write_text(text.replace(old, new))

    def run(self, program: str, *options: str, ranks: int = 1) -> str:
        """Returns the log."""
        command = [program, *options]
        if ranks > 1:
            command = [*launcher(ranks), *command, "-parallel"]
        log = self.folder / f"log.{program}"
        with log.open("w") as stream:
            process = subprocess.run(
                command,
                cwd=self.folder,
                env=foam_environment(self.folder),
                stdout=stream,
                stderr=subprocess.STDOUT,
            )
        if process.returncode != 0:
            sys.exit(f"{program} failed; see {log}")
        return log.read_text()

    def latest(self) -> Path:
        times = (path for path in self.folder.iterdir() if re.fullmatch(r"\d[\d.e+-]*", path.name))
        return max(times, key=lambda path: float(path.name))

    def field(self, name: str) -> Array:
        """The cells' values at the latest time; a single value if they are uniform."""
        text = (self.latest() / name).read_text().partition("internalField")[2].partition(";")[0]
        values = text.partition("(")[2].partition(")")[0].split() or text.split()[-1:]
        return np.array(values, dtype=float)

    def species(self) -> list[str]:
        """Those of the tutorials that burn GRI-Mech."""
        text = (self.folder / "constant/reactionsGRI").read_text()
        found = re.search(r"^species\s+\d*\s*\((.*?)\)\s*;", text, re.M | re.S)
        return found[1].split() if found else []
