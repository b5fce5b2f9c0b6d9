"""The solver."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, Values
from ._call import Call, warn_of_failures
from ._cantera import CanteraStates
from ._cells import Cells
from ._keywords import Conditions, Options, Step, refuse_unknown
from ._mechanism import FileName, Mechanism
from ._results import Rates, Report, Thermo

if TYPE_CHECKING:
    from ._cantera import Gas

THERMO_PER_CELL = [
    field.name for field in fields(Thermo) if field.name not in ("species_enthalpies", "report")
]


class Solver:
    """Advances the chemistry of many cells. Build it once; threads may share it.

    Its calls take Cells, or Cantera's SolutionArray or Solution, and release the GIL. They raise InputError
    for a wrong argument, never for a bad cell: that keeps its state, and gives a FailedCellsWarning.
    """

    def __init__(self, mechanism: Mechanism | FileName | Gas, **options: Unpack[Options]) -> None:
        """`mechanism` is a Mechanism or what one is made from. Options lists the keywords."""
        refuse_unknown(options, Options.__annotations__)
        self._mechanism = mechanism if isinstance(mechanism, Mechanism) else Mechanism(mechanism)
        self._core = _core.Solver(self._mechanism._core, options)
        self._species = list(self._core.options()["species"] or self._mechanism.species_names)

    @property
    def mechanism(self) -> Mechanism:
        return self._mechanism

    @property
    def options(self) -> Options:
        """A copy of the options in force, with every automatic choice made."""
        return {**self._core.options(), "species": list(self._species)}

    def advance(self, cells: Cells | Gas, dt: Values, **step: Unpack[Step]) -> Report:
        """Advances every cell in place by `dt` seconds, which may differ from cell to cell.

        Keywords that are read: mask, rate_multipliers, species_sources, energy_source, sources_per_volume,
        keep_state, diagnostics and zone. Arrays that are written: step_size, mean_rates, heat_release_rate
        and chemical_time.
        """
        refuse_unknown(step, Step.__annotations__)
        in_place = not step.get("keep_state", False)
        by_species = (len(self._species),)
        call, states = self._begin(cells, step, in_place)
        call.settings["keep_state"] = not in_place
        call.settings["sources_per_volume"] = step.get("sources_per_volume", False)
        call.settings["diagnostics"] = step.get("diagnostics") or step.get("zone") is not None
        call.zone(step.get("zone"))
        call.read("species_sources", step.get("species_sources"), by_species)
        call.read("energy_source", step.get("energy_source"))
        call.write("step_size", step.get("step_size"))
        call.write("mean_rates", step.get("mean_rates"), by_species)
        call.write("heat_release_rate", step.get("heat_release_rate"))
        call.write("chemical_time", step.get("chemical_time"))
        report = call.make(self._core.advance, call.time_step(dt))
        if states and in_place:
            states.store(report)
        warn_of_failures(report)
        return report

    def rates(self, cells: Cells | Gas, **conditions: Unpack[Conditions]) -> Rates:
        """The rates at the cells' repaired states. The keywords are mask and rate_multipliers."""
        refuse_unknown(conditions, Conditions.__annotations__)
        call, _ = self._begin(cells, conditions)
        rates = Rates(
            production_rates=call.new("production_rates", (len(self._species),)),
            heat_release_rate=call.new("heat_release_rate"),
            chemical_time=call.new("chemical_time"),
            report=call.make(self._core.rates),
        )
        warn_of_failures(rates.report)
        return rates

    def jacobian(self, cells: Cells | Gas, **conditions: Unpack[Conditions]) -> Array:
        """The derivative of (dY/dt, dT/dt) by (Y, T) in the solver's reactor; zero if skipped or failed.

        That of rate i by unknown j is at [..., i, j]. The keywords are mask and rate_multipliers.
        """
        refuse_unknown(conditions, Conditions.__annotations__)
        call, _ = self._begin(cells, conditions)
        size = len(self._species) + 1
        jacobian = call.new("jacobian", (size * size,))
        warn_of_failures(call.make(self._core.rates))
        return jacobian.reshape(*call.shape, size, size)

    def thermo(self, cells: Cells | Gas, *, mask: ArrayLike | None = None) -> Thermo:
        """The thermodynamic properties of the cells' repaired states."""
        call, _ = self._begin(cells, {"mask": mask})
        thermo = Thermo(
            **{name: call.new(f"thermo.{name}") for name in THERMO_PER_CELL},
            species_enthalpies=call.new("thermo.species_enthalpies", (len(self._species),)),
            report=call.make(self._core.thermo),
        )
        warn_of_failures(thermo.report)
        return thermo

    def __repr__(self) -> str:
        return f"<Solver for {self._mechanism!r}, {self.options['reactor']}>"

    def __getstate__(self) -> tuple[Mechanism, Options]:
        return self._mechanism, self._core.options()

    def __setstate__(self, state: tuple[Mechanism, Options]) -> None:
        Solver.__init__(self, state[0], **state[1])

    def _begin(
        self, cells: Cells | Gas, conditions: Conditions, in_place: bool = False
    ) -> tuple[Call, CanteraStates | None]:
        states = None
        if not isinstance(cells, Cells):
            states = CanteraStates(cells, self._mechanism, self._species)
            cells = states.cells
        call = Call(cells, len(self._species), in_place)
        call.mask(conditions.get("mask"))
        call.read("rate_multipliers", conditions.get("rate_multipliers"), (self._mechanism.reaction_count,))
        return call, states
