"""The species and reactions of a gas."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeAlias

import numpy as np

from . import _core
from ._arrays import Array
from ._cantera import phase_of, yaml_of

if TYPE_CHECKING:
    from ._cantera import Gas

FileName: TypeAlias = str | os.PathLike[str]

BUNDLED = Path(__file__).parent / "mechanisms"
NO_REACTIONS = "the mechanism has no reactions"


class Mechanism:
    """The species and reactions of one ideal-gas phase. Immutable."""

    def __init__(
        self,
        source: FileName | Gas,
        *,
        phase: str | None = None,
        thermo_file: FileName | None = None,
        transport_file: FileName | None = None,
        import_folders: Iterable[FileName] = (),
    ) -> None:
        """Reads a file of Cantera YAML or Chemkin, a bundled mechanism by its bare name, or a Solution.

        `phase` is by default the first ideal gas. `thermo_file` and `transport_file` are Chemkin's. Imported
        files are looked for beside the importing file, then in `import_folders`, then among the bundled
        mechanisms.
        """
        if isinstance(source, str | os.PathLike):
            files = os.fspath(source), os.fspath(thermo_file or ""), os.fspath(transport_file or "")
            self._take(_core.load_mechanism(*files, phase or "", _folders(import_folders), str(BUNDLED)))
        elif (gas := phase_of(source)) is None:
            raise TypeError(
                f"expected a file, a bundled name or Cantera's Solution, not {type(source).__name__}"
            )
        elif phase or thermo_file or transport_file or import_folders:
            raise TypeError(
                "phase, thermo_file, transport_file and import_folders are for files, "
                "not for Cantera's Solution"
            )
        else:
            self._take(_core.parse_mechanism(yaml_of(gas), "", []))

    @classmethod
    def from_yaml(
        cls, text: str, *, phase: str | None = None, import_folders: Iterable[FileName] = ()
    ) -> Self:
        """Reads a document of Cantera YAML that is in memory."""
        mechanism = cls.__new__(cls)
        mechanism._take(_core.parse_mechanism(text, phase or "", [*_folders(import_folders), str(BUNDLED)]))
        return mechanism

    def to_yaml(self) -> str:
        """One self-contained document of Cantera YAML, to full precision."""
        return self._core.to_yaml()

    @property
    def phase(self) -> str:
        return self._core.phase()

    @property
    def species_names(self) -> list[str]:
        return self._core.species_names()

    @property
    def reaction_count(self) -> int:
        return self._core.reaction_count()

    @property
    def molecular_weights(self) -> Array:
        """In kg/kmol."""
        return np.array(self._core.molecular_weights())

    @property
    def content_hash(self) -> str:
        """Hexadecimal digits that identify the chemistry, whichever file it came from."""
        return self._core.content_hash()

    @property
    def has_transport(self) -> bool:
        """Whether every species has the data that Solver.transport needs."""
        return self._core.has_transport()

    @property
    def element_names(self) -> list[str]:
        return self._core.element_names()

    @property
    def atomic_weights(self) -> Array:
        """In kg/kmol."""
        return np.array(self._core.atomic_weights())

    @property
    def composition(self) -> Array:
        """The atoms of each element in each species, as [species, element]."""
        return _table(self._core.composition, len(self.species_names), len(self.element_names))

    @property
    def equations(self) -> list[str]:
        return self._core.equations()

    @property
    def reactant_coefficients(self) -> Array:
        """The stoichiometric coefficients, as [reaction, species]. A third body has none."""
        return _table(self._core.reactant_coefficients, self.reaction_count, len(self.species_names))

    @property
    def product_coefficients(self) -> Array:
        """Likewise."""
        return _table(self._core.product_coefficients, self.reaction_count, len(self.species_names))

    def species_index(self, name: str) -> int:
        """Case is forgiven if that is unambiguous. Raises InputError for an unknown name."""
        index = self._core.species_index(name)
        if index < 0:
            raise _core.InputError(f"the mechanism {self._core.name()} has no species {name!r}")
        return index

    def __repr__(self) -> str:
        counts = f"{len(self.species_names)} species, {self.reaction_count} reactions"
        return f"<Mechanism {self._core.name()}: {counts}>"

    def __getstate__(self) -> str:
        return self.to_yaml()

    def __setstate__(self, text: str) -> None:
        self._core = _core.parse_mechanism(text, "", [])

    def _take(self, mechanism: _core.Mechanism) -> None:
        self._core = mechanism
        for message in mechanism.warnings():
            if NO_REACTIONS not in message:
                warnings.warn(message, stacklevel=3)

    def _warn_if_inert(self) -> None:
        """For Solver: a mechanism without reactions may be read only for its species."""
        for message in self._core.warnings():
            if NO_REACTIONS in message:
                warnings.warn(message, stacklevel=3)


def _table(row: Callable[[int], list[float]], rows: int, columns: int) -> Array:
    table = np.empty((rows, columns))
    for index in range(rows):
        table[index] = row(index)
    return table


def _folders(folders: Iterable[FileName]) -> list[str]:
    if isinstance(folders, str | os.PathLike):
        raise TypeError("import_folders must be a list of folders")
    return [os.fspath(folder) for folder in folders]
