"""Runs the chemlanes program."""

import argparse
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from .cells import Array, Cells

ROOT = Path(__file__).resolve().parents[2]


class ProgramError(Exception):
    """The program wrote no result."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(f"exit {code}: {message.strip()}")
        self.code = code


@dataclass(frozen=True)
class Mechanism:
    path: Path
    phase: str = ""
    thermo: Path | None = None
    transport: Path | None = None

    @staticmethod
    def bundled(name: str) -> "Mechanism":
        return Mechanism(ROOT / "mechanisms" / f"{name}.yaml")

    def arguments(self) -> list[str]:
        phase = ["--phase", self.phase] if self.phase else []
        thermo = ["--thermo", str(self.thermo)] if self.thermo else []
        transport = ["--transport", str(self.transport)] if self.transport else []
        return [str(self.path), *phase, *thermo, *transport]


@dataclass(frozen=True)
class Result:
    species: list[str]
    datasets: dict[str, NDArray[Any]]
    attributes: dict[str, Any]

    @staticmethod
    def read(path: Path) -> "Result":
        with h5py.File(path) as file:
            datasets = {name: file[name][...] for name in file if name not in ("species", "diagnostics")}
            return Result(list(file["species"].asstr()), datasets, dict(file.attrs))

    def cells(self) -> Cells:
        temperature, pressure = (self.datasets[name].ravel() for name in ("temperature", "pressure"))
        fractions = self.datasets["mass_fractions"].reshape(-1, len(self.species))
        return Cells(self.species, temperature, pressure, fractions)

    def solve_seconds(self) -> float:
        return float(np.ravel(self.attributes["solve_seconds"])[0])


@dataclass(frozen=True)
class Program:
    path: Path

    def call(self, *arguments: str | Path) -> None:
        """Raises ProgramError unless the command did its work. Failed cells show in their status."""
        process = subprocess.run([self.path, *arguments], capture_output=True, text=True, errors="replace")
        if process.returncode not in (0, 1):
            raise ProgramError(process.returncode, process.stderr)

    def rates(self, mechanism: Mechanism, cells: Cells, options: Sequence[str] = ()) -> Result:
        return self._solve(["rates", *mechanism.arguments()], cells, None, options)

    def properties(self, mechanism: Mechanism, cells: Cells, options: Sequence[str] = ()) -> Result:
        return self._solve(["properties", *mechanism.arguments()], cells, None, options)

    def equilibrate(self, mechanism: Mechanism, cells: Cells, options: Sequence[str] = ()) -> Result:
        return self._solve(["equilibrate", *mechanism.arguments()], cells, None, options)

    def run(self, mechanism: Mechanism, cells: Cells, dt: Array, options: Sequence[str] = ()) -> Result:
        return self._solve(["run", *mechanism.arguments()], cells, dt, options)

    def _solve(self, command: list[str], cells: Cells, dt: Array | None, options: Sequence[str]) -> Result:
        with tempfile.TemporaryDirectory() as folder:
            field, output = Path(folder, "field.h5"), Path(folder, "result.h5")
            cells.write(field, dt)
            self.call(*command, field, "-o", output, *options)
            return Result.read(output)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser that already has --program."""

    def program(path: str) -> Program:
        if not Path(path).is_file():
            raise argparse.ArgumentTypeError(f"{path} does not exist; run tools/build")
        return Program(Path(path).absolute())

    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    default = str(ROOT / "build/bin/chemlanes")
    parser.add_argument("--program", type=program, default=default, help="by default build/bin/chemlanes")
    return parser
