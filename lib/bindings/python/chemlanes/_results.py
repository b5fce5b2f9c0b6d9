"""What a solver's calls return."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, Values
from ._cells import Cells


class Status(IntEnum):
    """How a cell ended. Negative values are failures; a skipped or failed cell keeps its state."""

    ADVANCED = 0
    REPAIRED = 1
    """Advanced after a repair of its mass fractions that exceeded rtol."""
    SKIPPED = 2
    INVALID_STATE = -1
    TOO_MANY_STEPS = -2
    STEP_UNDERFLOW = -3
    UNUSABLE_FITS = -4
    NEGATIVE_SOURCE = -5
    """A source took more of a species than there was."""


class FailedCellsWarning(RuntimeWarning):
    """Some cells of a call failed. The others are done."""


@dataclass(frozen=True, kw_only=True)
class Statistics:
    """What happened in a group of cells."""

    cells: int
    cells_by_status: dict[int, int]
    steps: int
    rejections: int
    factorisations: int
    cost_histogram: list[int]
    """Entry 0 counts the cells that took no step, and entry b those that took from 2^(b-1) to 2^b - 1."""
    advanced: int
    """Repaired cells included. All that follows is of these alone, as the call left them."""
    temperature: tuple[float, float]
    """The lowest and the highest."""
    mass_fractions: list[tuple[float, float]]
    mean_heat_release_rate: float
    element_residual: tuple[float, int]
    """The worst share of atoms gained or lost before the solver restored them, and that cell's flat index."""
    energy_residual: tuple[float, int]
    """Likewise the energy's error over cp T."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Report:
    """Totals over the cells of one call, and how each ended."""

    advanced: int
    """Repaired cells included."""
    repaired: int
    skipped: int
    failed: int
    steps: int
    """Attempted."""
    status: NDArray[np.intc] = field(repr=False)
    cost: NDArray[np.intc] = field(repr=False)
    """The steps of each cell."""
    statistics: Statistics | None = field(default=None, repr=False)
    """Of all cells, if diagnostics were asked for."""
    zones: dict[int, Statistics] = field(default_factory=dict, repr=False)
    """By label, if the cells had a zone."""
    cells: Cells | None = field(default=None, repr=False)
    """The new state, if advance or equilibrate was given `out`."""
    outputs: dict[str, Values] = field(default_factory=dict, repr=False)
    """With out="new", the new step_size, mean_rates and so on, in place of the arrays that were given."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Rates:
    """Each is zero in a skipped or failed cell."""

    production_rates: Array
    """kmol/m^3/s, by species."""
    heat_release_rate: Array
    """W/m^3."""
    chemical_time: Array
    """s."""
    report: Report
    forward_rates: Array | None = None
    """kmol/m^3/s: each reaction's rate of progress, if by_reaction was set."""
    reverse_rates: Array | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Thermo:
    """In SI units with kmol; energies and heat capacities are per kg. Zero in a masked or failed cell."""

    temperature: Array
    pressure: Array
    density: Array
    enthalpy: Array
    internal_energy: Array
    cp: Array
    cv: Array
    mean_molecular_weight: Array
    entropy: Array
    """J/kg/K, with that of mixing."""
    sound_speed: Array
    """m/s, at frozen composition."""
    species_enthalpies: Array
    species_cp: Array
    mole_fractions: Array
    report: Report

    @property
    def enthalpy_per_volume(self) -> Array:
        """J/m^3, as Cells with partial densities take it."""
        return self.density * self.enthalpy

    @property
    def internal_energy_per_volume(self) -> Array:
        """J/m^3, likewise."""
        return self.density * self.internal_energy


@dataclass(frozen=True, kw_only=True, eq=False)
class Transport:
    """Mixture-averaged, or with the solver's Lewis numbers. Zero in a masked or failed cell."""

    viscosity: Array
    """Pa s."""
    thermal_conductivity: Array
    """W/m/K."""
    diffusion_coefficients: Array
    """m^2/s, by species, for the mass flux from a mole fraction's gradient: Cantera's mix_diff_coeffs."""
    diffusion_coefficients_mole: Array
    """For the molar flux from the same gradient."""
    diffusion_coefficients_mass: Array
    """For the mass flux from a mass fraction's gradient."""
    report: Report
    thermal_diffusion_coefficients: Array | None = None
    """kg/m/s, by species, if thermal_diffusion was set."""
