"""The benchmark fields: their recipes, and their files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import h5py
import numpy as np
from numpy.typing import NDArray

from support.cells import Cells
from support.program import Mechanism


@dataclass(frozen=True)
class Gas:
    """A mechanism, and the fresh gas that burns in air."""

    file: str
    """The name of a bundled mechanism, or of a file in the user's folder."""
    fuel: str
    pressure: float = 101325.0
    phase: str = ""


@dataclass(frozen=True)
class Recipe:
    gas: Gas
    kind: Literal["ignition", "stirred", "fresh", "flame", "cold"]
    temperature: float
    """Of the fresh gas, K."""
    dt: float
    reactor: str
    gpu_cells: int
    """A GPU is timed on so many copies of the cells."""
    cells: int = 512
    duration: float = 0.05
    """Of the ignitions from which the cells are taken, s."""


HYDROGEN = Gas("h2o2", "H2")
GRI = Gas("gri30", "CH4")
DODECANE = Gas("dodecane", "c12h26", 2e6)
TWO_STEP = Gas("ch4-2step.yaml", "CH4")
DRM = Gas("ch4-drm19.yaml", "CH4")
AMMONIA = Gas("ammonia-CO-H2-Alzueta-2023.yaml", "NH3:0.8, H2:0.2", 1e6, "baseline")
HEPTANE = Gas("nheptane-llnl160.yaml", "nc7h16", 4e6)
ISOOCTANE = Gas("isooctane-llnl874.yaml", "IC8H18", 2e6)
HEXANE = Gas("n-hexane-NUIG-2015.yaml", "NC6H14", 2e6)

P, V = "constant-pressure", "constant-volume"

RECIPES = {
    "ch4-2step-stirred": Recipe(TWO_STEP, "stirred", 1300, 1e-5, P, 2**19),
    "h2o2-flame": Recipe(HYDROGEN, "flame", 300, 1e-7, P, 2**20),
    "h2o2-stirred": Recipe(HYDROGEN, "stirred", 1200, 1e-6, V, 2**19),
    "h2o2-fresh": Recipe(HYDROGEN, "fresh", 1300, 1e-3, V, 2**17, cells=128),
    "drm19-stirred": Recipe(DRM, "stirred", 1400, 1e-6, V, 2**18),
    "ammonia-stirred": Recipe(AMMONIA, "stirred", 1400, 1e-5, P, 2**16),
    "gri30-dns": Recipe(GRI, "flame", 300, 1e-9, P, 2**20),
    "gri30-cold": Recipe(GRI, "cold", 300, 1e-7, P, 2**19),
    "gri30-ignition": Recipe(GRI, "ignition", 1500, 1e-6, V, 2**18, cells=64, duration=2.2e-3),
    "gri30-flame": Recipe(GRI, "flame", 300, 1e-6, P, 2**18),
    "gri30-stirred": Recipe(GRI, "stirred", 1400, 1e-6, V, 2**17),
    "dodecane-stirred": Recipe(DODECANE, "stirred", 1000, 1e-6, V, 2**16),
    "heptane-stirred": Recipe(HEPTANE, "stirred", 900, 1e-6, P, 2**15, cells=128),
    "isooctane-ignition": Recipe(ISOOCTANE, "ignition", 1200, 1e-6, V, 2**14, cells=64, duration=2.5e-4),
    "hexane-ignition": Recipe(HEXANE, "ignition", 1200, 1e-6, P, 2**14, cells=64, duration=2e-4),
}


def find_mechanism(gas: Gas, folder: Path | None) -> Mechanism | None:
    if not gas.file.endswith(".yaml"):
        return Mechanism.bundled(gas.file)
    return Mechanism(folder / gas.file, gas.phase) if folder and (folder / gas.file).is_file() else None


@dataclass(frozen=True)
class Field:
    """Cells, and Cantera's tight solution for them."""

    name: str
    mechanism: Mechanism
    cells: Cells
    reference: Cells

    @property
    def recipe(self) -> Recipe:
        return RECIPES[self.name]

    @staticmethod
    def read(name: str, mechanism: Mechanism, path: Path) -> "Field":
        with h5py.File(path) as file:
            field = Field(name, mechanism, Cells.read(file), Cells.read(file["reference"]))
            solved_for = file["reference"].attrs["dt"], file["reference"].attrs["reactor"]
        if solved_for != (field.recipe.dt, field.recipe.reactor):
            raise SystemExit(f"{path} was made from another recipe; delete it, and make it again")
        return field

    def write(self, path: Path) -> None:
        """The file is a field for `chemlanes run`, with the solution in the group /reference."""
        pending = path.with_suffix(".part")
        with h5py.File(pending, "w") as file:
            self.cells.put(file)
            self.reference.put(file.create_group("reference"))
            file["reference"].attrs.update(dt=self.recipe.dt, reactor=self.recipe.reactor)
        pending.replace(path)

    def shuffled(self, count: int) -> NDArray[np.int64]:
        """The numbers of so many cells, each about as often, in an order that mixes packs and warps."""
        return np.random.default_rng(1).permutation(count) % len(self.cells)

    def options(self) -> list[str]:
        return ["--reactor", self.recipe.reactor, "--dt", repr(self.recipe.dt)]
