"""The state of the caller's cells."""

from dataclasses import dataclass, fields
from typing import Literal

from ._arrays import Values


@dataclass(kw_only=True, slots=True, eq=False)
class Cells:
    """Refers to the caller's arrays, which Solver.advance changes in place.

    The state is the temperature, with either the mass fractions and one of pressure and density, or the
    partial densities. Species run along the last axis, or come as a list with one array for each. To be
    advanced in place, each is a float64 array, or a number if it stays constant. Calls that leave the state
    as it is take anything that broadcasts.
    """

    temperature: Values | None = None
    """K. With an energy it is only a first guess, in and out. Calls that leave the state as it is can do
    without it, if they have the pressure and the density or the partial densities."""
    pressure: Values | None = None
    """Pa."""
    density: Values | None = None
    """kg/m^3."""
    mass_fractions: Values | None = None
    partial_densities: Values | None = None
    """kg/m^3. With these, pressure and density are only written."""
    enthalpy: Values | None = None
    """J/kg, or with partial densities J/m^3 (Thermo.enthalpy_per_volume). It includes that of formation."""
    internal_energy: Values | None = None
    """Likewise, in place of the enthalpy."""
    given: Literal["auto", "pressure", "density", "pressure-and-density"] = "auto"
    """Which is read if there are both: by default the one that the reactor holds. The other is written.
    The last choice reads both and not the temperature, as happens anyway if there is none."""


COMPOSITIONS = ("mass_fractions", "partial_densities")
STATE = tuple(field.name for field in fields(Cells) if field.name != "given")


def state_of(cells: Cells) -> dict[str, Values]:
    """The parts that the cells have, by name."""
    return {name: values for name in STATE if (values := getattr(cells, name)) is not None}
