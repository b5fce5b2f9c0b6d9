"""Ignition delays, histories and stirred reactors, for many cells at once.

Each function takes a Solver, whose reactor, tolerances, threads and device it uses, and Cells or Cantera's
SolutionArray or Solution, which it leaves as they are. All that goes by cell broadcasts, so one state with a
thousand rows of rate_multipliers is a thousand cells. The results are NumPy's arrays.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, Values
from ._cells import Cells
from ._solver import Solver
from ._study_call import StudyCall

if TYPE_CHECKING:
    from ._cantera import Gas


@dataclass(frozen=True, kw_only=True, eq=False)
class Ignitions:
    """What ignition_delays returns."""

    delay: Array
    """s. It is NaN where nothing ignited in time, and in a skipped or failed cell."""
    sensitivities: Array | None
    """d ln(delay) / d ln(k) by reaction, if asked for. NaN where a delay, or a perturbed one, is missing."""
    status: NDArray[np.intc]
    steps: NDArray[np.int64]


@dataclass(frozen=True, kw_only=True, eq=False)
class Histories:
    """What histories returns. Time is the states' first axis. A cell has NaN from where it failed."""

    time: Array
    temperature: Array
    pressure: Array
    density: Array
    mass_fractions: Array
    status: NDArray[np.intc]
    """By cell, like the steps."""
    steps: NDArray[np.int64]


class StirredStatus(IntEnum):
    """How a stirred reactor ended, unless it has another Status."""

    STEADY = 0
    BLOWN_OUT = 3
    """It is steady, but does not burn."""
    OSCILLATES = 4


@dataclass(frozen=True, kw_only=True, eq=False)
class StirredStates:
    """What stirred_states returns. The state is NaN in a reactor that oscillates, was skipped or failed."""

    temperature: Array
    mass_fractions: Array
    mole_fractions: Array
    status: NDArray[np.intc]
    """A StirredStatus, or else a Status."""
    steps: NDArray[np.int64]


def ignition_delays(
    solver: Solver,
    cells: Cells | Gas,
    *,
    criterion: str = "dTdt",
    until: float = 10.0,
    volume: tuple[ArrayLike, ArrayLike] | None = None,
    pressure_rise: float = 0.0,
    rate_multipliers: Values | None = None,
    sensitivities: bool = False,
) -> Ignitions:
    """How long each cell takes to ignite, if that is before `until` seconds.

    The criterion is "dTdt", "dpdt", "max:OH", "slope:OH", "onset:OH" or "rise:400", with any species or rise.
    `volume` is a pair of times and volumes that the reactor follows, and `pressure_rise` a shock tube's
    relative drift in 1/s. Both need a solver for constant volume.
    """
    call = StudyCall(solver, cells, rate_multipliers=rate_multipliers)
    call.add_volume(volume)
    call.make(_core.ignition_delays, float(pressure_rise), criterion, float(until), bool(sensitivities))
    by_reaction = (solver.mechanism.reaction_count,)
    return Ignitions(
        delay=call.result("delay"),
        sensitivities=call.result("sensitivities", after=by_reaction) if sensitivities else None,
        status=call.status,
        steps=call.steps,
    )


def histories(
    solver: Solver,
    cells: Cells | Gas,
    times: ArrayLike,
    *,
    volume: tuple[ArrayLike, ArrayLike] | None = None,
    pressure_rise: float = 0.0,
    rate_multipliers: Values | None = None,
) -> Histories:
    """Each cell's state at the times, which must rise. The keywords are those of ignition_delays."""
    call = StudyCall(solver, cells, rate_multipliers=rate_multipliers)
    call.add_volume(volume)
    time = call.add_sequence("times", times)
    call.make(_core.histories, float(pressure_rise))
    by_species = (len(solver.mechanism.species_names),)
    return Histories(
        time=time,
        temperature=call.result("temperature", before=time.shape),
        pressure=call.result("pressure", before=time.shape),
        density=call.result("density", before=time.shape),
        mass_fractions=call.result("mass_fractions", before=time.shape, after=by_species),
        status=call.status,
        steps=call.steps,
    )


def stirred_states(
    solver: Solver,
    feeds: Cells | Gas,
    residence_time: Values,
    *,
    start: Literal["equilibrium", "feed"] = "equilibrium",
    rate_multipliers: Values | None = None,
) -> StirredStates:
    """The state that a stirred reactor at constant pressure settles to, for each feed.

    The residence time is the reactor's mass over the mass flow. The reactor is adiabatic, unless the solver
    has fixed_temperature. `start` is what fills it at first: the feed's equilibrium, or the feed.
    """
    if start not in ("equilibrium", "feed"):
        raise _core.InputError(f"start is {start!r}, but must be 'equilibrium' or 'feed'")
    call = StudyCall(solver, feeds, residence_time=residence_time, rate_multipliers=rate_multipliers)
    call.make(_core.stirred_states, start == "feed")
    weights = solver.mechanism.molecular_weights
    mass_fractions = call.result("mass_fractions", after=weights.shape)
    moles = mass_fractions / weights
    return StirredStates(
        temperature=call.result("temperature"),
        mass_fractions=mass_fractions,
        mole_fractions=moles / moles.sum(axis=-1, keepdims=True),
        status=call.status,
        steps=call.steps,
    )
