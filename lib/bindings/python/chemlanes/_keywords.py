"""The keyword arguments of a solver and of its calls. Each is optional."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Literal, TypedDict

from numpy.typing import ArrayLike

from ._arrays import Output, Values
from ._cells import Cells


class Options(TypedDict, total=False):
    """The keyword arguments of Solver, but for those that DeviceOptions adds."""

    reactor: Literal["constant-pressure", "constant-volume", "constant-density-enthalpy"]
    rtol: float
    atol: float
    """On mass fractions."""
    max_steps: int
    min_temperature: float
    """Colder cells are skipped."""
    repair_limit: float
    """The largest sum of |change in Y| that a repair may make."""
    lanes: Literal["auto", "serial", "simd", "team", "compiled"]
    """The last two run on a GPU."""
    linear_solver: Literal["auto", "dense", "sparse"]
    threads: int
    """0 stands for all that the process may use."""
    fixed_temperature: bool
    species: Sequence[str]
    """The names of the columns of every per-species array. A column named "" is left alone."""
    species_atol: ArrayLike
    """By column, in place of atol."""
    rate_multipliers: ArrayLike
    """By reaction."""


class DeviceOptions(Options, total=False):
    """All keyword arguments of Solver."""

    device: Literal["cpu", "gpu", "auto"]
    """The package uses a GPU only if told to, so "auto" is the CPU."""
    precision: Literal["auto", "double"]
    """With "auto", the matrix of a step is in single precision where the tolerance allows."""
    lewis_numbers: ArrayLike
    """For Solver.transport, in place of mixture-averaged diffusion: one for all species, or by column."""


class Conditions(TypedDict, total=False):
    """Those of Solver.rates and Solver.jacobian."""

    mask: ArrayLike | None
    """Cells in which it is false are skipped."""
    rate_multipliers: Values | None
    """By cell and reaction, on top of the solver's."""


class Step(Conditions, total=False):
    """Those of Solver.advance."""

    out: Cells | Literal["new"] | None
    """Takes the new state, and the cells stay as they are. "new" puts new arrays in the Report."""
    step_size: Output | None
    """In: the first step to try, or <= 0 to choose. Out: the next proposal."""
    species_sources: Values | None
    """kg/s per kg of the cell as it arrives. Their sum adds to the cell's mass."""
    energy_source: Values | None
    """W per kg, of the energy that the reactor holds."""
    sources_per_volume: bool
    """The sources are per m^3. With partial densities they always are."""
    keep_state: bool
    """Leaves the state as it is; mean_rates then has the answer."""
    mean_rates: Output | None
    """Out: kg/m^3/s that the reactions made, over dt."""
    heat_release_rate: Output | None
    """Out: W/m^3, the mean over dt."""
    chemical_time: Output | None
    """Out: s, of the state as it arrives."""
    diagnostics: bool
    """Fills Report.statistics."""
    zone: ArrayLike | None
    """A whole number for each cell, by which Report.zones is grouped. It implies diagnostics."""


def refuse_unknown(keywords: Iterable[str], known: Collection[str]) -> None:
    for keyword in keywords:
        if keyword not in known:
            near = get_close_matches(keyword, known, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"there are {', '.join(known)}"
            raise TypeError(f"unexpected keyword argument {keyword!r}; {hint}")
