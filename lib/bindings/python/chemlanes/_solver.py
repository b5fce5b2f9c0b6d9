"""The solver."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _energy, _gpu
from ._arrays import Array, Values
from ._call import Call
from ._cantera import CanteraStates
from ._cells import Cells
from ._destinations import destination_for
from ._keywords import Conditions, DeviceOptions, Step, refuse_unknown
from ._mechanism import FileName, Mechanism
from ._results import Rates, Report, Thermo, Transport

if TYPE_CHECKING:
    from ._cantera import Gas

PER_SPECIES = (
    "species_enthalpies",
    "species_cp",
    "mole_fractions",
    "diffusion_coefficients",
    "diffusion_coefficients_mole",
    "diffusion_coefficients_mass",
)
"""The members of the results that have a column for each species."""


class Solver:
    """Advances the chemistry of many cells. Build it once; threads may share it.

    Its calls take Cells, or Cantera's SolutionArray or Solution, and release the GIL. They raise InputError
    for a wrong argument, never for a bad cell: that keeps its state, and gives a FailedCellsWarning.
    """

    def __init__(self, mechanism: Mechanism | FileName | Gas, **options: Unpack[DeviceOptions]) -> None:
        """`mechanism` is a Mechanism or what one is made from. Options lists the keywords, but for three:

        device="gpu" solves on an NVIDIA GPU, and precision="double" keeps even the matrix in double.
        lewis_numbers, one for all species or by column, replace mixture-averaged diffusion in `transport`.
        """
        refuse_unknown(options, DeviceOptions.__annotations__)
        self._mechanism = mechanism if isinstance(mechanism, Mechanism) else Mechanism(mechanism)
        self._mechanism._warn_if_inert()
        self._on_gpu = options.get("device") == "gpu"
        if self._on_gpu:
            _gpu.prepare()
        if "lewis_numbers" in options:
            options["lewis_numbers"] = np.atleast_1d(options["lewis_numbers"])
        self._core = _core.Solver(self._mechanism._core, options)
        if self._on_gpu:
            _gpu.note_use()
        self._options = self._core.options()
        if not self._on_gpu and "precision" not in options:
            del self._options["device"], self._options["precision"]
        if "lewis_numbers" not in options:
            del self._options["lewis_numbers"]
        self._species = list(self._options["species"] or self._mechanism.species_names)

    @property
    def mechanism(self) -> Mechanism:
        return self._mechanism

    @property
    def options(self) -> DeviceOptions:
        """A copy of the options in force, with every automatic choice made."""
        return {**deepcopy(self._options), "species": list(self._species)}

    def advance(self, cells: Cells | Gas, dt: Values, **step: Unpack[Step]) -> Report:
        """Advances every cell by `dt` seconds, which may differ from cell to cell.

        The state changes in place, unless `out` is other Cells to take it, or "new" for Report.cells.
        Keywords that are read: mask, rate_multipliers, species_sources, energy_source, sources_per_volume,
        keep_state, diagnostics and zone. Arrays that are written: step_size, mean_rates, heat_release_rate
        and chemical_time.
        """
        refuse_unknown(step, Step.__annotations__)
        out, keep_state = step.get("out"), step.get("keep_state", False)
        if out is not None and (keep_state or not isinstance(cells, Cells)):
            raise _core.InputError("out is for Cells, and cannot go with keep_state")
        by_species = (len(self._species),)
        in_place = out is None and not keep_state
        with self._call(cells, step, in_place) as (call, states):
            destination = destination_for(out, call, in_place)
            call.settings["keep_state"] = bool(keep_state)
            call.settings["sources_per_volume"] = step.get("sources_per_volume", False)
            call.settings["diagnostics"] = step.get("diagnostics") or step.get("zone") is not None
            call.zone(step.get("zone"))
            call.read("species_sources", step.get("species_sources"), by_species)
            call.read("energy_source", step.get("energy_source"))
            destination.take_output("step_size", step.get("step_size"))
            destination.take_output("mean_rates", step.get("mean_rates"), by_species)
            destination.take_output("heat_release_rate", step.get("heat_release_rate"))
            destination.take_output("chemical_time", step.get("chemical_time"))
            _energy.check(call)
            report = destination.finish(call.make(self._core.advance, call.time_step(dt)))
        if states and in_place:
            states.store(report)
        call.warn_of_failures(report)
        return report

    def equilibrate(
        self, cells: Cells | Gas, *, mask: ArrayLike | None = None, out: Cells | Literal["new"] | None = None
    ) -> Report:
        """Brings every cell to chemical equilibrium, holding what the solver's reactor holds.

        The state changes in place, unless `out` is other Cells to take it, or "new" for Report.cells.
        """
        if out is not None and not isinstance(cells, Cells):
            raise _core.InputError("out is for Cells")
        with self._call(cells, {"mask": mask}, out is None) as (call, states):
            destination = destination_for(out, call, out is None)
            _energy.check(call)
            report = destination.finish(call.make(self._core.equilibrate))
        if states:
            states.store(report)
        call.warn_of_failures(report)
        return report

    def rates(
        self, cells: Cells | Gas, *, by_reaction: bool = False, **conditions: Unpack[Conditions]
    ) -> Rates:
        """The rates at the cells' repaired states. The other keywords are mask and rate_multipliers.

        With `by_reaction` it also has each reaction's forward and reverse rates of progress.
        """
        refuse_unknown(conditions, [*Conditions.__annotations__, "by_reaction"])
        directions = ("forward_rates", "reverse_rates") if by_reaction else ()
        with self._reading_call(cells, conditions) as call:
            rates = Rates(
                **{name: call.new(name, (self._mechanism.reaction_count,)) for name in directions},
                production_rates=call.new("production_rates", (len(self._species),)),
                heat_release_rate=call.new("heat_release_rate"),
                chemical_time=call.new("chemical_time"),
                report=call.make(self._core.rates),
            )
        call.warn_of_failures(rates.report)
        return rates

    def jacobian(self, cells: Cells | Gas, **conditions: Unpack[Conditions]) -> Array:
        """The derivative of (dY/dt, dT/dt) by (Y, T) in the solver's reactor; zero if skipped or failed.

        That of rate i by unknown j is at [..., i, j]. Each Y varies alone, and the sum is not brought back
        to 1, so differences of `rates`, which renormalises, do not give it. The keywords are mask and
        rate_multipliers.
        """
        refuse_unknown(conditions, Conditions.__annotations__)
        size = len(self._species) + 1
        with self._reading_call(cells, conditions) as call:
            flat = call.new("jacobian", (size * size,))
            report = call.make(self._core.rates)
            jacobian: Array = flat.reshape(*call.shape, size, size)
        call.warn_of_failures(report)
        return jacobian

    def thermo(self, cells: Cells | Gas, *, mask: ArrayLike | None = None) -> Thermo:
        """The thermodynamic properties of the cells' repaired states. Its energies are always per kg."""
        with self._reading_call(cells, {"mask": mask}) as call:
            thermo = Thermo(**self._new_arrays(call, Thermo), report=call.make(self._core.thermo))
            _energy.remember(thermo)
        call.warn_of_failures(thermo.report)
        return thermo

    def transport(
        self, cells: Cells | Gas, *, mask: ArrayLike | None = None, thermal_diffusion: bool = False
    ) -> Transport:
        """The transport properties of the cells' repaired states. Thermal diffusion takes further time.

        Raises InputError, with their names, if species lack transport data.
        """
        with self._reading_call(cells, {"mask": mask}) as call:
            arrays = self._new_arrays(call, Transport)
            if thermal_diffusion:
                name = "thermal_diffusion_coefficients"
                arrays[name] = call.new(f"result.{name}", (len(self._species),))
            transport = Transport(**arrays, report=call.make(self._core.transport))
        call.warn_of_failures(transport.report)
        return transport

    def __repr__(self) -> str:
        return f"<Solver for {self._mechanism!r}, {self._options['reactor']}>"

    def __getstate__(self) -> tuple[Mechanism, DeviceOptions]:
        return self._mechanism, self._options

    def __setstate__(self, state: tuple[Mechanism, DeviceOptions]) -> None:
        Solver.__init__(self, state[0], **state[1])

    def _new_arrays(self, call: Call, result: type[Thermo | Transport]) -> dict[str, Any]:
        """An array for each member that the result must have. The prefix keeps it apart from the state."""
        names = [
            field.name for field in fields(result) if field.name != "report" and field.default is MISSING
        ]
        return {
            name: call.new(f"result.{name}", (len(self._species),) if name in PER_SPECIES else ())
            for name in names
        }

    @contextmanager
    def _call(
        self, cells: Cells | Gas, conditions: Conditions, in_place: bool = False
    ) -> Iterator[tuple[Call, CanteraStates | None]]:
        states = None
        if not isinstance(cells, Cells):
            states = CanteraStates(cells, self._mechanism, self._species)
            cells = states.cells
        call = Call(cells, len(self._species), in_place)
        if self._on_gpu:
            _gpu.refuse_forked()
        elif call.library.gpu is not None:
            raise _core.InputError(f"the cells are in {call.library}; make the Solver with device='gpu'")
        with call.library.scope():
            call.mask(conditions.get("mask"))
            by_reaction = (self._mechanism.reaction_count,)
            call.read("rate_multipliers", conditions.get("rate_multipliers"), by_reaction)
            yield call, states

    @contextmanager
    def _reading_call(self, cells: Cells | Gas, conditions: Conditions) -> Iterator[Call]:
        with self._call(cells, conditions) as (call, _):
            call.take_state()
            _energy.check(call)
            yield call
